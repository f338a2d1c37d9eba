//! Riding moving ground.
//!
//! The mover follows the change in the platform's pose, not its velocity, which would lag at a
//! reversal and spiral outwards on a turntable.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::limits::SPEED_LIMIT;
use crate::collision::{BodyId, GroundRules, OnLeave};

/// Ground that gains more speed than this in one step, and more distance, has been put elsewhere.
const JUMP_SPEED: f32 = 20.0;
const JUMP_DISTANCE: f32 = 0.25;

#[derive(Debug, Clone, Copy)]
pub struct Platform {
    /// In the space of `frame`.
    pub pose: Pose,
    /// The nearest node above both it and the mover. The scene tree moves both with that.
    pub frame: Affine3A,
    /// How its surface moves while it stands still, as a conveyor's does.
    pub belt_velocity: Vec3,
    pub belt_spin: Vec3,
    /// A rigid body, which its rider's own weight can set rolling.
    pub is_loose: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    pub origin: Vec3,
    pub rotation: Quat,
}

/// The body underfoot, and where it was on the last step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Anchor {
    /// An id means nothing in another process, so a snapshot names the body by path.
    pub body: BodyId,
    pub pose: Pose,
    /// `None` while it is at rest.
    pub history: Option<History>,
}

/// One step cannot tell a speed from a wrap, a reset or a change of the time scale. Three can.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct History {
    /// Of the point underfoot in the last two steps, the latest first.
    pub velocities: [Vec3; 2],
    /// The length of the last step.
    pub delta: f32,
}

/// How the ground moved the point underfoot since the last step.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ride {
    pub body: Option<BodyId>,
    pub shift: Vec3,
    /// In radians about `up`.
    pub yaw: f32,
    pub velocity: Vec3,
}

impl Pose {
    /// Leaves out any scale.
    pub fn of(transform: Affine3A) -> Self {
        let y = Vec3::from(transform.y_axis).normalize_or(Vec3::Y);
        let z = Vec3::from(transform.z_axis).reject_from_normalized(y);
        let z = z.normalize_or(y.any_orthonormal_vector());
        Self {
            origin: transform.translation.into(),
            rotation: Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z)).normalize(),
        }
    }
}

impl Ride {
    /// The velocity that a mover takes along when it leaves.
    pub fn kept_velocity(&self, rules: &GroundRules) -> Vec3 {
        let velocity = self.velocity.clamp_length_max(SPEED_LIMIT);
        match rules.on_leave {
            OnLeave::KeepAll => velocity,
            OnLeave::KeepUnlessDownward => velocity - rules.up * velocity.dot(rules.up).min(0.0),
            OnLeave::KeepNothing => Vec3::ZERO,
        }
    }
}

impl Anchor {
    /// For a mover that has come onto `body`, whose surface is said to move at `velocity`.
    pub fn on(body: BodyId, platform: Platform, velocity: Vec3, delta: f32) -> Self {
        let velocities = [velocity.clamp_length_max(SPEED_LIMIT), Vec3::ZERO];
        let is_moving = velocity != Vec3::ZERO && velocity.is_finite();
        Self {
            body,
            pose: platform.pose,
            history: is_moving.then_some(History { velocities, delta }),
        }
    }

    pub fn is_moving(&self) -> bool {
        self.history.is_some()
    }

    /// Reads how `platform` has moved the point at `feet`, and brings the anchor up to date.
    pub fn ride(
        &mut self,
        platform: &Platform,
        feet: Vec3,
        rules: &GroundRules,
        delta: f32,
    ) -> Ride {
        let before = std::mem::replace(&mut self.pose, platform.pose);
        let history = self.history.take().unwrap_or_default();
        let mut ride = belt(platform, feet, rules.up, delta);
        if before != platform.pose {
            let (shift, yaw, top_speed) = displacement(platform, before, feet, rules.up);
            let latest = history
                .speed_of(shift, delta)
                .clamp_length_max(top_speed / delta);
            let velocity = history.median_with(latest);
            if let Some(instead) = history.instead_of(shift, rules.up, delta) {
                ride.shift += instead;
            } else {
                (ride.shift, ride.yaw) = (ride.shift + shift, ride.yaw + yaw);
            }
            ride.velocity += velocity;
            let velocities = [latest.clamp_length_max(SPEED_LIMIT), history.velocities[0]];
            self.history = latest.is_finite().then_some(History { velocities, delta });
        }
        (ride.shift, ride.velocity) = (rules.unlocked(ride.shift), rules.unlocked(ride.velocity));
        let is_sane = ride.shift.is_finite() && ride.velocity.is_finite() && ride.yaw.is_finite();
        if !is_sane || ride.shift == Vec3::ZERO && ride.yaw == 0.0 {
            return Ride::default();
        }
        Ride {
            body: Some(self.body),
            ..ride
        }
    }
}

impl History {
    /// The engine moves some bodies a step late, so `shift` may have taken the last step's time.
    fn speed_of(&self, shift: Vec3, delta: f32) -> Vec3 {
        let (now, late) = (shift / delta, shift / self.delta);
        let last = self.velocities[0];
        if late.distance(last) < now.distance(last) {
            late
        } else {
            now
        }
    }

    /// The middle one by speed, so that no single reading becomes a speed.
    fn median_with(&self, latest: Vec3) -> Vec3 {
        let mut readings = [latest, self.velocities[0], self.velocities[1]];
        readings.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let agrees = (latest.length() - readings[1].length()).abs() <= readings[1].length() / 10.0;
        if agrees { latest } else { readings[1] }
    }

    /// What to move by if `shift` is a jump in the ground's pose.
    fn instead_of(&self, shift: Vec3, up: Vec3, delta: f32) -> Option<Vec3> {
        let expected = self.velocities[0] * delta;
        let excess = shift.length() - expected.length();
        if excess <= JUMP_DISTANCE.max(JUMP_SPEED * delta) {
            return None;
        }
        // A lift that went on while the mover skipped steps must not leave it behind.
        let went_on = shift.normalize().dot(expected.normalize_or_zero()) > 0.99;
        let rise = if went_on {
            shift - expected
        } else {
            Vec3::ZERO
        };
        let instead = self.median_with(shift / delta) * delta + rise.project_onto_normalized(up);
        // The ground may still be underfoot, and is not solid to what it carries.
        let too_low = (shift.dot(up).min(0.0) - instead.dot(up)).max(0.0);
        Some(instead + up * too_low)
    }
}

fn belt(platform: &Platform, feet: Vec3, up: Vec3, delta: f32) -> Ride {
    let mut shift = platform.belt_velocity * delta;
    if platform.belt_spin != Vec3::ZERO {
        let arm = feet - platform.frame.transform_point3(platform.pose.origin);
        shift += Quat::from_scaled_axis(platform.belt_spin * delta) * arm - arm;
    }
    Ride {
        body: None,
        shift,
        yaw: platform.belt_spin.dot(up) * delta,
        velocity: shift / delta,
    }
}

/// How the point at `feet` has moved and turned, and the most of that which may count as speed.
/// The feet ride, not the origin, so that a tilting deck does not swing the mover about.
fn displacement(platform: &Platform, before: Pose, feet: Vec3, up: Vec3) -> (Vec3, f32, f32) {
    let (frame, into_frame) = (platform.frame, platform.frame.inverse());
    let up = into_frame.transform_vector3(up).normalize_or_zero();
    let turn = (platform.pose.rotation * before.rotation.inverse()).normalize();
    let yaw = 2.0 * (turn.xyz().dot(up) / turn.w).atan();
    let arm = into_frame.transform_point3(feet) - before.origin;
    let travel = platform.pose.origin - before.origin;
    let (mut swing, mut most) = (turn * arm - arm, f32::MAX);
    if platform.is_loose {
        // A ball's top runs ahead of the ball, and following it would spin the ball faster still.
        swing = Quat::from_axis_angle(up, yaw) * arm - arm + swing.project_onto_normalized(up);
        most = frame.transform_vector3(travel).length();
    }
    let handedness = frame.matrix3.determinant().signum();
    (
        frame.transform_vector3(travel + swing),
        yaw * handedness,
        most,
    )
}
