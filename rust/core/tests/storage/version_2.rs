//! The size of version 2, and the bytes that pin it.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::format::v2::Section;
use lightfoot_core::format::{Kind, append, decode, encode, parse, v1, v2};
use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::bridge::SavedMover;
use lightfoot_core::replay::{Playback, Replay};

use crate::abilities::glide;
use crate::golden::{MOVERS, from_hex, golden};
use crate::laws::payload;

/// Two ticks with each kind of change, from a mover that stands on a lift. Users have such files, so
/// a failure here is mended in the code, never in these bytes.
const REPLAY: &str = "\
    4c460205c00100000105476c696465600000000101000100000000000000803f0000000001020000803f00000000\
    00000000000000000000803f0000000000000000000000000000803f000300000040000000000000000000000000\
    00000040000000000000000000000000000000403c07d0024c460201440100000000803f00000000000000000000\
    00000000803f0000000000000000000000000000803f0000803f0000004000004040000000003f00000000010000\
    01000000000000000000004040010000803f0000000000000000000000bf01010000e04000000041000010410000\
    000000000000000000000000803f0100000102072e2e2f4c6966740900000080400000a0400000c040010000803f\
    00000000000000000200000000000000400000000003000000000000e03f04000000000000c03f05060000803f00\
    00004000004040000080400000a0400000c0400000803e070805476c6964650100010000000000000000000080bf\
    01000000000000d03f01070103616c6c0d0a080000010103000000000000f83f0402c3a90603613a62070c050000\
    000000803f0000004008072e2e2f486f6f6b0a0200090b01150205046c61707302052bce1da80202000019440fd9";

#[test]
fn the_pinned_snapshot_reads_as_it_was_written() {
    let bytes = Replay::decode(&from_hex(REPLAY)).unwrap().snapshot;
    // The fuzzer starts from this file.
    let seed =
        include_bytes!("../../../../godot_project/tests/snapshots/fixtures/v2_sections.snapshot");
    assert_eq!(bytes, seed);
    let expected = v2::Mover {
        basis: Mat3::IDENTITY.to_cols_array(),
        origin: [1.0, 2.0, 3.0],
        facing: None,
        controls: v1::Controls {
            stick: [0.5, 0.0],
            jump_held: true,
            jump_pressed: false,
            crouch: false,
            sprint: true,
        },
        walk: [0.0, 0.0, 3.0],
        footing: v2::Footing::Grounded {
            normal: [1.0, 0.0, 0.0],
            height: -0.5,
            surface: v1::Surface::Slope,
            anchor: Some(v1::Anchor {
                origin: [7.0, 8.0, 9.0],
                rotation: [0.0, 0.0, 0.0, 1.0],
                confirmed: true,
            }),
        },
        press: None,
        stance: v1::Stance::Standing,
        window_open: true,
        rough_ticks: 2,
        platform: "../Lift".into(),
        sections: vec![
            Section::GlobalOrigin([4.0, 5.0, 6.0]),
            Section::Up([1.0, 0.0, 0.0]),
            Section::Momentum([0.0, 2.0, 0.0]),
            Section::ControlLock(0.5),
            Section::LandingWait(0.125),
            Section::GlobalAnchor,
            Section::Ride(v2::Ride {
                velocities: [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]],
                delta: 0.25,
            }),
            Section::Crushed,
            Section::Ability(Box::new(glide())),
        ],
    };
    assert_eq!(parse(payload(&bytes)), Ok(expected));
    let kind = Kind::DoubleJumpCharacter;
    let saved: SavedMover = decode(kind, &bytes).unwrap();
    assert_eq!(encode(kind, &saved), bytes);
}

#[test]
fn the_pinned_replay_reads_as_it_was_written() {
    let replay = Replay::decode(&from_hex(REPLAY)).unwrap();
    assert_eq!(
        (replay.tick_rate, replay.start_tick, replay.track.ticks()),
        (60, 7, 2)
    );
    let mut playback = Playback::new(Arc::new(replay));
    let turned = (Some(Mat3::IDENTITY), Some(Mat3::IDENTITY * 2.0));
    for (pressed, bases) in [(true, (None, None)), (false, turned)] {
        let input = AbilityInput {
            held: true,
            pressed,
            aim: Vec3::Y,
        };
        assert!(playback.upcoming_abilities().eq([("Glide", input)]));
        let turn = playback.upcoming_turn();
        assert_eq!((turn.mover, turn.model), bases);
        playback.advance(Vec3::ZERO, Metres::new(0.0).unwrap());
    }
}

#[test]
fn a_mover_of_version_1_loses_nothing_in_version_2() {
    for kind in MOVERS {
        for (_, bytes) in golden(kind) {
            let saved: SavedMover = decode(kind, &bytes).unwrap();
            assert_eq!(decode(kind, &encode(kind, &saved)), Ok(saved));
        }
    }
}

#[test]
fn a_plain_mover_is_hardly_larger_than_in_version_1_even_on_a_moving_platform() {
    let ride = v2::Ride {
        velocities: [[1.0; 3]; 2],
        delta: 0.1,
    };
    for (state, bytes) in MOVERS.into_iter().flat_map(golden) {
        let mut old: v1::Mover = parse(payload(&bytes)).unwrap();
        let is_sliding = old.state.control_lock > 0.0;
        let rides = matches!(old.state.footing, v1::Footing::Grounded(_)) && !is_sliding;
        let growth = |old: &v1::Mover| {
            let mut new = v2::Mover::from(old.clone());
            new.sections.extend(rides.then_some(Section::Ride(ride)));
            append(&new, Vec::new()).len() as i64 - payload(&bytes).len() as i64
        };
        old.global_origin = old.origin;
        assert!(growth(&old) < 0, "{state:?}");
        (old.global_origin, old.state.up) = ([7.0; 3], [1.0, 0.0, 0.0]);
        assert!(growth(&old) <= 5, "{state:?}");
    }
}
