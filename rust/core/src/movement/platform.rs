//! Riding moving ground.
//!
//! The mover follows the change in the platform's pose, not its velocity, which would lag at a
//! reversal and spiral outwards on a turntable.

use glam::{Quat, Vec3};

use super::impulse::SPEED_LIMIT;
use super::state::{Anchor, Ground};
use super::world::{BodyId, GroundRules, OnLeave, World};

/// How the ground moved the point underfoot since the last tick.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ride {
    pub body: Option<BodyId>,
    pub shift: Vec3,
    /// In radians about `up`.
    pub yaw: f32,
}

impl Ride {
    /// The velocity that a mover takes along when it leaves.
    pub fn kept_velocity(&self, rules: &GroundRules, delta: f64) -> Vec3 {
        let velocity = (self.shift / delta as f32).clamp_length_max(SPEED_LIMIT);
        match rules.on_leave {
            OnLeave::KeepAll => velocity,
            OnLeave::KeepUnlessDownward => velocity - rules.up * velocity.dot(rules.up).min(0.0),
            OnLeave::KeepNothing => Vec3::ZERO,
        }
    }
}

/// Reads the ride, and brings the anchor up to date.
pub(super) fn ride(
    ground: &mut Ground,
    position: Vec3,
    rules: &GroundRules,
    delta: f64,
    world: &mut impl World,
) -> Ride {
    let Some(anchor) = ground.anchor.take() else {
        return Ride::default();
    };
    let Some(platform) = world.platform(anchor.body) else {
        return Ride::default();
    };
    let (before, now) = (anchor.pose, platform.pose);
    if now == before && platform.belt_velocity == Vec3::ZERO && platform.belt_spin == Vec3::ZERO {
        ground.anchor = Some(anchor);
        return Ride::default();
    }
    let belt_turn = Quat::from_scaled_axis(platform.belt_spin * delta as f32);
    let turn = (belt_turn * now.rotation * before.rotation.inverse()).normalize();
    // The feet ride, not the origin, so that a tilting deck does not swing the mover about.
    let arm = position + rules.up * ground.support.height - before.origin;
    let shift = (now.origin - before.origin) + (turn * arm - arm);
    let shift = rules.unlocked(shift + platform.belt_velocity * delta as f32);
    if !shift.is_finite()
        || !anchor.confirmed && !is_underfoot(&anchor, position, shift, rules, world)
    {
        return Ride::default();
    }
    ground.anchor = Some(Anchor {
        pose: now,
        confirmed: true,
        ..anchor
    });
    let yaw = 2.0 * (turn.xyz().dot(rules.up) / turn.w).atan();
    Ride {
        body: Some(anchor.body),
        shift,
        yaw: if yaw.is_finite() { yaw } else { 0.0 },
    }
}

fn is_underfoot(
    anchor: &Anchor,
    position: Vec3,
    shift: Vec3,
    rules: &GroundRules,
    world: &mut impl World,
) -> bool {
    let reach = shift.length() + 0.05;
    let below = world.sweep(position, -rules.up * reach);
    below.hits.iter().any(|hit| hit.body == Some(anchor.body))
}

/// The anchor for standing on `body`.
pub(super) fn anchor_on(body: Option<BodyId>, world: &mut impl World) -> Option<Anchor> {
    let body = body?;
    Some(Anchor {
        body,
        pose: world.platform(body)?.pose,
        confirmed: true,
    })
}
