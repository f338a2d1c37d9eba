//! A level of boxes, of which the first may move and any may be a door, with the plain motor as its mover.

use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use glam::{Affine3A, Mat3, Vec3};

use crate::bounded::Delta;
use crate::collision::{BodyId, GroundRules, Hull};
use crate::geometry::{
    Area, Body, Bounds, Collider, Form, Geometry, Part, Role, Shape, Solid, View, ZoneView,
};
use crate::movement::Tuning;
use crate::movement::bridge::{Command, Mover, Pose, Setup, State, step};
use crate::rollout::{Buttons, Player, Scripts};
use crate::route::*;
use crate::stealth::bridge::Exposure;
use crate::stealth::{self, Cone, Eye};
use crate::timeline::{Guard, Mark, Reach, Senses, Target, Timeline};

pub const TICK: f32 = 1.0 / 60.0;
pub const RADIUS: f32 = 0.3;
pub const HEIGHT: f32 = 1.8;
const GOAL_RADIUS: f32 = 0.5;

/// The mover starts at the origin.
#[derive(Clone)]
pub struct Yard {
    pub tuning: Tuning,
    pub collider: Form,
    pub boxes: Vec<Bounds>,
    /// Where the first box is at each second, from where it was put.
    pub ferry: Option<Rc<dyn Fn(f32) -> Vec3>>,
    /// Where a guard looks from at each second. He has the default senses.
    pub guard: Option<Rc<dyn Fn(f32) -> Affine3A>>,
    /// A box that only the copy has. A mover who falls a metre through it loses the game.
    pub mirage: Option<usize>,
    /// Each with the box that it takes away when it is touched, if any.
    pub keys: Vec<(Bounds, Option<usize>)>,
    pub goal: Vec3,
    pub request: Request,
}

struct Load<'a> {
    yard: &'a Yard,
    /// The boxes, and then the keys.
    bodies: Vec<Body>,
    opened: Vec<usize>,
    geometry: Arc<Geometry>,
    mover: Mover,
    tick: u32,
}

pub fn slab(min: [f32; 3], max: [f32; 3]) -> Bounds {
    let (min, max) = (min.into(), max.into());
    Bounds { min, max }
}

pub fn flat_soled() -> Form {
    Form::Box {
        half_size: Vec3::new(RADIUS, HEIGHT / 2.0, RADIUS),
    }
}

fn guard(pose: Affine3A) -> Guard {
    let tuning = stealth::Tuning::default();
    Guard {
        eye: Eye::new(&pose),
        is_calm: true,
        senses: Arc::new(Senses {
            cone: Cone::new(&tuning),
            tuning,
            view_mask: 0,
            looks_for_player: true,
            distance_rates: Vec::new(),
            own_bodies: Vec::new(),
            earshot: 0.0,
            hears_round_corners: false,
        }),
    }
}

impl Yard {
    pub fn new(tuning: Tuning, boxes: impl Into<Vec<Bounds>>, goal: Vec3) -> Self {
        let request = Request {
            vias: 0,
            goals: 1,
            unseen: false,
            allows_lures: false,
            has_scripts: true,
            has_watchers: false,
            heeded: Vec::new(),
            traps: false,
            seeks_skips: false,
            min_slack: 0.0,
            time_limit: 600.0,
            patience: 15.0,
            step_limit: 20_000_000,
            threads: 1,
        };
        let collider = Form::Capsule {
            radius: RADIUS,
            half_height: HEIGHT / 2.0,
        };
        Self {
            tuning,
            collider,
            boxes: boxes.into(),
            ferry: None,
            guard: None,
            mirage: None,
            keys: Vec::new(),
            goal,
            request,
        }
    }

    pub fn search(&self) -> Result<Findings<()>, Problem> {
        let solids = self.boxes.iter().map(|&it| {
            (
                it,
                Role::Solid(Solid {
                    blocks: true,
                    carries: true,
                    ..Solid::default()
                }),
            )
        });
        let keys = self
            .keys
            .iter()
            .map(|it| (it.0, Role::Area(Area::default())));
        let body = |(index, (bounds, role)): (usize, (Bounds, Role))| Body {
            id: BodyId(index as i64),
            shape: Shape::new([Part {
                form: Form::Box {
                    half_size: bounds.size() / 2.0,
                },
                place: Affine3A::from_translation(bounds.centre()),
            }])
            .into(),
            pose: Pose::of(Affine3A::IDENTITY),
            layers: 1,
            role,
        };
        let mut load = Load::new(self, solids.chain(keys).enumerate().map(body).collect());
        match pin!(find(&mut load, &self.request)).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(findings) => findings,
            Poll::Pending => unreachable!("a yard never waits"),
        }
    }

    pub fn result(&self) -> GoalResult<()> {
        self.search().unwrap().goals.remove(0)
    }
}

impl<'a> Load<'a> {
    fn new(yard: &'a Yard, bodies: Vec<Body>) -> Self {
        let mover = Mover {
            state: State::default(),
            position: Vec3::Y * 0.001,
            basis: Mat3::IDENTITY,
            model: None,
            abilities: Vec::new(),
        };
        Self {
            yard,
            bodies,
            opened: Vec::new(),
            geometry: Arc::default(),
            mover,
            tick: 0,
        }
    }

    fn body(&self, index: usize) -> Option<Body> {
        let mut body = self.bodies[index].clone();
        if let Some(path) = self.yard.ferry.as_ref().filter(|_| index == 0) {
            body.pose.origin = path(self.tick as f32 * TICK);
        }
        (!self.opened.contains(&index)).then_some(body)
    }

    fn run_on(&mut self, command: Option<Command>) {
        self.tick += 1;
        let Some(command) = command else {
            return;
        };
        for index in 0..self.bodies.len() {
            let body = self.body(index).filter(|_| self.yard.mirage != Some(index));
            Arc::make_mut(&mut self.geometry).set(index, self.tick, body);
        }
        Arc::make_mut(&mut self.geometry).index(0);
        let Player {
            setup, collider, ..
        } = self.player();
        let mut view = View::new(self.geometry.clone(), collider, setup.rules, TICK);
        view.begin(
            self.tick,
            self.mover.position,
            self.mover.basis,
            &self.mover.state,
        );
        step(
            &mut self.mover,
            &setup,
            command,
            &mut view,
            None::<ZoneView>,
            |_, _, _, _| {},
        );
        let keys = self.bodies[self.yard.boxes.len()..]
            .iter()
            .zip(&self.yard.keys);
        let touched = keys.filter(|(body, _)| view.touches(self.mover.position, body));
        self.opened.extend(touched.filter_map(|(_, key)| key.1));
    }
}

impl Stage for Load<'_> {
    type Replay = ();

    async fn load(&mut self, _is_watched: bool) -> Result<(), Problem> {
        *self = Self::new(self.yard, self.bodies.clone());
        Ok(())
    }

    async fn advance(
        &mut self,
        command: Option<Command>,
        timeline: &mut Timeline,
    ) -> Result<(), Problem> {
        self.run_on(command);
        if command.is_some() && self.yard.mirage.is_some() && self.mover.position.y < -1.0 {
            return Err("the player drowned".into());
        }
        (0..self.bodies.len()).for_each(|it| timeline.set_body(it, self.body(it)));
        let guard = self
            .yard
            .guard
            .as_ref()
            .map(|it| guard(it(self.tick as f32 * TICK)));
        timeline.set_guard(0, guard);
        let goal = Reach::Marker {
            position: self.yard.goal,
            radius: GOAL_RADIUS,
            own_bodies: Vec::new(),
        };
        let keys = (self.yard.boxes.len()..self.bodies.len()).map(Reach::Area);
        for (index, reach) in [goal].into_iter().chain(keys).enumerate() {
            timeline.set_mark(index, Some(Mark::plain(reach, None)));
        }
        Ok(())
    }

    fn place(&mut self, mover: &Mover) {
        self.mover = mover.clone();
    }

    fn spare_player(&mut self) {}

    fn variables(&mut self, _scope: Scope) -> Variables {
        Variables::default()
    }

    fn player(&mut self) -> Player {
        let form = self.yard.collider.clone();
        Player {
            setup: Setup {
                tuning: self.yard.tuning,
                rules: GroundRules::default(),
                delta: Delta(TICK.into()),
                turns: false,
            },
            collider: Arc::new(Collider {
                is_round: matches!(form, Form::Capsule { .. }),
                parts: vec![Part {
                    form,
                    place: Affine3A::from_translation(Vec3::Y * HEIGHT / 2.0),
                }],
                basis: Mat3::IDENTITY,
                hull: Hull {
                    height: HEIGHT,
                    radius: RADIUS,
                    standing_height: HEIGHT,
                    least_height: 2.0 * RADIUS,
                    ..Hull::default()
                },
            }),
            buttons: Buttons {
                jump: true,
                air_jump: true,
                crouch: true,
                sprint: false,
            },
            target: Target::silent(),
            lowest_height: f32::MIN,
            pushes: false,
        }
    }

    fn mover(&mut self) -> Mover {
        self.mover.clone()
    }

    fn exposure(&mut self) -> Option<Exposure> {
        Some(Exposure::default())
    }

    fn is_at_goal(&mut self, _mark: usize) -> bool {
        self.mover.position.distance(self.yard.goal) <= GOAL_RADIUS
    }

    fn scripts(&self) -> Option<Rc<dyn Scripts>> {
        None
    }

    /// Here nothing can differ between loads, so a route that does not replay is the finder's fault.
    async fn prove(
        &mut self,
        track: &[Tick],
        goal: usize,
    ) -> Result<Result<(), Rejection>, Problem> {
        self.load(false).await?;
        for recorded in track {
            self.run_on(Some(recorded.command));
            assert_eq!(self.mover.position, recorded.checkpoint);
        }
        assert!(self.is_at_goal(goal));
        Ok(Ok(()))
    }

    fn name(&self, subject: Subject) -> String {
        format!("{subject:?}")
    }

    fn is_ignored(&self, _subject: Subject) -> bool {
        false
    }

    fn tell(&mut self, _progress: Progress) {}

    fn tell_why(&mut self, _rejection: &Rejection) {}
}
