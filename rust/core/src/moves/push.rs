//! Holding the stick for a while: along a ledge, up a ladder or through water.

use glam::Vec3;

use super::steering::{self, Memory, Steer};
use crate::movement::bridge::Command;
use crate::rollout::{Gait, Level, Reading};

#[derive(Debug, Clone)]
pub(crate) struct Push {
    pub stick: Vec3,
    /// A sneak lets go of a ledge, and dives.
    pub gait: Gait,
    /// After these it goes on until something holds the mover.
    pub ticks: u32,
}

impl Steer for Push {
    fn command(&self, level: &Level, now: &Reading, _memory: &mut Memory) -> Command {
        steering::push(&level.profile, now, self.stick, self.gait)
    }

    fn is_over(&self, _level: &Level, now: &Reading, memory: &mut Memory) -> bool {
        memory.ticks >= self.ticks && now.support.is_some()
    }
}
