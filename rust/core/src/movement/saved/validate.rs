//! The values that play can give a mover. A stored one with any other is refused.

use glam::{Mat3, Vec3};

use super::mover::SavedMover;
use crate::format::{Refusal, require};
use crate::movement::limits::SPEED_LIMIT;
use crate::movement::platform::{Anchor, History};
use crate::movement::state::{Flight, Footing, Ground, Press};

/// Far beyond any level, and far below where sums of such numbers overflow.
const LARGEST: f32 = 1e9;

pub(super) fn validate(saved: &SavedMover) -> Result<(), Refusal> {
    require(
        is_sane(saved.origin) && is_sane(saved.global_origin),
        "position",
    )?;
    require(
        is_basis(saved.basis) && saved.facing.is_none_or(is_basis),
        "rotation",
    )?;
    require(is_sane(saved.controls.stick.extend(0.0)), "input")?;
    require(!saved.platform.contains('\0'), "platform path")?;
    require(
        saved.navigator.as_ref().is_none_or(|it| it.is_sound()),
        "navigator",
    )?;
    let state = &saved.state;
    require(state.up.is_normalized(), "up direction")?;
    require(
        is_velocity(state.walk) && is_velocity(state.momentum),
        "velocity",
    )?;
    require(is_timer(state.control_lock), "control lock")?;
    require(
        state.stance.scale() > 0.0 && state.stance.scale() <= 1.0,
        "stance",
    )?;
    if let Some(Press::Buffered { age } | Press::Deferred { age }) = state.press {
        require(is_timer(age), "jump buffer")?;
    }
    require(state.traces.wall_normal.length() < 1.1, "wall")?;
    let aloft = match (state.traces.grip, state.vehicle) {
        (None, None) => true,
        (Some(anchor), None) | (None, Some(anchor)) => {
            is_anchor(anchor) && state.flight().is_some()
        }
        (Some(_), Some(_)) => false,
    };
    require(aloft, "platform")?;
    match &state.footing {
        Footing::Placed => Ok(()),
        Footing::Grounded(ground) => validate_ground(ground),
        Footing::Airborne(flight) => validate_flight(flight),
    }
}

fn validate_ground(ground: &Ground) -> Result<(), Refusal> {
    let support = ground.support;
    require(
        support.normal.length() < 1.1 && support.height.abs() < LARGEST,
        "ground",
    )?;
    require(is_timer(ground.wait), "landing wait")?;
    require(ground.anchor.is_none_or(is_anchor), "platform")
}

fn is_anchor(Anchor { pose, history, .. }: Anchor) -> bool {
    let is_history =
        |it: History| it.velocities.into_iter().all(is_velocity) && is_timer(it.delta.into());
    is_sane(pose.origin) && pose.rotation.is_normalized() && history.is_none_or(is_history)
}

fn validate_flight(flight: &Flight) -> Result<(), Refusal> {
    let is_speed = |speed: f64| speed.abs() < LARGEST.into();
    let cut_is_sane = flight
        .cut
        .is_none_or(|cut| is_speed(cut.takeoff_speed) && is_speed(cut.boost));
    require(
        is_speed(flight.rise) && is_velocity(flight.takeoff_walk) && cut_is_sane,
        "velocity",
    )?;
    require(is_timer(flight.clock), "jump timer")
}

pub fn is_sane(vector: Vec3) -> bool {
    vector.abs().cmplt(Vec3::splat(LARGEST)).all()
}

fn is_velocity(velocity: Vec3) -> bool {
    velocity.length() < SPEED_LIMIT * 100.0
}

pub fn is_basis(basis: Mat3) -> bool {
    [basis.x_axis, basis.y_axis, basis.z_axis]
        .into_iter()
        .all(is_sane)
        && basis.determinant().abs() > 1e-18
}

pub(super) fn is_timer(seconds: f64) -> bool {
    (0.0..LARGEST.into()).contains(&seconds)
}
