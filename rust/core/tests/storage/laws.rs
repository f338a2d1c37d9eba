//! What must hold for any bytes that a decoder accepts. The fuzz targets share this file.

use std::sync::Arc;

use lightfoot_core::bounded::{Bounded, Delta, Metres};
use lightfoot_core::collision::{Backend, Cast, Contact, Contacts, GroundRules, Hull};
use lightfoot_core::format::v2::{Level, LevelState, Piece, Slot};
use lightfoot_core::format::{Kind, Version, decode, encode};
use lightfoot_core::glam::Vec3;
use lightfoot_core::movement::bridge::{SavedMover, World, tick};
use lightfoot_core::movement::{Input, Tuning};
use lightfoot_core::navigation::Bake;
use lightfoot_core::replay::{Playback, Replay, TrackWriter};
use lightfoot_core::stealth::Mind;
use lightfoot_core::stealth::bridge::Finders;

/// Wraps any payload in a valid envelope, since a checksum would hide the decoder behind it.
pub fn sealed(kind: Kind, payload: &[u8]) -> Vec<u8> {
    sealed_as(Version::V2, kind, payload)
}

pub fn sealed_as(version: Version, kind: Kind, payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    let mut bytes = [&[b'L', b'F', version as u8, kind as u8], &length, payload].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// What a valid envelope holds.
pub fn payload(bytes: &[u8]) -> &[u8] {
    &bytes[8..bytes.len() - 4]
}

/// Tries bytes as they are, then what would be their payload in a valid envelope of each version.
pub fn raw_and_resealed(law: fn(&[u8]), kind: Kind, bytes: &[u8]) {
    law(bytes);
    if let Some(payload) = bytes.get(8..bytes.len().saturating_sub(4)) {
        law(&sealed_as(Version::V1, kind, payload));
        law(&sealed(kind, payload));
    }
}

/// An accepted mover can be stored again, and runs on without NaN.
pub fn mover(bytes: &[u8]) {
    let kind = Kind::DoubleJumpCharacter;
    let Ok(saved) = decode::<SavedMover>(kind, bytes) else {
        return;
    };
    assert_eq!(decode(kind, &encode(kind, &saved)), Ok(saved.clone()));
    let variables = saved.abilities.iter().flat_map(|it| &it.variables);
    assert!(!variables.flat_map(|it| &it.value).any(could_be_an_object));
    let (mut state, mut position) = (saved.state, saved.global_origin);
    let (tuning, rules) = (Tuning::double_jump_character(), GroundRules::default());
    let delta = Delta::new(1.0 / 60.0).unwrap();
    for jump_pressed in [false, true, false] {
        let mut input = Input::default();
        (input.direction, input.jump_pressed) = (Vec3::X, jump_pressed);
        position = tick(
            &mut state, &tuning, &rules, input, position, delta, &mut Void,
        )
        .position;
        assert!(position.is_finite() && state.velocity().is_finite());
        assert!(state.jump_phase(&tuning).is_finite());
    }
}

/// Godot's types 23 to 28 are RID, Object, Callable, Signal, Dictionary and Array.
fn could_be_an_object(piece: &Piece) -> bool {
    match piece {
        Piece::Encoded(bytes) => (23..=28).contains(&bytes[0]),
        Piece::Array { of, .. } => *of == 24,
        Piece::Dictionary { from, to, .. } => *from == 24 || *to == 24,
        _ => false,
    }
}

/// An accepted guard can be stored again, and shows no NaN.
pub fn guard(bytes: &[u8]) {
    let kind = Kind::GuardVision;
    let Ok(mind) = decode::<Mind<String>>(kind, bytes) else {
        return;
    };
    assert_eq!(decode(kind, &encode(kind, &mind)), Ok(mind.clone()));
    assert!(mind.interest_position().is_finite() && mind.last_seen_position.is_finite());
    for target in mind.targets() {
        assert!((0.0..=1.0).contains(&mind.awareness_of(target)));
    }
}

/// Accepted evidence can be stored again.
pub fn evidence(bytes: &[u8]) {
    let kind = Kind::LightfootEvidence;
    if let Ok(finders) = decode::<Finders<String>>(kind, bytes) {
        assert_eq!(decode(kind, &encode(kind, &finders)), Ok(finders));
    }
}

/// An accepted level can be stored again, stays under its root, and gives Godot nothing to decode
/// that could be or hold an object.
pub fn level(bytes: &[u8]) {
    let Ok(level) = decode::<Level>(Kind::Level, bytes) else {
        return;
    };
    assert_eq!(
        decode(Kind::Level, &encode(Kind::Level, &level)),
        Ok(level.clone())
    );
    for (path, state) in level.nodes {
        assert!(!path.starts_with('/') && !path.starts_with("../"));
        let LevelState::Script(pieces) = state else {
            continue;
        };
        assert!(!pieces.iter().any(could_be_an_object));
    }
}

/// An accepted slot can be stored again, names no node but those under its root, and has no object.
pub fn slot(bytes: &[u8]) {
    let kind = Kind::LightfootSaves;
    let Ok(slot) = decode::<Slot>(kind, bytes) else {
        return;
    };
    assert_eq!(decode(kind, &encode(kind, &slot)), Ok(slot.clone()));
    let added = slot.added.iter().map(|it| &it.address);
    let mut steps = added.chain(&slot.freed).flat_map(|it| it.split('/'));
    assert!(!steps.any(|it| matches!(it, "" | "." | "..")));
    let exports = slot.added.iter().flat_map(|it| &it.exports);
    assert!(!exports.flat_map(|it| &it.value).any(could_be_an_object));
    level(&encode(Kind::Level, &slot.level));
}

/// An accepted bake of links can be stored again, and then stays as it is.
pub fn links(bytes: &[u8]) {
    if let Ok(stored) = Bake::decode(bytes).map(|it| it.encode()) {
        assert_eq!(Bake::decode(&stored).map(|it| it.encode()), Ok(stored));
    }
}

/// An accepted replay can be stored again, and plays just the ticks that it claims.
pub fn replay(bytes: &[u8]) {
    let Ok(replay) = Replay::decode(bytes) else {
        return;
    };
    assert_eq!(Replay::decode(&replay.encode()), Ok(replay.clone()));
    let ticks = replay.track.ticks();
    let mut playback = Playback::new(Arc::new(replay));
    let mut copy = TrackWriter::default();
    while let Some(frame) = playback.upcoming() {
        let abilities = playback.upcoming_abilities();
        let abilities: Vec<_> = abilities.map(|(name, it)| (name.into(), it)).collect();
        let pushed = copy.push_with(frame, &abilities, playback.upcoming_turn());
        assert_eq!(pushed, Ok(()));
        let exact = Metres::new(0.0).unwrap();
        assert_eq!(playback.advance(frame.position, exact), None);
    }
    assert_eq!(playback.ticks(), ticks);
}

/// A level with nothing in it.
pub struct Void;

impl World for Void {}

impl Backend for Void {
    fn cast(&mut self, _from: Vec3, _motion: Vec3) -> Cast {
        Cast::Clear
    }

    fn overlap(&mut self, _at: Vec3) -> Contacts {
        Contacts::new()
    }

    fn ray(&mut self, _from: Vec3, _to: Vec3) -> Option<Contact> {
        None
    }

    fn hull(&mut self) -> Hull {
        Hull::default()
    }
}
