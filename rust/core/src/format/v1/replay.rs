//! A replay, and the packing of its ticks.
//!
//! A tick is a byte of flags, then the direction and the position, each as three little-endian
//! `f32` and only if it differs from the tick before. Both start at zero.

use serde::{Deserialize, Serialize};

const JUMP_HELD: u8 = 1;
const JUMP_PRESSED: u8 = 2;
const CROUCH: u8 = 4;
const SPRINT: u8 = 8;
const NEW_DIRECTION: u8 = 16;
const NEW_POSITION: u8 = 32;
const UNUSED_FLAGS: u8 = 64 | 128;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub tick_rate: u32,
    /// How many steps the mover had made before the recording began.
    pub start_tick: u64,
    /// The mover's snapshot, in its own envelope.
    pub snapshot: Vec<u8>,
    pub tick_count: u32,
    pub packed_ticks: Vec<u8>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tick {
    /// Where to walk, in world space.
    pub direction: [f32; 3],
    pub jump_held: bool,
    pub jump_pressed: bool,
    pub crouch: bool,
    pub sprint: bool,
    /// The global position at which the tick ended.
    pub position: [f32; 3],
}

impl Tick {
    pub fn pack(&self, previous: &Self, packed: &mut Vec<u8>) {
        let flags_at = packed.len();
        packed.push(
            (u8::from(self.jump_held) * JUMP_HELD)
                | (u8::from(self.jump_pressed) * JUMP_PRESSED)
                | (u8::from(self.crouch) * CROUCH)
                | (u8::from(self.sprint) * SPRINT),
        );
        // Compared as bytes, since −0 equals 0 and yet may lead to other bits.
        let bytes = |vector: [f32; 3]| vector.map(f32::to_le_bytes);
        for (flag, now, before) in [
            (NEW_DIRECTION, self.direction, previous.direction),
            (NEW_POSITION, self.position, previous.position),
        ] {
            if bytes(now) != bytes(before) {
                packed[flags_at] |= flag;
                packed.extend(bytes(now).as_flattened());
            }
        }
    }

    /// Takes a tick off the front of `packed`. `None` at the end, and at bytes that are no tick.
    pub fn unpack(previous: &Self, packed: &mut &[u8]) -> Option<Self> {
        let flags = *packed.split_off_first()?;
        let has = |flag| flags & flag != 0;
        if has(UNUSED_FLAGS) {
            return None;
        }
        let mut vector = |flag, unchanged| {
            if has(flag) {
                take_vector(packed)
            } else {
                Some(unchanged)
            }
        };
        Some(Self {
            direction: vector(NEW_DIRECTION, previous.direction)?,
            jump_held: has(JUMP_HELD),
            jump_pressed: has(JUMP_PRESSED),
            crouch: has(CROUCH),
            sprint: has(SPRINT),
            position: vector(NEW_POSITION, previous.position)?,
        })
    }
}

fn take_vector(bytes: &mut &[u8]) -> Option<[f32; 3]> {
    let mut number = || {
        let (first, rest) = bytes.split_first_chunk()?;
        *bytes = rest;
        Some(f32::from_le_bytes(*first))
    };
    Some([number()?, number()?, number()?])
}
