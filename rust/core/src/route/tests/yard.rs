//! A level of boxes, of which the first may move, with the plain motor as its mover.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use glam::{Affine3A, Vec3};

use crate::bounded::Delta;
use crate::collision::{Backend, BodyId, GroundRules};
use crate::movement::Tuning;
use crate::movement::bridge::{State, World, tick};
use crate::movement::tests::scene::{Block, HALF_WIDTH, HEIGHT, Offers, Scene};
use crate::route::*;
use crate::stealth::bridge::Exposure;

pub const TICK: f32 = 1.0 / 60.0;
const GOAL_RADIUS: f32 = 0.5;
const BOTTOM: f32 = -12.0;

/// The mover starts at the origin.
#[derive(Clone)]
pub struct Yard {
    pub tuning: Tuning,
    pub boxes: Vec<Bounds>,
    /// Where the first box is at each second, from where it was put.
    pub ferry: Option<fn(f32) -> Vec3>,
    pub goal: Vec3,
    pub request: Request,
}

pub struct Load {
    yard: Yard,
    profile: Profile,
    scene: Scene,
    tick: u32,
    changes: Vec<Change>,
}

pub fn slab(min: [f32; 3], max: [f32; 3]) -> Bounds {
    let (min, max) = (min.into(), max.into());
    Bounds { min, max }
}

impl Yard {
    pub fn new(tuning: Tuning, boxes: impl Into<Vec<Bounds>>, goal: Vec3) -> Self {
        let request = Request {
            vias: 0,
            goals: 1,
            unseen: false,
            traps: false,
            min_slack: 0.0,
            time_limit: 600.0,
            patience: 15.0,
            step_limit: 2_000_000,
        };
        Self {
            tuning,
            boxes: boxes.into(),
            ferry: None,
            goal,
            request,
        }
    }

    pub fn search(&self) -> Result<Findings<()>, Problem> {
        let mut stage = self.clone();
        match pin!(find(&mut stage, &self.request)).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(findings) => findings,
            Poll::Pending => unreachable!("a yard never waits"),
        }
    }

    pub fn result(&self) -> GoalResult<()> {
        self.search().unwrap().goals.remove(0)
    }

    fn load(&self) -> Load {
        let mut scene = Scene::of(self.boxes.iter().map(|it| Block::new(it.min, it.max)));
        (scene.offers, scene.is_round) = (Offers::Shortcuts, true);
        let profile = Profile {
            tuning: self.tuning,
            delta: TICK,
            radius: HALF_WIDTH,
            height: HEIGHT,
            free_axes: Vec3::ONE,
            can_jump: true,
            can_air_jump: true,
            can_crouch: true,
            can_sprint: false,
            has_abilities: false,
            buttons: Vec::new(),
        };
        Load {
            yard: self.clone(),
            profile,
            scene,
            tick: 0,
            changes: Vec::new(),
        }
    }
}

impl Stage for Yard {
    type Level = Load;
    type Replay = ();

    async fn open(&mut self, _prefix: &[Tick]) -> Result<Load, Problem> {
        Ok(self.load())
    }

    /// Here nothing can differ between loads, so a route that does not replay is the finder's fault.
    async fn replay(
        &mut self,
        track: &[Tick],
        goal: usize,
    ) -> Result<Result<(), Rejection>, Problem> {
        let mut load = self.load();
        let (mut mover, mut reading, _) = load.start();
        for recorded in track {
            load.run_on();
            (mover, reading) = load.step(&mover, recorded.command);
            assert_eq!(
                (reading.checkpoint, reading.fate),
                (recorded.checkpoint, None)
            );
        }
        assert!(reading.goals.contains(&goal));
        Ok(Ok(()))
    }

    fn explain(&self, place: Vec3) -> Rejection {
        panic!("a route did not hold at {place}");
    }
}

impl Load {
    fn offset(&self) -> Vec3 {
        (self.yard.ferry).map_or(Vec3::ZERO, |path| path(self.tick as f32 * TICK))
    }

    fn run_on(&mut self) {
        let before = self.offset();
        self.tick += 1;
        let (now, Bounds { min, max }) = (self.offset(), self.yard.boxes[0]);
        self.scene.blocks[0] = Block::new(min + now, max + now);
        let bounds = Bounds {
            min: min + now.min(before),
            max: max + now.max(before),
        };
        self.changes.clear();
        (self.changes).extend((now != before).then_some(Change {
            id: 0,
            kind: ChangeKind::Terrain,
            bounds,
        }));
    }

    fn carrier(&self, body: BodyId) -> Option<Carrier> {
        (self.yard.ferry.is_some() && body == BodyId(0)).then_some(Carrier(0))
    }
}

impl Level for Load {
    type Saved = (State, Vec3);

    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    async fn next_tick(&mut self, _progress: Progress) -> Result<(), Problem> {
        self.run_on();
        Ok(())
    }

    fn start(&mut self) -> (Self::Saved, Reading, Exposure) {
        let (state, feet) = (State::default(), Vec3::Y * 0.001);
        (
            (state, feet),
            Reading::of(&state, &self.yard.tuning, &[], feet),
            Exposure::default(),
        )
    }

    fn step(
        &mut self,
        &(mut state, from): &Self::Saved,
        command: Command,
    ) -> (Self::Saved, Reading) {
        let (tuning, rules, delta) = (
            &self.yard.tuning,
            GroundRules::default(),
            Delta(TICK.into()),
        );
        self.scene.resize(state.stance());
        let outcome = tick(
            &mut state,
            tuning,
            &rules,
            command.input,
            from,
            delta,
            &mut self.scene,
        );
        let feet = outcome.position;
        let mut reading = Reading::of(&state, tuning, &outcome.events, feet);
        reading.spot = self.spot(state.platform().and_then(|body| self.carrier(body)), feet);
        reading.fate = (feet.y < BOTTOM).then_some(Fate::Astray);
        (reading.goals).extend((feet.distance(self.yard.goal) < GOAL_RADIUS).then_some(0));
        ((state, feet), reading)
    }

    fn expose(&mut self, _mover: &Self::Saved, _exposure: &mut Exposure) -> bool {
        true
    }

    fn is_watched(&self, _point: Vec3) -> bool {
        false
    }

    fn changes(&self) -> &[Change] {
        &self.changes
    }

    fn pose_of(&self, _carrier: Carrier) -> Affine3A {
        Affine3A::from_translation(self.offset())
    }

    fn goal(&self, _goal: usize) -> Bounds {
        Bounds::at(self.yard.goal).grown(GOAL_RADIUS / 2.0)
    }

    fn errand(&self, _goal: usize) -> Errand {
        Errand::Arrive
    }

    fn lures(&self) -> Vec<Bounds> {
        Vec::new()
    }

    fn surface_below(&mut self, from: Vec3, depth: f32) -> Option<Surface> {
        let hit = self.scene.ray(from, from - Vec3::Y * depth)?;
        Some(Surface {
            point: hit.point,
            carrier: self.carrier(hit.body),
            is_floor: hit.normal.y > 0.7,
        })
    }

    fn is_clear(&mut self, from: Vec3, to: Vec3) -> bool {
        self.scene.ray(from, to).is_none()
    }

    fn has_room(&mut self, feet: Vec3) -> bool {
        self.scene.near(feet + Vec3::Y * 0.1, 0.0).is_empty()
    }
}
