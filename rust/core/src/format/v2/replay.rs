//! A replay: the ticks of version 1, and beside them the changes that most ticks have none of.

use serde::{Deserialize, Serialize};

use crate::format::v1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The names of the abilities that had any input.
    pub abilities: Vec<String>,
    /// One [`TimedChange`] after another, in the order of their ticks.
    pub packed_changes: Vec<u8>,
    pub base: v1::Replay,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TimedChange {
    /// Ticks since the change before, or since the first tick.
    pub wait: u32,
    pub change: Change,
}

/// What happened just before a tick. An `ability` is an index into the replay's names.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// `held` lasts until the next change. `pressed` is for this tick alone.
    Button {
        ability: u8,
        held: bool,
        pressed: bool,
    },
    Aim {
        ability: u8,
        aim: [f32; 3],
    },
    /// A script gave the mover this local basis, column by column.
    MoverTurned([f32; 9]),
    /// Likewise for its `facing_node`.
    ModelTurned([f32; 9]),
}

impl TimedChange {
    /// Takes one off the front of `packed`. `None` at the end, and at bytes that are no change.
    pub fn unpack(packed: &mut &[u8]) -> Option<Self> {
        let (change, rest) = postcard::take_from_bytes(packed).ok()?;
        *packed = rest;
        Some(change)
    }
}
