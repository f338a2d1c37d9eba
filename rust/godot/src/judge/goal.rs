//! When a mover has reached a node.

use glam::Vec3;
use godot::classes::{Area3D, PhysicsDirectSpaceState3D, PhysicsServer3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::timeline::{MarkerRays, is_open};

use crate::ffi::RayQuery;
use crate::movers::AnyMover;
use crate::physics;
use crate::support::{ToGlam, ToGodotType, is_in_tree};

#[derive(Clone)]
pub(crate) struct Goal {
    pub node: Gd<Node3D>,
    pub name: String,
    pub radius: f32,
    /// Where it was last. A game may free a goal as the player comes near.
    pub position: Vec3,
    area: Option<Gd<Area3D>>,
}

impl Goal {
    pub fn new(node: Gd<Node3D>, radius: Metres) -> Self {
        let mut goal = Self {
            area: node.clone().try_cast().ok(),
            name: node.get_name().to_string(),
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
        is_in_tree(&self.node) && self.area.as_ref().map(count) == Some(0)
    }

    pub fn refresh(&mut self) {
        if is_in_tree(&self.node) {
            self.position = self.node.get_global_position().glam();
        }
    }

    /// `feet` are the mover's, in global space.
    pub fn is_reached(&self, mover: &mut AnyMover, feet: Vec3) -> bool {
        match &self.area {
            Some(area) => is_in_tree(area) && mover.outline().is_in(area),
            None => feet.distance(self.position) <= self.radius && self.is_open_to(mover, feet),
        }
    }

    /// Whether a marker has no wall before it, and no cliff under it.
    fn is_open_to(&self, mover: &mut AnyMover, feet: Vec3) -> bool {
        let ((hull, rules), step_height) =
            (mover.measure(), mover.tuning().terrain.step_height.as_f32());
        let rays = Rays::new(mover, &self.node);
        rays.is_some_and(|mut it| {
            is_open(
                self.position,
                feet,
                rules.up,
                [hull.height, step_height],
                &mut it,
            )
        })
    }
}

/// Rays that meet what is solid to a mover, but not that mover or the goal's own bodies.
struct Rays<'a> {
    query: RayQuery,
    space: Gd<PhysicsDirectSpaceState3D>,
    mask: u32,
    goal: &'a Gd<Node3D>,
    excluded: Vec<Rid>,
}

impl<'a> Rays<'a> {
    fn new(mover: &mut AnyMover, goal: &'a Gd<Node3D>) -> Option<Self> {
        let node = mover.as_node_3d();
        Some(Self {
            query: RayQuery::default(),
            space: node.get_world_3d()?.get_direct_space_state()?,
            mask: mover.outline().mask,
            goal,
            excluded: physics::bodies_of(&node),
        })
    }
}

impl MarkerRays for Rays<'_> {
    fn hit(&mut self, from: Vec3, to: Vec3) -> Option<(Vec3, bool)> {
        const SHORTEST_RAY: f32 = 0.003;
        (from.distance(to) > SHORTEST_RAY).then_some(())?;
        loop {
            self.query.exclude(&self.excluded);
            let hit = (self.query).cast(&mut self.space, from.godot(), to.godot(), self.mask)?;
            // CSG shapes and grid maps tell of their bodies only by being hit.
            let is_goal = |node: Gd<Node>| {
                node.instance_id() == self.goal.instance_id() || self.goal.is_ancestor_of(&node)
            };
            if !(self.goal.is_instance_valid() && hit.node().is_some_and(is_goal)) {
                let node = InstanceId::try_from_i64(hit.node_id());
                return Some((
                    hit.position().glam(),
                    physics::is_sheet(node, (hit.body(), hit.shape())),
                ));
            }
            self.excluded.push(hit.body());
        }
    }
}
