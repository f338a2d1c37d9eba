//! What is solid to a mover.
//!
//! The server's motion test applies the mask and the exceptions of both bodies, and leaves out
//! soft bodies. This takes away what Lightfoot lets a mover through.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::collision::{BodyId, Contact, GroundRules, SLACK};
use lightfoot_core::movement::bridge::moves_with;

use super::server::node_of;

const ONE_WAY_GROUP: &str = "lightfoot_one_way";

/// How a step begins.
#[derive(Default)]
pub(super) struct Start {
    pub position: Vec3,
    pub ground: Option<BodyId>,
    pub rules: GroundRules,
    pub delta: f32,
}

#[derive(Default)]
pub(super) struct Filter {
    /// Set for a mover that the bodies below it never block.
    pub owner: Option<Gd<Node3D>>,
    /// Those bodies, learnt as queries meet them.
    own: Vec<(BodyId, Rid)>,
    ride: Option<(BodyId, Vec3)>,
    vehicle: Vec<Rid>,
    start: Start,
    /// The one-way bodies that it did not start above.
    open: Vec<Rid>,
    /// The bodies that a motion test has met in this step.
    solid: Vec<Rid>,
}

impl Filter {
    /// Starts a step, and tells whether the passable bodies have changed.
    pub fn begin(&mut self, start: Start) -> bool {
        self.start = start;
        self.solid.clear();
        let has_changed = self.own.iter().any(|&(body, _)| !self.owns(body));
        if has_changed {
            self.own.clear();
        }
        !std::mem::take(&mut self.open).is_empty() || has_changed
    }

    /// Tells whether the passable bodies have changed.
    pub fn ride(&mut self, with: Option<(BodyId, Vec3)>) -> bool {
        self.ride = with;
        self.solid.clear();
        !std::mem::take(&mut self.vehicle).is_empty()
    }

    /// Judges a body that a motion test has met from `at`. One that is not solid joins the passable ones.
    pub fn admits(&mut self, contact: &Contact, at: Vec3, rid: Rid) -> bool {
        if self.solid.contains(&rid) {
            return true;
        } else if self.owns(contact.body) {
            self.own.push((contact.body, rid));
        } else if self.is_of_the_vehicle(contact) {
            self.vehicle.push(rid);
        } else if !self.started_above(contact, at) && is_one_way(contact.body) {
            self.open.push(rid);
        } else {
            self.solid.push(rid);
            return true;
        }
        false
    }

    pub fn passable(&self) -> impl Iterator<Item = Rid> {
        (self.own.iter().map(|&(_, rid)| rid)).chain(self.vehicle.iter().chain(&self.open).copied())
    }

    pub fn solid(&self) -> &[Rid] {
        &self.solid
    }

    /// By the start of the step, so that a mover which is partly through never pops to the top.
    fn started_above(&self, contact: &Contact, at: Vec3) -> bool {
        let start = &self.start;
        let gap = contact.gap + contact.normal.dot(start.position - at);
        let risen = contact.velocity.dot(contact.normal).max(0.0) * start.delta;
        start.rules.is_walkable(contact.normal)
            && (gap + risen > -SLACK || start.ground == Some(contact.body))
    }

    fn owns(&self, body: BodyId) -> bool {
        (self.owner.as_ref()).is_some_and(|owner| is_below(body, owner))
    }

    fn is_of_the_vehicle(&self, contact: &Contact) -> bool {
        self.ride.is_some_and(|(ground, velocity)| {
            contact.body == ground
                || moves_with(contact, velocity)
                || node_of(ground).is_some_and(|ground| is_below(contact.body, &ground))
        })
    }
}

pub(crate) fn is_one_way(body: BodyId) -> bool {
    node_of(body).is_some_and(|body| body.is_in_group(ONE_WAY_GROUP))
}

fn is_below(body: BodyId, node: &Gd<Node3D>) -> bool {
    node_of(body).is_some_and(|body| node.is_ancestor_of(&body))
}
