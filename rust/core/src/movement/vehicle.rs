//! Flying inside a vehicle, which moves on and does not carry the mover.

use glam::Vec3;

use super::platform::Ride;
use crate::collision::{BodyId, Contact};

/// A body whose velocity differs from the vehicle's by less than this share is a part of it.
const SAME_VEHICLE: f32 = 0.25;

/// The moving body that a mover in the air has come from.
#[derive(Debug, Clone, Copy)]
pub(super) struct Vehicle {
    pub body: BodyId,
    pub velocity: Vec3,
    /// How far it has moved in this step without the mover.
    pub lead: Vec3,
}

impl Vehicle {
    /// For a mover that has been `carried` for a part of the `ride`.
    pub fn of(ride: Ride, carried: Vec3, delta: f32) -> Option<Self> {
        ride.body.map(|body| Self {
            body,
            velocity: ride.shift / delta,
            lead: ride.shift - carried,
        })
    }

    /// Whether one of its walls may have got so far through a collider of this `radius` that the
    /// collider would be pushed out on the wrong side.
    pub fn outruns(&self, radius: impl FnOnce() -> f32) -> bool {
        self.lead != Vec3::ZERO && self.lead.length() > radius() / 2.0
    }

    pub fn has(&self, contact: &Contact) -> bool {
        contact.body == self.body || moves_with(contact, self.velocity)
    }
}

/// Whether what was touched is a part of a vehicle that has this `velocity`.
pub fn moves_with(contact: &Contact, velocity: Vec3) -> bool {
    contact.velocity.distance(velocity) < velocity.length() * SAME_VEHICLE
}
