//! What a mover can do, roughly. It only guides the search: the mover itself has the last word.

use glam::Vec3;

use crate::bounded::Bounded;
use crate::movement::{AirJumpMode, Tuning};

/// The stick of a mover that sneaks without crouching.
const TIPTOE: f32 = 0.4;
/// How far each ability with a button is taken to lengthen a jump, in metres.
const ABILITY_RANGE: f32 = 4.0;
/// Jumps are aimed with at most this many air jumps in mind, and at most this far.
const PLANNED_AIR_JUMPS: u8 = 4;
const LONGEST_AIM: f32 = 24.0;

#[derive(Debug, Clone)]
pub struct Profile {
    pub tuning: Tuning,
    /// The length of a tick.
    pub delta: f32,
    pub radius: f32,
    pub height: f32,
    /// 1 on each axis that it can move along, and 0 on a locked one.
    pub free_axes: Vec3,
    pub can_jump: bool,
    pub can_air_jump: bool,
    pub can_crouch: bool,
    pub can_sprint: bool,
    pub has_abilities: bool,
    /// The abilities whose button may move it.
    pub buttons: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Gait {
    Walk,
    Sneak,
    Sprint,
}

/// The rest of a flight to some height.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    /// Until it comes down to that height, or else until its highest point.
    pub seconds: f32,
    pub is_high_enough: bool,
}

impl Profile {
    /// At least one.
    pub(super) fn ticks(&self, seconds: f32) -> u32 {
        ((seconds / self.delta).round() as u32).max(1)
    }

    pub(super) fn fastest_gait(&self) -> Gait {
        match self.can_sprint && self.tuning.walk.sprint_speed_scale.get() > 1.0 {
            true => Gait::Sprint,
            false => Gait::Walk,
        }
    }

    /// At a full stick.
    pub(super) fn top_speed(&self, gait: Gait) -> f32 {
        let walk = &self.tuning.walk;
        let scale = match gait {
            Gait::Sneak if self.can_crouch => walk.crouch_speed_scale.as_f32(),
            Gait::Sprint => walk.sprint_speed_scale.as_f32(),
            _ => 1.0,
        };
        (walk.speed.as_f32() * walk.speed_scale.as_f32() * scale).max(0.01)
    }

    /// The most of the stick that `gait` uses.
    pub(super) fn pace(&self, gait: Gait) -> f32 {
        match gait == Gait::Sneak && !self.can_crouch {
            true => TIPTOE,
            false => 1.0,
        }
    }

    /// The stick from which it can stop within `distance`.
    pub(super) fn pace_to_stop_in(&self, distance: f32, gait: Gait) -> f32 {
        let braking_distance = self.top_speed(gait) * self.tuning.walk.braking_time.as_f32() / 2.0;
        let least = 2.0 * self.tuning.stick.dead_zone.as_f32();
        (distance / braking_distance).sqrt().max(least).min(1.0)
    }

    /// The ticks that it may take to turn round, during which standing still means nothing.
    pub(super) fn turnaround(&self) -> u32 {
        let walk = &self.tuning.walk;
        self.ticks(walk.acceleration_time.as_f32() + walk.braking_time.as_f32())
    }

    /// The distance in which it gets to its top speed.
    pub(super) fn run_up(&self, gait: Gait) -> f32 {
        self.top_speed(gait) * self.tuning.walk.acceleration_time.as_f32() / 2.0
    }

    /// The ticks after walking off an edge in which a press is still a jump.
    pub(super) fn coyote_ticks(&self) -> u32 {
        match self.tuning.jump.coyote_time.as_f32() {
            0.0 => 0,
            seconds => 1 + (seconds / self.delta + 1e-3) as u32,
        }
    }

    pub(super) fn jump_speed(&self) -> f32 {
        match self.can_jump {
            true => self.tuning.jump.speed.as_f32(),
            false => 0.0,
        }
    }

    pub(super) fn gravity(&self) -> f32 {
        self.tuning.jump.gravity.as_f32()
    }

    /// Of those that the mover has `left`.
    pub(super) fn usable_air_jumps(&self, left: u8) -> u8 {
        match self.can_air_jump {
            true => left.min(PLANNED_AIR_JUMPS),
            false => 0,
        }
    }

    /// For a mover that rises at `rise`, and uses as few of its `air_jumps` as it needs.
    pub(super) fn arc_to(&self, mut height: f32, mut rise: f32, air_jumps: u8) -> Arc {
        let gravity = self.gravity();
        let pull = gravity * self.tuning.jump.fall_gravity_scale.as_f32();
        let mut seconds = 0.0;
        for _ in 0..=air_jumps {
            let (climb, sink) = (rise.max(0.0), (-rise).max(0.0));
            seconds += climb / gravity;
            height -= climb * climb / (2.0 * gravity);
            if height <= 0.0 {
                return Arc {
                    seconds: seconds + ((sink * sink - 2.0 * pull * height).sqrt() - sink) / pull,
                    is_high_enough: true,
                };
            }
            rise = self.tuning.air_jump.speed.as_f32();
        }
        Arc {
            seconds,
            is_high_enough: false,
        }
    }

    /// The highest floor that is worth aiming at, above a mover that rises at `rise`.
    pub(super) fn highest_aim(&self, rise: f32, air_jumps: u8) -> f32 {
        let height = |speed: f32| speed.max(0.0).powi(2) / (2.0 * self.gravity());
        let by_hanging = if self.has_abilities { self.height } else { 0.0 };
        let by_air_jumps = f32::from(air_jumps) * height(self.best_air_jump());
        height(rise) + by_air_jumps + by_hanging + self.radius + 0.2
    }

    /// The same for the farthest floor at `height`.
    pub(super) fn farthest_aim(&self, height: f32, rise: f32, air_jumps: u8) -> f32 {
        let air_jump = self.arc_to(0.0, self.best_air_jump(), 0).seconds;
        let seconds = self.arc_to(height, rise, 0).seconds
            + f32::from(air_jumps) * air_jump
            + self.tuning.jump.coyote_time.as_f32();
        let by_abilities = ABILITY_RANGE * self.buttons.len().min(2) as f32;
        let by_legs = self.top_speed(self.fastest_gait()) * seconds;
        (by_legs + by_abilities + 2.0 * self.radius + 0.7).min(LONGEST_AIM)
    }

    /// The upward speed after the earliest air jump, which may keep some of the first one's.
    fn best_air_jump(&self) -> f32 {
        let air = &self.tuning.air_jump;
        let kept = match air.mode {
            AirJumpMode::Set => 0.0,
            AirJumpMode::Add if air.timed => (1.0 - 2.0 * air.window_start.as_f32()).max(0.0),
            AirJumpMode::Add => 1.0,
        };
        air.speed.as_f32() + kept * self.jump_speed()
    }

    /// The nearest to the stick `wanted` that a player's controls can give.
    pub(super) fn stick(&self, wanted: Vec3, velocity: Vec3, gait: Gait) -> Vec3 {
        let wanted = (wanted * self.free_axes).clamp_length_max(self.pace(gait));
        let (direction, share) = wanted.normalize_and_length();
        let stick = &self.tuning.stick;
        if share == 0.0 || share < stick.dead_zone.as_f32() {
            Vec3::ZERO
        } else if stick.analog_speed {
            wanted
        } else if share > 0.99 || velocity.dot(direction) < share * self.top_speed(gait) {
            // With keys, a player goes slowly by tapping.
            direction
        } else {
            Vec3::ZERO
        }
    }
}
