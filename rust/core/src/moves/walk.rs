//! Walking or crawling straight to a spot, and dropping off any edge on the way.

use super::steering::{self, Memory, Steer};
use crate::movement::bridge::Command;
use crate::rollout::{Gait, Level, Reading, Spot, Support, across};

/// A walk that stops has arrived within this many metres.
const NEAR: f32 = 0.12;

#[derive(Debug, Clone)]
pub(crate) struct Walk {
    pub to: Spot,
    pub gait: Gait,
    /// It brakes at the end, as before an edge.
    pub stops: bool,
}

impl Steer for Walk {
    fn command(&self, level: &Level, now: &Reading, _memory: &mut Memory) -> Command {
        let offset = steering::offset(level, now, self.to);
        let wanted = match self.stops || now.support.is_none() {
            true => steering::to_stop_at(&level.profile, offset, self.gait),
            false => across(offset).normalize_or_zero(),
        };
        steering::push(&level.profile, now, wanted, self.gait)
    }

    fn is_over(&self, level: &Level, now: &Reading, memory: &mut Memory) -> bool {
        let distance = across(steering::offset(level, now, self.to)).length();
        let stride = across(now.velocity).length() * level.profile.delta;
        let near = if self.stops {
            NEAR
        } else {
            stride.max(NEAR / 2.0)
        };
        match now.support {
            None => false,
            Some(Support::Ground) => distance < near || memory.is_stuck(distance, &level.profile),
            Some(_) => true,
        }
    }
}
