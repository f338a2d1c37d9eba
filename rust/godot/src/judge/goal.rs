//! When a mover has reached a node.

use glam::Vec3;
use godot::classes::{Area3D, PhysicsDirectSpaceState3D, PhysicsServer3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};

use crate::ffi::{RayHit, RayQuery};
use crate::movers::AnyMover;
use crate::physics;
use crate::support::{ToGlam, ToGodotType, is_in_tree};

/// A marker stands on ground that is at most this many metres above it, or this many below.
const SUNK: f32 = 0.1;
const HOVERING: f32 = 0.5;
/// Lines keep this many metres off a surface that a marker or a foot is on. With less, they graze it.
const CLEARANCE: f32 = 0.03;
/// Metres between two samples of the ground. More would take two stairs for one drop.
const SAMPLE_SPACING: f32 = 0.1;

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
        let Some(mut rays) = Rays::new(mover, &self.node) else {
            return false;
        };
        let (up, marker) = (rules.up, self.position);
        let ground = rays.hit(marker + up * SUNK, marker - up * HOVERING);
        let ground = ground.map(|hit| hit.position().glam());
        if ground.is_some_and(|it| !rays.steps_down(it, feet, up, step_height)) {
            return false;
        }
        let lift = ground.map_or(0.0, |it| ((it - marker).dot(up) + CLEARANCE).max(0.0));
        let eyes = [CLEARANCE, hull.height / 2.0].map(|height| feet + up * height);
        (eyes.into_iter()).any(|eye| rays.is_clear(eye, marker + up * lift))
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

    fn hit(&mut self, from: Vec3, to: Vec3) -> Option<RayHit> {
        (from.distance(to) > CLEARANCE / 10.0).then_some(())?;
        loop {
            self.query.exclude(&self.excluded);
            let hit = (self.query).cast(&mut self.space, from.godot(), to.godot(), self.mask)?;
            // CSG shapes and grid maps tell of their bodies only by being hit.
            let is_goal = |node: Gd<Node>| {
                node.instance_id() == self.goal.instance_id() || self.goal.is_ancestor_of(&node)
            };
            if !(self.goal.is_instance_valid() && hit.node().is_some_and(is_goal)) {
                return Some(hit);
            }
            self.excluded.push(hit.body());
        }
    }

    /// A solid that has `marker` inside it, as a chest may, is not in the way.
    fn is_clear(&mut self, eye: Vec3, marker: Vec3) -> bool {
        let before = marker.move_towards(eye, CLEARANCE);
        match self.hit(eye, before) {
            // A mesh may be solid from its other side only.
            None => self.hit(before, eye).is_none(),
            // No ray meets a solid that it starts in.
            Some(hit) => {
                let node = InstanceId::try_from_i64(hit.node_id());
                !physics::is_sheet(node, (hit.body(), hit.shape()))
                    && self.hit(2.0 * marker - before, eye).is_none()
            }
        }
    }

    /// Whether the ground leads from `top` down to the height of `feet` by steps and slopes.
    fn steps_down(&mut self, top: Vec3, feet: Vec3, up: Vec3, step_height: f32) -> bool {
        let stride = step_height + 2.0 * SAMPLE_SPACING;
        let (way, length) = (feet - top).reject_from(up).normalize_and_length();
        let mut ground = top;
        for _ in 0..(length / SAMPLE_SPACING) as u32 {
            let next = ground + way * SAMPLE_SPACING;
            match self.hit(next + up * stride, next - up * stride) {
                Some(hit) => ground = hit.position().glam(),
                None => break,
            }
        }
        (ground - feet).dot(up) <= stride
    }
}
