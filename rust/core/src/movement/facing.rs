//! Turning to face the input.

use std::f32::consts::PI;

use glam::{Mat3, Vec3};

use super::input::Input;
use super::state::{Cause, State};
use super::tuning::TurnTuning;
use crate::time::within;

impl TurnTuning {
    /// The way that a node faces, given its −Z.
    pub(super) fn front(&self, negative_z: Vec3) -> Vec3 {
        if self.faces_positive_z {
            -negative_z
        } else {
            negative_z
        }
    }
}

/// The direction to turn towards on this tick. `state` is as the tick's jump left it.
pub(super) fn heading(
    state: &State,
    tuning: &TurnTuning,
    input: &Input,
    began_grounded: bool,
) -> Option<Vec3> {
    let turning_after_air_jump = state.flight().is_some_and(|flight| {
        flight.cause == Cause::AirJump && within(flight.clock, tuning.half_turn_time.0)
    });
    let may_turn = began_grounded || tuning.in_air || turning_after_air_jump;
    let turns = tuning.to_movement && may_turn && state.control_lock == 0.0;
    input.direction.try_normalize().filter(|_| turns)
}

/// `basis` turned about `up` so that its front nears `heading`, or `None` if it is there already.
pub fn turn_towards(
    basis: Mat3,
    heading: Vec3,
    up: Vec3,
    tuning: &TurnTuning,
    delta: f64,
) -> Option<Mat3> {
    let forward = tuning.front(-basis.z_axis);
    let forward = forward.reject_from_normalized(up).try_normalize()?;
    let (sine, cosine) = (forward.cross(heading).dot(up), forward.dot(heading));
    if sine.abs() <= 1e-4 * cosine {
        return None;
    }
    let time = tuning.half_turn_time.0;
    let limit = if time > 0.0 {
        PI * (delta / time) as f32
    } else {
        PI
    };
    Some(turned(basis, up, sine.atan2(cosine).clamp(-limit, limit)))
}

/// `basis` turned by `angle` about `up`, with no rounding left to build up as scale or shear.
pub fn turned(basis: Mat3, up: Vec3, angle: f32) -> Mat3 {
    let rotated = Mat3::from_axis_angle(up, angle) * basis;
    let y = rotated.y_axis.normalize_or_zero();
    let z = rotated.z_axis.reject_from_normalized(y).normalize_or_zero();
    let x = y.cross(z) * basis.determinant().signum();
    let scale = |axis: Vec3| (axis.length() * 1e4).round() / 1e4;
    Mat3::from_cols(
        x * scale(basis.x_axis),
        y * scale(basis.y_axis),
        z * scale(basis.z_axis),
    )
}
