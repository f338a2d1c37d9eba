//! Finding the ground under the collider, and judging whether it can be stood on.

use glam::Vec3;

use super::backend::{Backend, Contact};
use super::controller::Controller;
use super::sweep::Sweep;
use super::tolerances::SLACK;

/// What holds the mover up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Support {
    /// Of the face, or `up` where there is no face to follow.
    pub normal: Vec3,
    /// The surface's height above the mover's origin.
    pub height: f32,
    pub kind: Surface,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Surface {
    Level,
    Slope,
    /// The rim of a level face, with another tread a step below.
    StairEdge,
    /// The rim of a level face, with a longer drop beyond.
    Ledge,
    /// Steep faces that hold the mover between them.
    Wedge,
}

impl Support {
    /// The normal of the slope that it is on, if any.
    pub fn slope(self) -> Option<Vec3> {
        (self.kind == Surface::Slope).then_some(self.normal)
    }
}

impl Surface {
    /// Whether the mover's feet are at the height of a level face.
    pub fn is_flush(self) -> bool {
        matches!(self, Self::Level | Self::StairEdge | Self::Ledge)
    }
}

/// A place to stand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Foothold {
    pub position: Vec3,
    pub support: Support,
    pub contact: Contact,
    /// How far below `position` the collider would touch the edge that holds it.
    pub hover: f32,
}

/// Where a stride began, and how far up or down from there the next surface may be.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub start: Vec3,
    pub support: Support,
    /// The height of the surface that it began on.
    pub floor: f32,
    /// The most that a step may be above that, and a face.
    pub step: f32,
    pub climb: f32,
    pub drop: f32,
}

impl<B: Backend> Controller<'_, B> {
    /// The motion from `top` to the lowest place at which ground within reach could be touched. A
    /// round collider that stands flush with an edge touches it up to its radius lower.
    pub(super) fn probe_from(&mut self, top: Vec3, reach: &Reach) -> Vec3 {
        let below_start = reach.drop + self.backend.hull().radius + 2.0 * SLACK;
        self.up(-self.height(top - reach.start).max(0.0) - below_start)
    }

    /// Stands on what is below `top`.
    pub(super) fn probe_ground(&mut self, top: Vec3, reach: &Reach) -> Option<Foothold> {
        let down = self.probe_from(top, reach);
        let probe = self.sweep(top, down);
        let hit = probe.hit?;
        self.stand(top, &probe, reach).or_else(|| {
            // A steep face can hide the floor at its foot, or be one side of a wedge.
            let slipped = self.fall_to_ground(probe.end, Vec3::ZERO, -4.0 * SLACK).0;
            let foothold = slipped
                .foothold
                .filter(|_| !self.rules.is_walkable(hit.normal))?;
            self.is_within(reach, &foothold).then_some(foothold)
        })
    }

    /// Stands on the face or the edge that stopped a `probe` from `top`.
    pub(super) fn stand(&mut self, top: Vec3, probe: &Sweep, reach: &Reach) -> Option<Foothold> {
        let hit = probe.hit.filter(|hit| self.rules.is_ground(hit))?;
        let foothold = match self.edge_at(&hit, reach) {
            Some(edge) => self.on_edge(top, probe.end, &hit, edge, reach)?,
            None => self.on_face(probe.end, &hit)?,
        };
        self.is_within(reach, &foothold).then_some(foothold)
    }

    pub(super) fn on_face(&self, position: Vec3, hit: &Contact) -> Option<Foothold> {
        let is_level = self.rules.is_level(hit.normal);
        self.rules.is_walkable(hit.normal).then(|| Foothold {
            position,
            support: Support {
                normal: hit.normal,
                height: self.height(hit.point - position),
                kind: if is_level {
                    Surface::Level
                } else {
                    Surface::Slope
                },
            },
            contact: *hit,
            hover: 0.0,
        })
    }

    /// A round end touches a slope above its feet, so a drop is allowed by either measure.
    fn is_within(&self, reach: &Reach, foothold: &Foothold) -> bool {
        let rise = self.height(foothold.position) + foothold.support.height - reach.floor;
        let lift = self.height(foothold.position - reach.start);
        rise <= reach.climb + SLACK && rise.max(lift) >= -reach.drop - SLACK
    }
}
