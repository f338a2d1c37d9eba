//! Steering across the ground, in closed form.

use glam::Vec3;

use super::inertia;
use super::input::Input;
use super::plan::{Plan, Rates, within_limit};
use super::state::State;
use super::tuning::WalkTuning;
use crate::bounded::Bounded;

/// The mover's own speed at a full stick, in its present gait.
pub(crate) fn own_speed(state: &State, tuning: &WalkTuning, input: &Input) -> f32 {
    let gait = if state.stance.is_crouched() {
        tuning.crouch_speed_scale.0
    } else if input.sprint {
        tuning.sprint_speed_scale.0
    } else {
        1.0
    };
    within_limit((tuning.speed.0 * tuning.speed_scale.0 * gait) as f32)
}

pub(super) fn full_speed(state: &State, tuning: &WalkTuning, plan: &Plan, input: &Input) -> f32 {
    let speed = (plan.walk_speed).unwrap_or_else(|| own_speed(state, tuning, input));
    within_limit(speed * plan.speed_scale)
}

/// The mover's own ramps and air control, as a plan would state them.
pub(super) fn own_rates(state: &State, tuning: &WalkTuning, full_speed: f32) -> Rates {
    let control = state.flight().map_or(1.0, |_| tuning.air_control.as_f32());
    let rate = |slowing| {
        let (span, time) = ramp(tuning, full_speed, slowing);
        (span * control / time).max(0.0)
    };
    Rates {
        acceleration: rate(false),
        braking: rate(true),
    }
}

/// A change of speed, and the seconds that it takes.
fn ramp(tuning: &WalkTuning, full_speed: f32, slowing: bool) -> (f32, f32) {
    if slowing {
        // Braking keeps its strength when mud or a crouch takes the full speed away.
        let span = full_speed.max(tuning.speed.as_f32());
        (span, tuning.braking_time.as_f32())
    } else {
        (full_speed, tuning.acceleration_time.as_f32())
    }
}

/// Advances the walking velocity, and returns how far it and the momentum move the mover.
pub(super) fn steer(
    state: &mut State,
    tuning: &WalkTuning,
    plan: &Plan,
    input: &Input,
    delta: f64,
) -> Vec3 {
    let full_speed = full_speed(state, tuning, plan, input);
    if let (Some(rates), None, Some(_)) = (plan.inertia, plan.rates, state.flight()) {
        return steer_with_inertia(state, input, full_speed, rates, delta);
    }
    let mut target = input.direction * full_speed;
    if plan.rates.is_some() {
        // A plan's rates take the place of air control, and work on all of the velocity.
        state.walk += std::mem::take(&mut state.momentum);
    } else if let Some(flight) = state.flight() {
        target = flight
            .takeoff_walk
            .lerp(target, tuning.air_control.as_f32());
    }

    let slowing =
        target == Vec3::ZERO || state.walk.length_squared() > target.length_squared() * 1.0001;
    let gap = state.walk.distance(target);
    let time_to_target = match (plan.rates, ramp(tuning, full_speed, slowing)) {
        (Some(rates), _) if slowing => (gap / rates.braking).max(0.0),
        (Some(rates), _) => (gap / rates.acceleration).max(0.0),
        (None, (span, time)) if span > 0.0 => gap / span * time,
        (None, _) => 0.0,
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
    let walk = state.walk;
    if let Some(flight) = state.flight_mut().filter(|_| plan.rates.is_some()) {
        flight.takeoff_walk = walk;
    }
    before * locked
        + before.midpoint(state.walk) * ramping
        + state.walk * (free - ramping)
        + state.momentum * delta as f32
}

fn steer_with_inertia(
    state: &mut State,
    input: &Input,
    full_speed: f32,
    rates: Rates,
    delta: f64,
) -> Vec3 {
    let (before, locked) = (state.walk + state.momentum, state.control_lock.min(delta));
    let free = (delta - locked) as f32;
    let (after, way) = inertia::steer(before, input.direction, full_speed, rates, free);
    if after != before {
        // What is left of a platform's speed stays apart, so that it does not skid on landing there.
        let (heading, speed) = state.momentum.normalize_and_length();
        state.momentum = heading * after.dot(heading).min(speed).max(0.0);
        state.walk = after - state.momentum;
    }
    let walk = state.walk;
    if let Some(flight) = state.flight_mut() {
        flight.takeoff_walk = walk;
    }
    before * locked as f32 + way
}
