//! Bytes that the first release wrote in the engine. Users have such files, so a failure here is
//! mended in the code, never in the list.

use std::collections::BTreeSet;

use lightfoot_core::format::{Kind, append, decode, encode, parse, v1, v2};
use lightfoot_core::movement::bridge::SavedMover;
use lightfoot_core::replay::Replay;
use lightfoot_core::stealth::Mind;
use serde::{Serialize, de::DeserializeOwned};

use crate::laws::{self, payload};

/// Each line has a class, words for its state, what scripts saw of it, and its bytes.
const LIST: &str = include_str!("../../../../godot_project/tests/snapshots/fixtures/v1_states.tsv");
pub const MOVERS: [Kind; 3] = [
    Kind::DoubleJumpCharacter,
    Kind::VariableJumpBody,
    Kind::ArcJumpMover,
];

pub fn from_hex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

pub fn golden(kind: Kind) -> Vec<(BTreeSet<String>, Vec<u8>)> {
    let rows = LIST
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let found: Vec<_> = rows
        .filter(|row| row[0] == format!("{kind:?}"))
        .map(|row| {
            let bytes = from_hex(row[3]);
            (row[1].split(' ').map(String::from).collect(), bytes)
        })
        .collect();
    assert!(!found.is_empty(), "{kind:?}");
    found
}

/// Reads version 1's own type, which must write the same bytes back.
fn stored<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> T {
    let value = parse(payload(bytes)).unwrap();
    assert_eq!(append(&value, Vec::new()), payload(bytes));
    value
}

fn words<const N: usize>(flags: [(bool, &str); N]) -> impl Iterator<Item = String> {
    flags
        .into_iter()
        .filter(|flag| flag.0)
        .map(|flag| flag.1.into())
}

fn variant(value: impl std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    text.chars()
        .take_while(|letter| letter.is_alphabetic())
        .collect()
}

fn describe_mover(mover: &v1::Mover) -> BTreeSet<String> {
    let state = mover.state;
    let mut found: BTreeSet<_> = words([
        (mover.facing.is_some(), "facing"),
        (mover.platform.ends_with("Lift"), "lift"),
        (state.momentum != [0.0; 3], "momentum"),
        (state.control_lock > 0.0, "control_lock"),
        (state.window_open, "window_open"),
        (state.rough_ticks > 0, "rough"),
        (state.stance != v1::Stance::Standing, &variant(state.stance)),
    ])
    .chain(state.press.map(variant))
    .collect();
    match state.footing {
        v1::Footing::Placed => found.extend([variant(state.footing)]),
        v1::Footing::Grounded(ground) => found.extend(words([
            (true, &variant(ground.surface)),
            (ground.anchor.is_some_and(|it| it.confirmed), "confirmed"),
            (ground.anchor.is_some_and(|it| !it.confirmed), "unconfirmed"),
        ])),
        v1::Footing::Airborne(flight) => found.extend(words([
            (true, &variant(flight.cause)),
            (flight.cut.is_some_and(|cut| cut.boost == 0.0), "cut"),
            (flight.cut.is_some_and(|cut| cut.boost != 0.0), "boost"),
            (flight.locked_out, "locked_out"),
        ])),
    }
    found
}

#[test]
fn every_state_of_a_mover_reads_as_it_was_written() {
    for kind in MOVERS {
        for (state, bytes) in golden(kind) {
            assert_eq!(describe_mover(&stored(&bytes)), state, "{kind:?}");
        }
    }
}

#[test]
fn every_state_of_a_mover_loads_and_runs_on() {
    for kind in MOVERS {
        for (state, bytes) in golden(kind) {
            let saved: SavedMover = decode(kind, &bytes).unwrap();
            assert_eq!(
                saved.state.stance().is_crouched(),
                state.contains("Crouched")
            );
            laws::raw_and_resealed(laws::mover, Kind::DoubleJumpCharacter, &bytes);
        }
    }
}

#[test]
fn the_list_has_every_variant_of_a_mover() {
    let states = MOVERS.into_iter().flat_map(golden);
    let listed: BTreeSet<_> = states.flat_map(|(state, _)| state).collect();
    let variants = "Placed Level Slope StairEdge Ledge Wedge WalkedOff Dropped Jump AirJump Launch \
                    Buffered Deferred Kept Crouched Tucked";
    for name in variants.split(' ') {
        assert!(listed.contains(name), "{name}");
    }
}

#[test]
fn every_alert_level_reads_as_it_was_written() {
    let kind = Kind::GuardVision;
    let mut levels = BTreeSet::new();
    for (state, bytes) in golden(kind) {
        let guard: v1::Guard = stored(&bytes);
        let any = |holds: fn(&v1::Meter) -> bool| guard.meters.iter().any(holds);
        let described: BTreeSet<_> = words([
            (true, &variant(guard.alert_level)),
            (any(|meter| meter.seen), "seen"),
            (any(|meter| meter.spotted), "spotted"),
            (any(|meter| meter.skipped_ticks > 0), "skipped"),
            (any(|meter| meter.unconfirmed > 0.0), "unconfirmed"),
            (!guard.pending.is_empty(), "noise"),
            (guard.footstep_wait > 0.0, "footstep"),
        ])
        .collect();
        assert_eq!(described, state);

        let mind: Mind<String> = decode(kind, &bytes).unwrap();
        assert!(state.contains(&variant(mind.alert_level())));
        let again: v2::Guard = parse(payload(&encode(kind, &mind))).unwrap();
        assert_eq!(again.base, guard);
        levels.insert(mind.alert_level() as u8);
    }
    assert_eq!(levels.len(), 4);
}

#[test]
fn a_replay_of_each_mover_has_the_input_that_was_recorded() {
    for (class, bytes) in golden(Kind::LightfootReplay) {
        let head: v1::Replay = stored(&bytes);
        assert_eq!(
            (head.tick_rate, head.start_tick, head.tick_count),
            (60, 5, 40)
        );
        let replay = Replay::decode(&bytes).unwrap();
        let kind = replay.mover_class().unwrap();
        assert!(class.contains(&variant(kind)));
        let is_body = kind != Kind::ArcJumpMover;
        for (tick, frame) in (5..).zip(replay.track.frames()) {
            assert_eq!(frame.input.direction.x > 0.0, tick >= 8);
            assert_eq!(frame.input.jump_pressed, tick == 20);
            assert_eq!(frame.input.jump_held, (20..26).contains(&tick));
            assert_eq!(frame.input.crouch, is_body && (10..14).contains(&tick));
            assert_eq!(frame.input.sprint, is_body && (12..19).contains(&tick));
        }
        laws::replay(&bytes);
    }
}
