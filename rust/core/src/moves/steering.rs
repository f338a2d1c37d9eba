//! A player's hands: the stick and the buttons that get a mover somewhere.

use glam::Vec3;

use crate::bounded::Bounded;
use crate::movement::Input;
use crate::movement::bridge::Command;
use crate::rollout::{Gait, Level, Profile, Reading, Spot, Support, across};

/// It means to be over its target by this share of the flight.
const EARLINESS: f32 = 0.92;
/// How hard the stick works against a wrong speed. At 1 a nimble mover would shake.
const CORRECTION: f32 = 0.5;

/// What one move keeps from step to step.
#[derive(Debug, Clone, Default)]
pub(crate) struct Memory {
    /// The steps that it has made.
    pub ticks: u32,
    /// The steps that it had made when its last stage began.
    pub cue: Option<u32>,
    /// The way that it set out.
    pub bearing: Option<Vec3>,
    pub vias_passed: usize,
    pub has_flown: bool,
    pub first_support: Option<Support>,
    /// The least distance to its end so far, and the steps that it had made then.
    pub nearest: Option<(f32, u32)>,
}

pub(crate) trait Steer {
    /// For the next step.
    fn command(&self, level: &Level, now: &Reading, memory: &mut Memory) -> Command;

    /// After each step. A move that gets nowhere is over too.
    fn is_over(&self, level: &Level, now: &Reading, memory: &mut Memory) -> bool;
}

impl Memory {
    /// Whether the `distance` that is left has stopped shrinking.
    pub fn is_stuck(&mut self, distance: f32, profile: &Profile) -> bool {
        const PATIENCE: f32 = 0.1;
        let progress = profile.stride(Gait::Sneak) / 10.0;
        if self
            .nearest
            .is_none_or(|(least, _)| distance < least - progress)
        {
            self.nearest = Some((distance, self.ticks));
        }
        let since = self.ticks - self.nearest.map_or(0, |it| it.1);
        since > profile.ticks(PATIENCE) + profile.turnaround()
    }
}

/// `wanted` is a share of the top speed.
pub(crate) fn push(profile: &Profile, now: &Reading, wanted: Vec3, gait: Gait) -> Command {
    let input = Input {
        direction: profile.stick(wanted, now.velocity, gait),
        crouch: gait == Gait::Sneak && profile.may.crouch,
        sprint: gait == Gait::Sprint,
        ..Input::default()
    };
    Command {
        input,
        ..Command::default()
    }
}

/// From the feet to `spot`, once each has been carried through the next step.
pub(crate) fn offset(level: &Level, now: &Reading, spot: Spot) -> Vec3 {
    level.locate(spot, now.tick + 1) - level.locate(now.spot, now.tick + 1)
}

/// The stick that stops it `offset` from where it is.
pub(crate) fn to_stop_at(profile: &Profile, offset: Vec3, gait: Gait) -> Vec3 {
    let seconds = profile.delta + profile.tuning.walk.braking_time.as_f32();
    across(offset) / (profile.top_speed(gait) * seconds)
}

/// The stick that brings it down at `offset`, or as near as it can.
pub(crate) fn to_land_at(profile: &Profile, now: &Reading, offset: Vec3, gait: Gait) -> Vec3 {
    let arc = profile.arc_to(offset.y, now.velocity.y, 0);
    if !arc.is_high_enough {
        return to_stop_at(profile, offset, gait);
    }
    let needed = across(offset) / (arc.seconds * EARLINESS).max(3.0 * profile.delta);
    let error = needed - across(now.velocity);
    (needed - across(now.momentum) + error * CORRECTION) / profile.top_speed(gait)
}
