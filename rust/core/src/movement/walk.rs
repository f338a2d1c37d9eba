//! Steering across the ground, in closed form.

use glam::Vec3;

use super::state::State;
use super::{Input, WalkTuning};
use crate::bounded::Bounded;

/// Advances the walking velocity, and returns how far it and the momentum move the mover.
pub(super) fn steer(state: &mut State, tuning: &WalkTuning, input: &Input, delta: f64) -> Vec3 {
    let gait = if state.stance.is_crouched() {
        tuning.crouch_speed_scale.0
    } else if input.sprint {
        tuning.sprint_speed_scale.0
    } else {
        1.0
    };
    let full_speed = (tuning.speed.0 * tuning.speed_scale.0 * gait) as f32;
    let full_speed = full_speed.min(super::impulse::SPEED_LIMIT);
    let mut target = input.direction * full_speed;
    if let Some(flight) = state.flight() {
        target = flight
            .takeoff_walk
            .lerp(target, tuning.air_control.as_f32());
    }

    let slowing =
        target == Vec3::ZERO || state.walk.length_squared() > target.length_squared() * 1.0001;
    let ramp_time = if slowing {
        tuning.braking_time
    } else {
        tuning.acceleration_time
    }
    .as_f32();
    // Braking keeps its strength when mud or a crouch takes the full speed away.
    let span = if slowing {
        full_speed.max(tuning.speed.as_f32())
    } else {
        full_speed
    };
    let gap = state.walk.distance(target);
    let time_to_target = if span > 0.0 {
        gap / span * ramp_time
    } else {
        0.0
    };

    let locked = state.control_lock.min(delta) as f32;
    let free = delta as f32 - locked;
    let before = state.walk;
    let ramping = time_to_target.min(free);
    if free > 0.0 {
        state.walk = if ramping < time_to_target {
            before.lerp(target, ramping / time_to_target)
        } else {
            target
        };
    }
    before * locked
        + before.midpoint(state.walk) * ramping
        + state.walk * (free - ramping)
        + state.momentum * delta as f32
}
