//! Seeded properties of the snapshot and replay formats.

mod abilities;
mod decoders;
mod golden;
mod laws;
mod replays;
mod version_2;
mod version_2_parts;

use glam::{Mat3, Vec3};
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::collision::GroundRules;
use lightfoot_core::format::{Kind, encode};
use lightfoot_core::movement::bridge::{Controls, SavedMover, State, tick};
use lightfoot_core::movement::{Input, Tuning};
use lightfoot_core::replay::{Frame, Replay, TrackWriter};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig::default();
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    // The default is 256. A long run scales every test by the same factor.
    config.cases = config.cases * cases / 256;
    config.failure_persistence = None;
    config
}

/// Often the same as the last, as real input is.
fn vector(extent: f32) -> impl Strategy<Value = Vec3> {
    let any = prop::array::uniform3(-extent..extent).prop_map(Vec3::from);
    prop_oneof![Just(Vec3::ZERO), Just(-Vec3::ZERO), Just(Vec3::X), any]
}

prop_compose! {
    fn frame()(direction in vector(1.0), position in vector(1e4), keys in any::<[bool; 4]>()) -> Frame {
        let mut input = Input::default();
        input.direction = direction;
        [input.jump_held, input.jump_pressed, input.crouch, input.sprint] = keys;
        Frame { input, position }
    }
}

fn frames() -> impl Strategy<Value = Vec<Frame>> {
    prop::collection::vec(frame(), 0..12)
}

/// A mover that was launched, then flew with the input of `frames`.
fn mover_after(frames: &[Frame]) -> SavedMover {
    let (mut state, mut origin) = (State::default(), Vec3::ZERO);
    let (tuning, rules) = (Tuning::double_jump_character(), GroundRules::default());
    let delta = Delta::new(0.07).unwrap();
    state.launch(Vec3::new(1.0, 5.0, 0.0), 0.1);
    for Frame { input, .. } in frames {
        let world = &mut laws::Void;
        origin = tick(&mut state, &tuning, &rules, *input, origin, delta, world).position;
    }
    SavedMover {
        has_global_anchor: false,
        navigator: None,
        basis: Mat3::from_rotation_y(origin.x),
        origin,
        global_origin: origin,
        facing: Some(Mat3::IDENTITY),
        controls: Controls::default(),
        state,
        platform: "../Lift".into(),
        abilities: Vec::new(),
    }
}

fn replay_of(frames: &[Frame]) -> Replay {
    let mut track = TrackWriter::default();
    for &frame in frames {
        track.push(frame).unwrap();
    }
    Replay {
        tick_rate: 60,
        start_tick: 7,
        snapshot: encode(Kind::VariableJumpBody, &mover_after(&[])),
        track: track.finish(),
    }
}
