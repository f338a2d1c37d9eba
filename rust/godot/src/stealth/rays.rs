//! Lines through a physics world.

use glam::Vec3;
use godot::classes::{PhysicsServer3D, World3D};
use godot::prelude::*;

use super::bodies::OwnBodies;
use super::probe::Probe;
use crate::ffi::{Direct, RayQuery};
use crate::support::{PhysicsEngine, ToGodotType};

/// A line stops this short of its end, in metres, so that a point on a surface is not behind it.
pub(super) const SURFACE_GAP: f32 = 0.005;

pub(super) struct Line<'a> {
    pub from: Vec3,
    pub to: Vec3,
    pub mask: u32,
    /// Whose bodies, at the far end, are no obstacle.
    pub owner: Option<&'a OwnBodies>,
}

pub(super) struct Hit {
    /// A body made directly on the physics server has none.
    pub node: Option<InstanceId>,
}

pub(super) struct Rays {
    world: Gd<World3D>,
    query: RayQuery,
    probe: Option<Probe>,
    /// What the query, or the probe if there is one, is set to pass through.
    excluded: Vec<Rid>,
}

impl Rays {
    pub fn new(world: Gd<World3D>) -> Self {
        Self {
            world,
            query: RayQuery::default(),
            probe: None,
            excluded: Vec::new(),
        }
    }

    pub fn world(&self) -> &Gd<World3D> {
        &self.world
    }

    /// Whether there is a probe. Call it before casting if scripts have run since the last time.
    pub fn check_probe(&mut self) -> bool {
        let is_lost = |probe: &Probe| !probe.is_in(&self.world);
        if self.probe.as_ref().is_some_and(is_lost) {
            self.set_probe(None);
        }
        self.probe.is_some()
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

    pub fn set_probe(&mut self, probe: Option<Probe>) {
        self.probe = probe;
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
            let (node, rid) = match &mut self.probe {
                Some(probe) => (probe.cast(from, offset, line.mask)?, Rid::Invalid),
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
            self.exclude(self.probe.as_ref().map_or(rid, Probe::last_hit));
        }
    }

    fn ask_space(
        &mut self,
        from: Vector3,
        offset: Vector3,
        mask: u32,
    ) -> Option<(Option<Direct<Node>>, Rid)> {
        let mut space = self.world.get_direct_space_state()?;
        // The same sum as the probe makes, so that both give the same answer at an edge.
        let hit = self.query.cast(&mut space, from, from + offset, mask)?;
        Some((hit.node().as_ref().map(Direct::in_passing), hit.body()))
    }

    fn exclude_only(&mut self, body: Rid) {
        let wanted: &[Rid] = if body.is_valid() { &[body] } else { &[] };
        if self.excluded == wanted {
            return;
        }
        self.excluded.clear();
        match &mut self.probe {
            Some(probe) => probe.ray.clear_exceptions(),
            None if body.is_valid() => {}
            None => self.query.exclude(&[]),
        }
        if body.is_valid() {
            self.exclude(body);
        }
    }

    fn exclude(&mut self, body: Rid) {
        self.excluded.push(body);
        match &mut self.probe {
            Some(probe) => probe.ray.add_exception_rid(body),
            None => self.query.exclude(&self.excluded),
        }
    }
}
