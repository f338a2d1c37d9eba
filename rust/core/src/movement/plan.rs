//! What abilities and zones ask of one tick.

use glam::Vec3;

use super::limits::SPEED_LIMIT;
use super::tuning::{Gravity, JumpTuning, Speed, Tuning};
use crate::bounded::Bounded;
use crate::collision::BodyId;

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub gravity_scale: f32,
    pub speed_scale: f32,
    pub max_fall_speed: f32,
    /// A speed that carries the mover, and never becomes its velocity.
    pub drift: Vec3,
    pub(super) walk_speed: Option<f32>,
    pub(super) rates: Option<Rates>,
    /// The push and the drag in the air, if it keeps its momentum there. `rates` come first.
    pub(super) inertia: Option<Rates>,
    pub(super) drive: Option<Drive>,
    pub(super) hold: Option<BodyId>,
    pub(super) heading: Option<Vec3>,
}

/// In metres a second squared. Infinity is at once.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rates {
    pub acceleration: f32,
    pub braking: f32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Drive {
    pub velocity: Vec3,
    /// The velocity that it leaves the mover with. `None` after a launch, which has set its own.
    pub exit: Option<Vec3>,
}

impl Plan {
    /// The plan that changes nothing.
    pub(super) fn new(tuning: &Tuning) -> Self {
        Self {
            gravity_scale: 1.0,
            speed_scale: 1.0,
            max_fall_speed: tuning.jump.max_fall_speed.as_f32(),
            drift: Vec3::ZERO,
            walk_speed: None,
            rates: None,
            inertia: None,
            drive: None,
            hold: None,
            heading: None,
        }
    }

    /// The tuning that this tick's flight follows.
    pub(super) fn flight(&self, mut jump: JumpTuning) -> JumpTuning {
        let gravity = jump.gravity.0 * f64::from(within_limit(self.gravity_scale));
        jump.gravity = Gravity(gravity.clamp(Gravity::MIN, Gravity::MAX));
        // The tuning's own value is the more precise.
        if self.max_fall_speed != jump.max_fall_speed.as_f32() {
            jump.max_fall_speed = Speed(within_limit(self.max_fall_speed).into());
        }
        jump
    }

    /// A mover that holds on to something is not blown off it.
    pub(super) fn felt_drift(&self) -> Vec3 {
        match self.hold {
            Some(_) => Vec3::ZERO,
            None => sane_velocity(self.drift),
        }
    }
}

/// `value` within 0 and the speed limit. NaN is 0.
pub(super) fn within_limit(value: f32) -> f32 {
    if value > 0.0 {
        value.min(SPEED_LIMIT)
    } else {
        0.0
    }
}

pub(super) fn sane_velocity(velocity: Vec3) -> Vec3 {
    if velocity.is_finite() {
        velocity.clamp(Vec3::splat(-SPEED_LIMIT), Vec3::splat(SPEED_LIMIT))
    } else {
        Vec3::ZERO
    }
}
