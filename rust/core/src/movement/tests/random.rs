//! Random tunings, tick rates, input and levels.

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::scene::{Block, Offers, Scene};
use crate::bounded::Bounded;
use crate::movement::{AirJumpMode, Input, Tuning};

/// Half the width of a [`yard`].
pub const YARD: f32 = 4.0;

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
pub fn config() -> ProptestConfig {
    let mut config = ProptestConfig::default();
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config.failure_persistence = None;
    config
}

/// Which values a tunable is drawn from.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Everyday,
    /// Often one of the type's limits.
    WithLimits,
}

impl Values {
    fn number<B: Bounded + std::fmt::Debug>(self, low: f64, high: f64) -> impl Strategy<Value = B> {
        let (least, most) = match self {
            Self::Everyday => (low, high),
            Self::WithLimits => (B::MIN, B::MAX),
        };
        prop_oneof![1 => Just(least), 1 => Just(most), 8 => low..=high]
            .prop_map(|value| B::new(value).unwrap())
    }
}

prop_compose! {
    pub fn tuning(v: Values)(
        walk in (v.number(0.5, 12.0), v.number(0.5, 2.0), v.number(0.0, 1.0)),
        ramps in (v.number(0.0, 0.5), v.number(0.0, 0.5), v.number(0.0, 0.5)),
        gaits in (v.number(0.2, 1.0), v.number(1.0, 2.0)),
        arc in (v.number(2.0, 16.0), v.number(8.0, 64.0), v.number(0.5, 3.0), v.number(2.0, 55.0)),
        cut in (v.number(0.0, 1.0), v.number(0.0, 1.0)),
        grace in (v.number(0.0, 0.3), v.number(0.0, 0.3), v.number(0.0, 0.1)),
        air in (v.number(0.0, 3.0), v.number(1.0, 8.0), v.number(0.0, 0.5), v.number(0.3, 1.2)),
        clip in prop::option::of(v.number(0.2, 2.0)),
        edges in (v.number(0.0, 0.5), v.number(0.0, 0.3)),
        heights in (v.number(0.3, 1.0), v.number(0.3, 1.0)),
        switches in any::<[bool; 4]>(),
    ) -> Tuning {
        let mut tuning = Tuning::double_jump_character();
        let Tuning { walk: w, jump: j, air_jump: a, terrain: t, turn, .. } = &mut tuning;
        (w.speed, w.speed_scale, w.air_control) = walk;
        (w.acceleration_time, w.braking_time, turn.half_turn_time) = ramps;
        (w.crouch_speed_scale, w.sprint_speed_scale) = gaits;
        (j.speed, j.gravity, j.fall_gravity_scale, j.max_fall_speed) = arc;
        (j.release_factor, j.min_height) = cut;
        (j.coyote_time, j.buffer_time, j.landing_wait) = grace;
        (a.count, a.speed, a.window_start, a.window_end) = air;
        (t.step_height, t.corner_correction) = edges;
        (t.crouch_height_scale, t.air_height_scale) = heights;
        let adds;
        [j.hold_to_rejump, a.timed, a.miss_locks_out, adds] = switches;
        a.mode = if adds { AirJumpMode::Add } else { AirJumpMode::Set };
        a.clip_length = clip;
        tuning
    }
}

/// A tick's length, at a usual rate or an odd one.
pub fn delta() -> impl Strategy<Value = f64> {
    prop_oneof![
        prop::sample::select(vec![30.0, 60.0, 120.0, 240.0]),
        10.0..300.0
    ]
    .prop_map(f64::recip)
}

/// Each tick's input. Like a player's, it stays the same for a while.
pub fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let direction = prop_oneof![
        1 => prop::sample::select(vec![Vec3::ZERO, Vec3::X, Vec3::NEG_Z]),
        3 => (-1.0..1.0_f32, -1.0..1.0_f32).prop_map(|(x, z)| Vec3::new(x, 0.0, z)),
    ];
    let spell = (
        direction,
        any::<[bool; 3]>(),
        prop::bool::weighted(0.2),
        1..25,
    );
    let ticks = spell.prop_map(|(direction, [press, jump_held, sprint], crouch, length)| {
        let input = |tick| Input {
            direction,
            jump_held,
            jump_pressed: press && tick == 0,
            crouch,
            sprint,
        };
        (0..length).map(input).collect::<Vec<_>>()
    });
    prop::collection::vec(ticks, 1..30).prop_map(|spells| spells.concat())
}

/// Steps, blocks, slopes and low ceilings inside four thin walls, with room to stand at the origin.
pub fn yard() -> impl Strategy<Value = Scene> {
    let spot = (
        -YARD..YARD,
        prop_oneof![Just(0.0), 0.8..3.0_f32],
        -YARD..YARD,
    );
    let size = (
        0.05..3.0_f32,
        prop_oneof![0.05..0.5_f32, 0.5..3.0_f32],
        0.05..3.0_f32,
    );
    let turn = prop_oneof![
        Just([0.0; 3]),
        (0.0..3.0_f32).prop_map(|yaw| [0.0, yaw, 0.0]),
        prop::array::uniform3(-1.0..1.0_f32)
    ];
    let block = (spot, size, turn).prop_map(|(spot, size, turn)| {
        let min = Vec3::from(spot);
        Block::new(min, min + Vec3::from(size)).turned(turn.into())
    });
    (prop::collection::vec(block, 0..14), any::<[bool; 2]>()).prop_map(
        |(blocks, [is_quick, is_round])| {
            let start = Block::new([-0.5, 0.0, -0.5], [0.5, 2.0, 0.5]);
            let (near, far, top) = (YARD, YARD + 0.05, 1000.0);
            let walls = [
                Block::new([near, -1.0, -far], [far, top, far]),
                Block::new([-far, -1.0, -far], [-near, top, far]),
                Block::new([-far, -1.0, near], [far, top, far]),
                Block::new([-far, -1.0, -far], [far, top, -near]),
            ];
            let clear = blocks
                .into_iter()
                .filter(|block| block.near(&start, 0.0).is_none());
            let mut world = Scene::on_floor(clear.chain(walls));
            world.offers = if is_quick {
                Offers::Shortcuts
            } else {
                Offers::Casts
            };
            world.is_round = is_round;
            world
        },
    )
}

/// Triangles of 1 m around the origin and below it. None is steeper than 41°.
pub fn hills() -> impl Strategy<Value = Scene> {
    const POINTS: usize = 7;
    let heights = prop::collection::vec(-1.0..-0.4_f32, POINTS * POINTS);
    (heights, any::<bool>()).prop_map(|(heights, is_round)| {
        let point = |(x, z): (usize, usize)| {
            Vec3::new(x as f32 - 3.0, heights[z * POINTS + x], z as f32 - 3.0)
        };
        let cells = (0..POINTS - 1).flat_map(|x| (0..POINTS - 1).map(move |z| (x, z)));
        let halves = cells
            .flat_map(|(x, z)| [(x, z), (x + 1, z + 1)].map(|tip| [tip, (x + 1, z), (x, z + 1)]));
        let mut scene = Scene::of(halves.map(|corners| Block::triangle(corners.map(point))));
        scene.is_round = is_round;
        scene
    })
}
