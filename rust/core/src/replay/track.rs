//! The ticks of a replay, packed. They stay packed in memory, so a replay takes no more room there
//! than its file.
//!
//! A tick is a byte of flags, then the direction and the position, each as three little-endian
//! `f32` and only if it differs from the tick before. Both start at zero.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::movement::Input;
use crate::movement::bridge::is_sane;
use crate::snapshot::{Refusal, require};

/// Over 11 hours at 60 Hz. This many ticks of the largest size fit the limit on a replay's bytes.
pub const MAX_TICKS: u32 = 2_500_000;

const JUMP_HELD: u8 = 1;
const JUMP_PRESSED: u8 = 2;
const CROUCH: u8 = 4;
const SPRINT: u8 = 8;
const NEW_DIRECTION: u8 = 16;
const NEW_POSITION: u8 = 32;
const UNUSED_FLAGS: u8 = 64 | 128;

/// One tick: what the player did, and the global position that it led to.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Frame {
    pub input: Input,
    pub position: Vec3,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Track {
    ticks: u32,
    packed: Vec<u8>,
}

impl Track {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || cursor.advance(self))
    }

    pub(super) fn validate(&self) -> Result<(), Refusal> {
        require(self.ticks <= MAX_TICKS, "number of ticks")?;
        let misfit = Refusal::Damaged("its ticks do not fit the format");
        let mut cursor = Cursor::default();
        for _ in 0..self.ticks {
            let frame = cursor.advance(self).ok_or(misfit.clone())?;
            require(is_sane(frame.input.direction), "input")?;
            require(is_sane(frame.position), "checkpoint")?;
        }
        if cursor.offset == self.packed.len() {
            Ok(())
        } else {
            Err(misfit)
        }
    }
}

/// A place in a track.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cursor {
    offset: usize,
    last: Frame,
}

impl Cursor {
    /// `None` at the end, and at bytes that are no tick.
    pub fn advance(&mut self, track: &Track) -> Option<Frame> {
        let (&flags, mut rest) = track.packed.get(self.offset..)?.split_first()?;
        let has = |flag| flags & flag != 0;
        if has(UNUSED_FLAGS) {
            return None;
        }
        let mut vector = |flag, unchanged| {
            if has(flag) {
                take_vector(&mut rest)
            } else {
                Some(unchanged)
            }
        };
        self.last = Frame {
            input: Input {
                direction: vector(NEW_DIRECTION, self.last.input.direction)?,
                jump_held: has(JUMP_HELD),
                jump_pressed: has(JUMP_PRESSED),
                crouch: has(CROUCH),
                sprint: has(SPRINT),
            },
            position: vector(NEW_POSITION, self.last.position)?,
        };
        self.offset = track.packed.len() - rest.len();
        Some(self.last)
    }
}

fn take_vector(bytes: &mut &[u8]) -> Option<Vec3> {
    let mut number = || {
        let (first, rest) = bytes.split_first_chunk()?;
        *bytes = rest;
        Some(f32::from_le_bytes(*first))
    };
    Some(Vec3::new(number()?, number()?, number()?))
}

/// Why a tick was not added to a track.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unrecordable {
    #[error("a replay holds at most {MAX_TICKS} ticks; call record() again to begin another")]
    Full,
    #[error(
        "the mover's position or input is NaN or out of range; check the scripts that set them"
    )]
    BadValue,
}

/// Builds a track that will always pass validation.
#[derive(Debug, Default)]
pub struct TrackWriter {
    track: Track,
    last: Frame,
}

impl TrackWriter {
    pub fn ticks(&self) -> u32 {
        self.track.ticks
    }

    pub fn push(&mut self, frame: Frame) -> Result<(), Unrecordable> {
        let Frame { input, position } = frame;
        if self.track.ticks == MAX_TICKS {
            return Err(Unrecordable::Full);
        }
        if !is_sane(input.direction) || !is_sane(position) {
            return Err(Unrecordable::BadValue);
        }
        let packed = &mut self.track.packed;
        let flags_at = packed.len();
        packed.push(
            (u8::from(input.jump_held) * JUMP_HELD)
                | (u8::from(input.jump_pressed) * JUMP_PRESSED)
                | (u8::from(input.crouch) * CROUCH)
                | (u8::from(input.sprint) * SPRINT),
        );
        // Compared as bytes, since −0 equals 0 and yet may lead to other bits.
        let bytes = |vector: Vec3| vector.to_array().map(f32::to_le_bytes);
        for (flag, now, before) in [
            (NEW_DIRECTION, input.direction, self.last.input.direction),
            (NEW_POSITION, position, self.last.position),
        ] {
            if bytes(now) != bytes(before) {
                packed[flags_at] |= flag;
                packed.extend(bytes(now).as_flattened());
            }
        }
        self.track.ticks += 1;
        self.last = frame;
        Ok(())
    }

    pub fn finish(self) -> Track {
        self.track
    }
}
