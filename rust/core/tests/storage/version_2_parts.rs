//! The bytes that pin version 2's guards, evidence, levels, built-in abilities and their sections.
//! Users have such files, so a failure here is mended in the code, never in these bytes.

use std::fmt::Debug;

use lightfoot_core::format::v2::{self, LevelState, Piece, Section};
use lightfoot_core::format::{Kind, Payload, decode, encode, parse, v1};
use lightfoot_core::movement::abilities::{Ability, Climb, Dash, LedgeGrab, WallJump};
use lightfoot_core::stealth::Mind;
use lightfoot_core::stealth::bridge::Finders;
use serde::de::DeserializeOwned;

use crate::golden::from_hex;
use crate::laws::payload;

const GUARD: &str = "\
    4c4602049c00000001082e2e2f5468696566000000000000e03f01000000803f0000004000004040020000000000\
    00c03f01000080400000a0400000c0400000000000002040072e2e2f56617365010000e040000000410000104100\
    000000000000000000000000000840000000000000d03f000000000000e03f0000803f0000004000004040000040\
    3f000000000000f83f01072e2e2f426f6479000000000000d83f9e996088";
const EVIDENCE: &str = "4c4602060b00000002082e2e2f4775617264009de8f1b8";
const LEVEL: &str = "\
    4c460207320000000204426f647900174c4602060b00000002082e2e2f4775617264009de8f1b804446f6f720103\
    0b01000004046f70656e01017cd648b7";

/// The stored type reads `expected`, and the live one writes the same bytes back.
fn check<Live: Payload>(
    kind: Kind,
    hex: &str,
    expected: impl DeserializeOwned + PartialEq + Debug,
) {
    let bytes = from_hex(hex);
    assert_eq!(parse(payload(&bytes)), Ok(expected));
    assert_eq!(encode(kind, &decode::<Live>(kind, &bytes).unwrap()), bytes);
}

fn check_memory<Live: Ability + Default>(
    hex: &str,
    expected: impl DeserializeOwned + PartialEq + Debug,
) {
    let (bytes, mut ability) = (from_hex(hex), Live::default());
    assert_eq!(parse(&bytes), Ok(expected));
    assert_eq!(ability.load(&bytes), Ok(()));
    assert_eq!(ability.save(), bytes);
}

#[test]
fn the_pinned_guard_reads_as_it_was_written() {
    let base = v1::Guard {
        meters: vec![v1::Meter {
            target: "../Thief".into(),
            level: 0.5,
            seen: true,
            spotted: false,
            last_seen: [1.0, 2.0, 3.0],
            skipped_ticks: 2,
            unconfirmed: 0.125,
        }],
        pending: vec![v1::Noise {
            location: [4.0, 5.0, 6.0],
            radius: 8.0,
            source: "../Vase".into(),
        }],
        alert_level: v1::AlertLevel::Suspicious,
        interest: [7.0, 8.0, 9.0],
        search_left: 0.0,
        suspicion_left: 3.0,
        footstep_wait: 0.25,
        awareness: 0.5,
        last_seen_position: [1.0, 2.0, 3.0],
    };
    let guard = v2::Guard {
        base,
        loudness: 0.75,
        attention_left: 1.5,
        glimpses: vec![("../Body".into(), 0.375)],
    };
    check::<Mind<String>>(Kind::GuardVision, GUARD, guard);
}

#[test]
fn the_pinned_evidence_and_level_read_as_they_were_written() {
    let finders = vec!["../Guard".into(), String::new()];
    check::<Finders<String>>(Kind::LightfootEvidence, EVIDENCE, v2::Evidence { finders });
    let door = vec![
        Piece::Dictionary {
            length: 1,
            from: 0,
            to: 0,
        },
        Piece::String("open".into()),
        Piece::Bool(true),
    ];
    let nodes = vec![
        ("Body".into(), LevelState::Snapshot(from_hex(EVIDENCE))),
        ("Door".into(), LevelState::Script(door)),
    ];
    check::<v2::Level>(Kind::Level, LEVEL, v2::Level { nodes });
}

#[test]
fn the_pinned_classes_paths_and_platforms_read_as_they_were_written() {
    let class = v2::Class {
        name: "Node".into(),
        script: "a.gd".into(),
    };
    let path = v2::PathTo {
        text: "/a".into(),
        address: "@b#0".into(),
    };
    let pieces = vec![
        Piece::Classes(Box::new([None, Some(class)])),
        Piece::PathTo(Box::new(path)),
    ];
    let hex = "020c0001044e6f646504612e67640d022f610440622330";
    assert_eq!(parse(&from_hex(hex)), Ok(pieces));

    let platform = v2::Platform {
        pose: [1.0; 12],
        ahead: Some([2.0; 12]),
    };
    let hex = format!("02{}01{}", "0000803f".repeat(12), "00000040".repeat(12));
    assert_eq!(parse(&from_hex(&hex)), Ok(LevelState::Platform(platform)));
}

#[test]
fn the_pinned_built_ins_read_as_they_were_written() {
    let (east, south) = ([1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
    let dash = v2::Dash {
        under_way: Some((east, 0.125)),
        wait: 0.5,
        air_dashes_used: 2,
    };
    check_memory::<Dash>(
        "010000803f0000000000000000000000000000c03f000000000000e03f02",
        dash,
    );
    let wall_jump = v2::WallJump {
        wall: Some((east, 0.125)),
        last_jump: Some((south, 0.25)),
    };
    check_memory::<WallJump>(
        "010000803f0000000000000000000000000000c03f0100000000000000000000803f000000000000d03f",
        wall_jump,
    );

    let mantle = v2::Mantle {
        rise: 0.5,
        onward: [0.0, 0.0, -0.25],
        speed: 2.0,
    };
    let onto_a_ledge = "020000003f0000000000000000000080be00000040";
    for (hex, phase) in [
        ("00000000000000d03f", v2::LedgeGrab::Free(0.25)),
        (
            "0100000000000000000000803f0000c03f",
            v2::LedgeGrab::Hanging(south, 1.5),
        ),
        (onto_a_ledge, v2::LedgeGrab::Climbing(mantle)),
    ] {
        check_memory::<LedgeGrab>(hex, phase);
    }
    for (hex, phase) in [
        ("00000000000000d03f", v2::Climb::Free(0.25)),
        ("01", v2::Climb::Climbing),
        (onto_a_ledge, v2::Climb::SteppingOff(mantle)),
    ] {
        check_memory::<Climb>(hex, phase);
    }
}

#[test]
fn the_pinned_sections_of_walls_holds_and_springs_read_as_they_were_written() {
    let hex = "04090000803f00000000000000000a0b0000803f0000004000004040000000000000000000000000\
        0000803f010cac02";
    let grip = v1::Anchor {
        origin: [1.0, 2.0, 3.0],
        rotation: [0.0, 0.0, 0.0, 1.0],
        confirmed: true,
    };
    let sections = vec![
        Section::Wall([1.0, 0.0, 0.0]),
        Section::Driven,
        Section::Grip(grip),
        Section::Spring(300),
    ];
    assert_eq!(parse(&from_hex(hex)), Ok(sections));
}
