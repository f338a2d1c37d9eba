//! A mover with all five abilities, in a level of boxes and zones.

use glam::Vec3;

use crate::bounded::Delta;
use crate::collision::{BodyId, GroundRules, Hull};
use crate::movement::abilities::{
    Ability, AbilityEvent, Climb, Dash, LedgeGrab, Motion, Status, Swim, WallJump, Zone, ZoneMap,
};
use crate::movement::tests::player::Player;
use crate::movement::tests::scene::{Block, Scene};
use crate::movement::{Event, Input, Tuning};

pub const RATES: [u32; 4] = [30, 60, 120, 240];
pub const DASH: usize = 0;
pub const LEDGE_GRAB: usize = 2;
pub const CLIMB: usize = 3;
pub const SWIM: usize = 4;

/// Boxes, each from its least corner to its greatest.
#[derive(Default)]
pub struct Zones(Vec<(Vec3, Vec3, Zone)>);

impl ZoneMap for Zones {
    fn zones_at(&mut self, feet: Vec3, hull: Hull) -> Vec<Zone> {
        let low = feet - Vec3::new(hull.radius, 0.02, hull.radius);
        let high = feet + Vec3::new(hull.radius, hull.height, hull.radius);
        let meets =
            |(min, max, _): &&(Vec3, Vec3, Zone)| low.cmple(*max).all() && high.cmpge(*min).all();
        self.0.iter().filter(meets).map(|it| it.2).collect()
    }
}

pub struct Athlete {
    pub player: Player,
    pub abilities: [Box<dyn Ability>; 5],
    pub statuses: [Status; 5],
    pub zones: Zones,
    pub events: Vec<Event>,
    /// Every zone that a step has met.
    pub met: Vec<BodyId>,
    /// Whether the abilities run in the opposite order.
    pub is_reversed: bool,
    presses_dash: bool,
}

impl Athlete {
    pub fn new(tuning: Tuning, blocks: impl IntoIterator<Item = Block>, rate: u32) -> Self {
        let mut scene = Scene::on_floor(blocks);
        scene.is_round = true;
        Self {
            player: Player::new(tuning, scene, 1.0 / f64::from(rate)),
            abilities: [
                Box::<Dash>::default(),
                Box::<WallJump>::default(),
                Box::<LedgeGrab>::default(),
                Box::<Climb>::default(),
                Box::<Swim>::default(),
            ],
            statuses: Default::default(),
            zones: Zones::default(),
            events: Vec::new(),
            met: Vec::new(),
            is_reversed: false,
            presses_dash: false,
        }
    }

    pub fn among(blocks: impl IntoIterator<Item = Block>, rate: u32) -> Self {
        Self::new(Tuning::variable_jump_body(), blocks, rate)
    }

    /// Its id is that of the floor, which does not move.
    pub fn add_zone(&mut self, min: [f32; 3], max: [f32; 3], zone: Zone) {
        let zone = Zone {
            key: self.zones.0.len() as u32,
            top: max[1],
            bottom: min[1],
            ..zone
        };
        self.zones.0.push((min.into(), max.into(), zone));
    }

    pub fn drop_from(&mut self, position: [f32; 3], velocity: Vec3) {
        self.player.position = position.into();
        self.player.state.teleport();
        self.player.state.launch(velocity, 0.0);
    }

    pub fn press_dash(&mut self) {
        self.presses_dash = true;
    }

    /// Every state goes through its stored form, so each test also shows that nothing is lost.
    pub fn step(&mut self, input: Input) {
        let (player, rules) = (&mut self.player, GroundRules::default());
        let (state, world, delta) = (&mut player.state, &mut player.world, Delta(player.delta));
        let mut motion = Motion::new(
            state,
            &player.tuning,
            &rules,
            input,
            player.position,
            Vec3::NEG_Z,
            delta,
        );
        motion.enter_zones(world, &mut self.zones);
        for turn in 0..5 {
            let index = if self.is_reversed { 4 - turn } else { turn };
            let (ability, status) = (&mut self.abilities[index], &mut self.statuses[index]);
            status.begin_step(index == DASH && std::mem::take(&mut self.presses_dash));
            ability.run(status, &mut motion, world);
            status.end_step(delta.0);
            let saved = ability.save();
            ability.load(&[]).unwrap();
            ability.load(&saved).unwrap();
        }
        let mut outcome = motion.tick(state, world);
        self.met
            .extend(motion.cross_zones(&mut outcome, world, &mut self.zones).met);
        player.position = outcome.position;
        player.apex = player.apex.max(player.height());
        self.events.extend(outcome.events);
    }

    pub fn play(&mut self, input: Input, seconds: f64) {
        for _ in 0..(seconds / self.player.delta).round() as usize {
            self.step(input);
        }
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub fn play_until(&mut self, input: Input, done: impl Fn(&Self) -> bool) -> f32 {
        for ticks in 1..=(20.0 / self.player.delta) as u32 {
            self.step(input);
            if done(self) {
                return ticks as f32 * self.player.delta as f32;
            }
        }
        panic!("it never got there, and is at {}", self.at());
    }

    pub fn at(&self) -> Vec3 {
        self.player.position
    }

    pub fn is_grounded(&self) -> bool {
        self.player.state.is_grounded()
    }

    pub fn is(&self, ability: usize) -> bool {
        self.statuses[ability].active
    }

    pub fn count(&self, wanted: impl Fn(&AbilityEvent) -> bool) -> usize {
        let events = self.statuses.iter().flat_map(|status| &status.events);
        events.filter(|event| wanted(event)).count()
    }
}

pub fn towards(direction: Vec3, input: Input) -> Input {
    Input { direction, ..input }
}

#[test]
fn a_state_that_play_cannot_give_is_refused() {
    let nan = f64::NAN.to_le_bytes();
    let timers = [
        [&[0][..], &nan, &[0]].concat(),
        vec![1; 22],
        [&[0][..], &nan].concat(),
        [&[0][..], &nan].concat(),
        vec![0],
    ];
    for (mut ability, bytes) in Athlete::among([], 60).abilities.into_iter().zip(timers) {
        assert!(ability.load(&bytes).is_err());
        assert_eq!(ability.save(), [0u8; 0]);
    }
}

#[test]
fn stored_states_keep_their_bytes() {
    let (x, half) = (
        [1f32, 0.0, 0.0].map(f32::to_le_bytes).concat(),
        0.5f64.to_le_bytes(),
    );
    let two = 2f32.to_le_bytes();
    let states = [
        (DASH, [&[1][..], &x, &half, &half, &[3]].concat()),
        (1, [&[1][..], &x, &half, &[0]].concat()),
        (LEDGE_GRAB, [&[1][..], &x, &two].concat()),
        (LEDGE_GRAB, [&[2][..], &two, &x, &two].concat()),
        (CLIMB, [&[0][..], &half].concat()),
        (CLIMB, vec![1]),
    ];
    let mut abilities = Athlete::among([], 60).abilities;
    for (index, bytes) in states {
        abilities[index].load(&bytes).unwrap();
        assert_eq!(abilities[index].save(), bytes);
    }
}
