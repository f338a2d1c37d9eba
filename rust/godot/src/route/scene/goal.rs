//! A node that a route is to reach.

use glam::Vec3;
use godot::classes::{Area3D, PhysicsServer3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};

use crate::physics::Outline;
use crate::support::{ToGlam, is_in_tree};

pub(crate) struct Goal {
    pub node: Gd<Node3D>,
    pub radius: f32,
    /// Where it was last. A game may free a goal as the player comes near.
    pub position: Vec3,
    area: Option<Gd<Area3D>>,
}

impl Goal {
    pub fn new(node: Gd<Node3D>, radius: Metres) -> Self {
        let mut goal = Self {
            area: node.clone().try_cast().ok(),
            node,
            radius: radius.as_f32(),
            position: Vec3::INFINITY,
        };
        goal.refresh();
        goal
    }

    pub fn is_area(&self) -> bool {
        self.area.is_some()
    }

    /// An area that nothing can be inside of.
    pub fn is_shapeless(&self) -> bool {
        let count =
            |area: &Gd<Area3D>| PhysicsServer3D::singleton().area_get_shape_count(area.get_rid());
        self.is_there() && self.area.as_ref().map(count) == Some(0)
    }

    pub fn refresh(&mut self) {
        if self.is_there() {
            self.position = self.node.get_global_position().glam();
        }
    }

    /// For a mover with these global feet and this outline.
    pub fn holds(&self, feet: Vec3, outline: impl FnOnce() -> Outline) -> bool {
        match &self.area {
            Some(area) => self.is_there() && outline().is_in(area),
            None => feet.distance(self.position) <= self.radius,
        }
    }

    fn is_there(&self) -> bool {
        is_in_tree(&self.node)
    }
}
