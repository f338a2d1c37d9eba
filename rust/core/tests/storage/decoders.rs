//! Bytes from disks and networks are refused for the right cause, or are harmless.

use glam::Vec3;
use lightfoot_core::format::v2::{self, Added, Level, LevelState, Piece, Scene, Slot, Variable};
use lightfoot_core::format::{Kind, MAX_NESTING, Refusal, Version, decode, encode};
use lightfoot_core::movement::bridge::SavedMover;
use lightfoot_core::replay::{Frame, Replay};
use lightfoot_core::stealth::Mind;
use lightfoot_core::stealth::bridge::Finders;
use proptest::prelude::*;

use crate::abilities::{mover_with_abilities, replay_with_abilities};
use crate::golden::golden;
use crate::laws::{self, payload, sealed, sealed_as};
use crate::{config, frames, mover_after, replay_of};

struct Sample {
    kind: Kind,
    bytes: Vec<u8>,
    refusal: fn(&[u8]) -> Option<Refusal>,
    law: fn(&[u8]),
}

fn samples(frames: &[Frame]) -> [Sample; 7] {
    [
        Sample {
            kind: Kind::DoubleJumpCharacter,
            bytes: encode(Kind::DoubleJumpCharacter, &mover_with_abilities(frames)),
            refusal: |bytes| decode::<SavedMover>(Kind::DoubleJumpCharacter, bytes).err(),
            law: laws::mover,
        },
        Sample {
            kind: Kind::GuardVision,
            bytes: encode(Kind::GuardVision, &Mind::<String>::default()),
            refusal: |bytes| decode::<Mind<String>>(Kind::GuardVision, bytes).err(),
            law: laws::guard,
        },
        Sample {
            kind: Kind::LightfootEvidence,
            bytes: encode(
                Kind::LightfootEvidence,
                &Finders(vec!["../Guard/Vision".to_owned()]),
            ),
            refusal: |bytes| decode::<Finders<String>>(Kind::LightfootEvidence, bytes).err(),
            law: laws::evidence,
        },
        Sample {
            kind: Kind::Level,
            bytes: level_of(
                "Door",
                vec![
                    Piece::Dictionary {
                        length: 1,
                        from: 0,
                        to: 0,
                    },
                    Piece::Int(2),
                    array(1),
                    plain(5),
                ],
            ),
            refusal: |bytes| decode::<Level>(Kind::Level, bytes).err(),
            law: laws::level,
        },
        Sample {
            kind: Kind::LightfootReplay,
            bytes: replay_with_abilities(frames).encode(),
            refusal: |bytes| Replay::decode(bytes).err(),
            law: laws::replay,
        },
        Sample {
            kind: Kind::LightfootSaves,
            bytes: encode(Kind::LightfootSaves, &slot()),
            refusal: |bytes| decode::<Slot>(Kind::LightfootSaves, bytes).err(),
            law: laws::slot,
        },
        Sample {
            kind: Kind::LightfootLinks,
            bytes: encode(Kind::LightfootLinks, &bake()),
            refusal: |bytes| decode::<v2::Bake>(Kind::LightfootLinks, bytes).err(),
            law: laws::links,
        },
    ]
}

fn bake() -> v2::Bake {
    let jump = v2::Link {
        from: [0.0; 3],
        to: [3.0, 1.0, 0.0],
        kind: v2::LinkKind::Jump,
        seconds: 0.9,
        fall: 0.0,
        takeoff: Some([0.5, 0.0, 0.0]),
        vias: vec![v2::Via::Below([2.0, 0.0, 0.0])],
        sprints: true,
        presses: vec![v2::LeapPress {
            delay: 2,
            ability: None,
            heading: None,
        }],
        hop: Some(9),
        shimmy: Some(v2::Shimmy {
            grip: [1.0, 2.0, 0.5],
            is_leftward: true,
            exit: [2.5, 2.0, 0.5],
        }),
    };
    let tile = v2::BakedTile {
        tile: [1, -2],
        sources: 5,
        outcomes: vec![Ok(jump), Err(v2::Obstacle::TooFar)],
        dead_ends: vec![([1.0; 3], [1.0, 0.0, 0.0], v2::Obstacle::TooHigh)],
    };
    v2::Bake {
        basis: 7,
        tiles: vec![tile],
    }
}

fn slot() -> Slot {
    let guard = Added {
        address: "Yard/@guard#0".into(),
        scene: Scene {
            path: "res://guard.tscn".into(),
            uid: Some(7),
        },
        index: 2,
        pose: Some([1.0; 12]),
        exports: vec![Variable {
            name: "post".into(),
            value: vec![array(1), plain(5)],
        }],
    };
    Slot {
        freed: vec!["Yard/Coin".into()],
        added: vec![guard],
        ..Slot::default()
    }
}

/// A value of Godot's type number `kind`.
fn plain(kind: u8) -> Piece {
    Piece::Encoded(vec![kind, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0])
}

fn array(length: u32) -> Piece {
    Piece::Array { length, of: 0 }
}

fn level_of(path: &str, pieces: Vec<Piece>) -> Vec<u8> {
    let nodes = vec![(path.to_owned(), LevelState::Script(pieces))];
    encode(Kind::Level, &Level { nodes })
}

/// The same classes, as the first release wrote them.
fn in_version_1(choice: prop::sample::Index) -> impl Iterator<Item = Sample> {
    let kinds = [
        Kind::DoubleJumpCharacter,
        Kind::GuardVision,
        Kind::LightfootReplay,
    ];
    let samples = samples(&[]).into_iter();
    samples
        .filter(move |sample| kinds.contains(&sample.kind))
        .map(move |sample| Sample {
            bytes: choice.get(&golden(sample.kind)).1.clone(),
            ..sample
        })
}

fn both_versions() -> impl Strategy<Value = (Vec<Frame>, prop::sample::Index)> {
    (frames(), any::<prop::sample::Index>())
}

fn patch() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        Just(vec![0xff; 8]),
        Just(f32::INFINITY.to_le_bytes().to_vec()),
        Just(f64::MAX.to_le_bytes().to_vec()),
        prop::collection::vec(any::<u8>(), 1..8),
    ]
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn every_cut_is_refused_as_truncated((frames, old) in both_versions()) {
        for Sample { bytes, refusal, .. } in samples(&frames).into_iter().chain(in_version_1(old)) {
            prop_assert_eq!(refusal(&bytes), None);
            for size in 0..bytes.len() {
                prop_assert_eq!(refusal(&bytes[..size]), Some(Refusal::Truncated { size }));
            }
        }
    }

    #[test]
    fn every_changed_or_added_byte_is_refused((frames, old) in both_versions(), change in 1u8..) {
        for Sample { bytes, refusal, .. } in samples(&frames).into_iter().chain(in_version_1(old)) {
            for index in 0..=bytes.len() {
                let mut changed = bytes.clone();
                changed.resize(bytes.len().max(index + 1), 0);
                changed[index] ^= change;
                prop_assert!(refusal(&changed).is_some(), "byte {index}");
            }
        }
    }

    #[test]
    fn content_changed_under_a_good_checksum_is_refused_or_harmless((frames, old) in both_versions(), patch in patch()) {
        for Sample { kind, bytes, law, .. } in samples(&frames).into_iter().chain(in_version_1(old)) {
            for start in 0..=payload(&bytes).len() - patch.len() {
                let mut content = payload(&bytes).to_vec();
                content[start..][..patch.len()].copy_from_slice(&patch);
                let version = if bytes[2] == 1 { Version::V1 } else { Version::V2 };
                law(&sealed_as(version, kind, &content));
            }
        }
    }
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn noise_is_refused_or_harmless(noise in prop::collection::vec(any::<u8>(), 0..300)) {
        for Sample { kind, refusal, law, .. } in samples(&[]) {
            prop_assert!(refusal(&noise).is_some());
            laws::raw_and_resealed(law, kind, &noise);
        }
    }
}

#[test]
fn the_envelope_is_as_documented() {
    for Sample { kind, bytes, .. } in samples(&[]) {
        assert_eq!(sealed(kind, payload(&bytes)), bytes);
    }
}

#[test]
fn a_newer_version_another_class_and_excess_size_are_named() {
    for sample in samples(&[]) {
        let (expected, found) = (sample.kind, Kind::ArcJumpMover);
        let other = (sample.refusal)(&sealed(found, payload(&sample.bytes)));
        assert_eq!(other, Some(Refusal::OtherClass { found, expected }));

        let mut bytes = sample.bytes;
        bytes[2] = 3;
        assert_eq!((sample.refusal)(&bytes), Some(Refusal::NewerVersion(3)));

        let limit = expected.size_limit();
        let size = limit + 1;
        let excess = (sample.refusal)(&vec![0; size]);
        assert_eq!(excess, Some(Refusal::TooLarge { size, limit }));
    }
}

#[test]
fn a_length_that_the_bytes_do_not_back_is_refused() {
    // The tick rate, the start tick, then a snapshot that claims 2^56 bytes.
    let content = [60, 0, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 1];
    // In version 2, the same bytes claim 60 abilities, and the second has such a name.
    for version in [Version::V1, Version::V2] {
        let verdict = Replay::decode(&sealed_as(version, Kind::LightfootReplay, &content));
        assert!(matches!(verdict, Err(Refusal::Damaged(_))));
    }
}

#[test]
fn nan_in_a_replay_is_named() {
    let mut frame = Frame::default();
    (frame.input.direction, frame.position) = (Vec3::X, Vec3::Y);
    let mut replay = replay_of(&[frame]);
    for (from_end, name) in [(4, "checkpoint"), (16, "input")] {
        let mut content = payload(&replay.encode()).to_vec();
        let start = content.len() - from_end;
        content[start..][..4].copy_from_slice(&f32::NAN.to_le_bytes());
        let verdict = Replay::decode(&sealed(Kind::LightfootReplay, &content));
        assert_eq!(verdict, Err(Refusal::BadValue(name)));
    }
    let mut start = mover_after(&[]);
    start.origin = Vec3::NAN;
    replay.snapshot = encode(Kind::ArcJumpMover, &start);
    let verdict = Replay::decode(&replay.encode());
    assert_eq!(verdict, Err(Refusal::BadValue("position")));
}

#[test]
fn a_level_with_an_object_a_false_length_or_a_path_out_of_it_is_refused() {
    let refusal = |path, pieces| decode::<Level>(Kind::Level, &level_of(path, pieces)).err();
    let nested = |depth| [vec![array(1); depth], vec![plain(5)]].concat();
    assert_eq!(refusal("Door", nested(MAX_NESTING)), None);
    let misshapen = [
        nested(100_000),
        vec![array(u32::MAX)],
        vec![Piece::Node("Door".into())],
        vec![Piece::Unstored],
        vec![plain(5); 2],
        vec![],
    ];
    for pieces in (23..=28).map(|kind| vec![plain(kind)]).chain(misshapen) {
        assert_eq!(
            refusal("Door", pieces),
            Some(Refusal::BadValue("script's state"))
        );
    }
    for path in ["/root/Game", "..", "Door/../.."] {
        assert_eq!(
            refusal(path, nested(0)),
            Some(Refusal::BadValue("path of a node"))
        );
    }
}
