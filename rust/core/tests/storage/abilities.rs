//! Abilities' state in snapshots, and their input and a script's turns in replays.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::format::v2::{Ability, Piece, Variable};
use lightfoot_core::format::{Kind, MAX_NESTING, Refusal, decode, encode};
use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::bridge::{MAX_ABILITIES, MAX_PIECES, SavedMover};
use lightfoot_core::replay::{Frame, Playback, Replay, TrackWriter, Turn, Unrecordable};
use proptest::prelude::*;

use crate::{config, frames, mover_after, replay_of};

const VECTOR2: [u8; 12] = [5, 0, 0, 0, 0, 0, 0x80, 0x3f, 0, 0, 0, 0x40];

/// It has every kind of piece.
pub fn glide() -> Ability {
    let pieces = [
        Piece::Array { length: 8, of: 0 },
        Piece::Nil,
        Piece::Bool(true),
        Piece::Float(1.5f64.to_le_bytes()),
        Piece::String("é".into()),
        Piece::NodePath("a:b".into()),
        Piece::Encoded(VECTOR2.into()),
        Piece::Node("../Hook".into()),
        Piece::Array { length: 2, of: 0 },
        Piece::Unstored,
        Piece::Dictionary {
            length: 1,
            from: 21,
            to: 2,
        },
        Piece::StringName("laps".into()),
        Piece::Int(-3),
    ];
    Ability {
        held: true,
        aim: Some([0.0, 0.0, -1.0]),
        active_time: Some(0.25),
        memory: vec![7],
        ..holding(pieces.into())
    }
}

fn holding(value: Vec<Piece>) -> Ability {
    let name = "all".into();
    Ability {
        name: "Glide".into(),
        variables: vec![Variable { name, value }],
        ..Ability::default()
    }
}

pub fn mover_with_abilities(frames: &[Frame]) -> SavedMover {
    SavedMover {
        abilities: vec![glide()],
        ..mover_after(frames)
    }
}

/// Input for two abilities and a turn, made from a frame's own numbers.
fn extras(frame: Frame) -> ([(String, AbilityInput); 2], Turn) {
    let Frame { input, position } = frame;
    let named = |name: &str, held, pressed, aim| (name.into(), AbilityInput { held, pressed, aim });
    let abilities = [
        named("Dash", input.crouch, input.sprint, Vec3::ZERO),
        named("Hook", true, input.jump_pressed, input.direction),
    ];
    let turn = Turn {
        mover: input.jump_held.then(|| Mat3::from_rotation_y(position.x)),
        model: input.crouch.then_some(Mat3::IDENTITY),
    };
    (abilities, turn)
}

pub fn replay_with_abilities(frames: &[Frame]) -> Replay {
    let mut track = TrackWriter::default();
    for &frame in frames {
        let (abilities, turn) = extras(frame);
        track.push_with(frame, &abilities, turn).unwrap();
    }
    Replay {
        track: track.finish(),
        ..replay_of(&[])
    }
}

fn refusal(abilities: Vec<Ability>) -> Option<Refusal> {
    let saved = SavedMover {
        abilities,
        ..mover_after(&[])
    };
    let kind = Kind::ArcJumpMover;
    let verdict = decode::<SavedMover>(kind, &encode(kind, &saved));
    verdict.map(|back| assert_eq!(back, saved)).err()
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn input_and_turns_come_back_on_their_own_ticks(frames in frames()) {
        let replay = Replay::decode(&replay_with_abilities(&frames).encode()).unwrap();
        let mut playback = Playback::new(Arc::new(replay));
        for frame in frames {
            let (abilities, turn) = extras(frame);
            for (name, input) in abilities {
                let played = playback.upcoming_abilities().find(|it| it.0 == name);
                let played = played.map(|it| it.1).unwrap_or_default();
                // As text, which tells −0 from 0.
                prop_assert_eq!(format!("{played:?}"), format!("{input:?}"));
            }
            prop_assert_eq!(playback.upcoming_turn(), turn);
            playback.advance(frame.position, Metres::new(0.0).unwrap());
        }
    }
}

#[test]
fn a_value_that_could_be_an_object_or_is_not_whole_is_refused() {
    assert_eq!(refusal(vec![glide()]), None);
    let array = |length| Piece::Array { length, of: 0 };
    let nested = |depth| [vec![array(1); depth], vec![Piece::Nil]].concat();
    let long = |length| [vec![array(length as u32)], vec![Piece::Nil; length]].concat();
    for fine in [nested(MAX_NESTING), long(MAX_PIECES - 1)] {
        assert_eq!(refusal(vec![holding(fine)]), None);
    }
    let objects = (23..=28).map(|kind| vec![Piece::Encoded(vec![kind, 0, 0, 0, 0, 0, 0, 0])]);
    let others = [
        vec![Piece::Array { length: 0, of: 24 }],
        vec![Piece::Node("/root".into())],
        vec![Piece::String("a\0b".into())],
        vec![Piece::Encoded(Vec::new())],
        vec![array(u32::MAX)],
        vec![Piece::Nil; 2],
        Vec::new(),
        nested(MAX_NESTING + 1),
        nested(60_000),
        long(MAX_PIECES),
    ];
    for value in objects.chain(others) {
        let expected = Some(Refusal::BadValue("ability's variable"));
        assert_eq!(refusal(vec![holding(value)]), expected);
    }
}

#[test]
fn too_many_abilities_or_two_of_one_name_are_refused() {
    let named = |name: usize| Ability {
        name: name.to_string(),
        ..Ability::default()
    };
    let expected = Some(Refusal::BadValue("list of abilities"));
    assert_eq!(refusal((0..MAX_ABILITIES).map(named).collect()), None);
    assert_eq!(refusal((0..=MAX_ABILITIES).map(named).collect()), expected);
    assert_eq!(refusal(vec![named(1), named(1)]), expected);

    let mut track = TrackWriter::default();
    let input = AbilityInput {
        held: true,
        ..AbilityInput::default()
    };
    let mut push = |name: usize| {
        track.push_with(
            Frame::default(),
            &[(name.to_string(), input)],
            Turn::default(),
        )
    };
    assert_eq!((0..MAX_ABILITIES).try_for_each(&mut push), Ok(()));
    assert_eq!(push(MAX_ABILITIES), Err(Unrecordable::TooManyAbilities));
}

#[test]
fn a_recording_that_turns_on_every_tick_stops_while_it_still_loads() {
    let mut track = TrackWriter::default();
    let basis = Some(Mat3::IDENTITY);
    let turn = Turn {
        mover: basis,
        model: basis,
    };
    let full = std::iter::repeat_with(|| track.push_with(Frame::default(), &[], turn))
        .find_map(Result::err);
    assert_eq!(full, Some(Unrecordable::Full));
    let replay = Replay {
        track: track.finish(),
        ..replay_of(&[])
    };
    let room = Kind::LightfootReplay.size_limit() - Kind::ArcJumpMover.size_limit();
    assert!(replay.encode().len() < room - MAX_ABILITIES * 257);
}
