//! Lines through a physics world.

use glam::Vec3;
use godot::classes::{PhysicsServer3D, World3D};
use godot::prelude::*;

use super::bodies::OwnBodies;
use super::ray_node::RayNode;
use crate::ffi::{Direct, RayQuery};
use crate::support::{PhysicsEngine, ToGodotType};

/// A line stops this short of its end, in metres, so that a point on a surface is not behind it.
pub(crate) const SURFACE_GAP: f32 = 0.005;

pub(crate) struct Line<'a> {
    pub from: Vec3,
    pub to: Vec3,
    pub mask: u32,
    /// Whose bodies, at the far end, are no obstacle.
    pub owner: Option<&'a OwnBodies>,
}

pub(crate) struct Hit {
    /// A body made directly on the physics server has none.
    pub node: Option<InstanceId>,
}

pub(crate) struct Rays {
    world: Gd<World3D>,
    query: RayQuery,
    ray_node: Option<RayNode>,
    /// What the query, or the ray node if there is one, is set to pass through.
    excluded: Vec<Rid>,
}

impl Rays {
    pub fn new(world: Gd<World3D>) -> Self {
        Self {
            world,
            query: RayQuery::default(),
            ray_node: None,
            excluded: Vec::new(),
        }
    }

    pub fn world(&self) -> &Gd<World3D> {
        &self.world
    }

    /// Whether there is a ray node. Call it before casting if scripts have run since the last time.
    pub fn check_ray_node(&mut self) -> bool {
        let is_lost = |ray_node: &RayNode| !ray_node.is_in(&self.world);
        if self.ray_node.as_ref().is_some_and(is_lost) {
            self.set_ray_node(None);
        }
        self.ray_node.is_some()
    }

    /// Godot Physics hides shapes that were added to a body, such as a new GridMap's, from queries
    /// until its next step or impulse. Jolt has no such wait.
    pub fn reveal_new_shapes(&self) {
        if PhysicsEngine::current() == PhysicsEngine::GodotPhysics {
            let mut server = PhysicsServer3D::singleton();
            let body = server.body_create();
            server.body_apply_central_impulse(body, Vector3::ZERO);
            server.free_rid(body);
        }
    }

    pub fn set_ray_node(&mut self, ray_node: Option<RayNode>) {
        self.ray_node = ray_node;
        self.excluded.clear();
        self.query.exclude(&[]);
    }

    /// The first body on `line` that is neither its owner's nor `is_ignored`.
    pub fn first_hit(
        &mut self,
        line: &Line,
        is_ignored: impl Fn(&Direct<Node>) -> bool,
    ) -> Option<Hit> {
        let length = line.from.distance(line.to);
        if line.mask == 0 || !length.is_finite() || length <= 2.0 * SURFACE_GAP {
            return None;
        }
        let offset = (line.to - line.from) * (1.0 - SURFACE_GAP / length);
        self.exclude_only(line.owner.map_or(Rid::Invalid, |owner| owner.rid));
        let (from, offset) = (line.from.godot(), offset.godot());
        loop {
            let (node, rid) = match &mut self.ray_node {
                Some(ray_node) => (ray_node.cast(from, offset, line.mask)?, Rid::Invalid),
                None => self.ask_space(from, offset, line.mask)?,
            };
            let is_owners = |node| line.owner.is_some_and(|owner| owner.contains(node));
            if !node
                .as_ref()
                .is_some_and(|node| is_owners(node) || is_ignored(node))
            {
                let node = node.map(|node| node.id());
                return Some(Hit { node });
            }
            self.exclude(self.ray_node.as_ref().map_or(rid, RayNode::last_hit));
        }
    }

    fn ask_space(
        &mut self,
        from: Vector3,
        offset: Vector3,
        mask: u32,
    ) -> Option<(Option<Direct<Node>>, Rid)> {
        let mut space = self.world.get_direct_space_state()?;
        // The same sum as the ray node makes, so that both give the same answer at an edge.
        let hit = self.query.cast(&mut space, from, from + offset, mask)?;
        Some((hit.node().as_ref().map(Direct::in_passing), hit.body()))
    }

    fn exclude_only(&mut self, body: Rid) {
        let wanted: &[Rid] = if body.is_valid() { &[body] } else { &[] };
        if self.excluded == wanted {
            return;
        }
        self.excluded.clear();
        match &mut self.ray_node {
            Some(ray_node) => ray_node.ray.clear_exceptions(),
            None if body.is_valid() => {}
            None => self.query.exclude(&[]),
        }
        if body.is_valid() {
            self.exclude(body);
        }
    }

    fn exclude(&mut self, body: Rid) {
        self.excluded.push(body);
        match &mut self.ray_node {
            Some(ray_node) => ray_node.ray.add_exception_rid(body),
            None => self.query.exclude(&self.excluded),
        }
    }
}
