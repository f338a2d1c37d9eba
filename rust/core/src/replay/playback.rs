//! Feeding a replay to a mover, and noticing where it leaves the recorded path.

use std::sync::Arc;

use glam::Vec3;

use super::changes::{ChangeReader, Turn};
use super::recording::Replay;
use super::track::{Cursor, Frame};
use crate::bounded::{Bounded, Metres};
use crate::movement::AbilityInput;

/// The first tick, counted from 1, that ended too far from its checkpoint.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Divergence {
    pub tick: u32,
    pub distance: f32,
}

#[derive(Debug, Clone)]
pub struct Playback {
    replay: Arc<Replay>,
    abilities: Vec<String>,
    cursor: Cursor,
    upcoming: Option<Frame>,
    changes: ChangeReader,
    ticks: u32,
    has_diverged: bool,
}

impl Playback {
    pub fn new(replay: Arc<Replay>) -> Self {
        let mut cursor = Cursor::default();
        Self {
            upcoming: cursor.advance(&replay.track),
            changes: ChangeReader::new(&replay.track.changes),
            abilities: replay.ability_names(),
            replay,
            cursor,
            ticks: 0,
            has_diverged: false,
        }
    }

    /// The mover's snapshot, to restore before the first tick.
    pub fn snapshot(&self) -> &[u8] {
        &self.replay.snapshot
    }

    /// The tick to play next. `None` once all are played.
    pub fn upcoming(&self) -> Option<Frame> {
        self.upcoming
    }

    /// The next tick's input for each ability that has any in the whole replay.
    pub fn upcoming_abilities(&self) -> impl Iterator<Item = (&str, AbilityInput)> {
        let names = self.abilities.iter();
        names
            .map(String::as_str)
            .zip(self.changes.inputs.iter().copied())
    }

    /// What a script turned before the next tick.
    pub fn upcoming_turn(&self) -> Turn {
        self.changes.turn
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Moves on from a tick that ended at `position`. Only the first divergence is returned.
    pub fn advance(&mut self, position: Vec3, tolerance: Metres) -> Option<Divergence> {
        let distance = self.upcoming?.position.distance(position);
        self.upcoming = self.cursor.advance(&self.replay.track);
        self.ticks += 1;
        self.changes.read(&self.replay.track.changes, self.ticks);
        if self.has_diverged || distance <= tolerance.as_f32() {
            return None;
        }
        self.has_diverged = true;
        Some(Divergence {
            tick: self.ticks,
            distance,
        })
    }
}
