//! Lines through a physics world.

use std::cell::OnceCell;

use glam::Vec3;
use godot::classes::{PhysicsRayQueryParameters3D, PhysicsServer3D, World3D};
use godot::prelude::*;

use super::bodies::OwnBodies;
use super::direct::Direct;
use super::probe::Probe;
use crate::support::ToGodotType;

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
    query: Gd<PhysicsRayQueryParameters3D>,
    probe: Option<Probe>,
    /// What the query, or the probe if there is one, is set to pass through.
    excluded: Vec<Rid>,
    is_godot_physics: OnceCell<bool>,
}

impl Rays {
    pub fn new(world: Gd<World3D>) -> Self {
        Self {
            world,
            query: PhysicsRayQueryParameters3D::new_gd(),
            probe: None,
            excluded: Vec::new(),
            is_godot_physics: OnceCell::new(),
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
        let is_needed = self.is_godot_physics.get_or_init(|| {
            let space = self.world.get_direct_space_state();
            space.is_some_and(|space| space.is_class("GodotPhysicsDirectSpaceState3D"))
        });
        if *is_needed {
            let mut server = PhysicsServer3D::singleton();
            let body = server.body_create();
            server.body_apply_central_impulse(body, Vector3::ZERO);
            server.free_rid(body);
        }
    }

    pub fn set_probe(&mut self, probe: Option<Probe>) {
        self.probe = probe;
        self.excluded.clear();
        self.query.set_exclude(&Array::new());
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
                let node = node.map(|node| node.id);
                return Some(Hit { node });
            }
            self.exclude(self.probe.as_ref().map_or(rid, Probe::last_hit));
        }
    }

    #[allow(unsafe_code)]
    fn ask_space(
        &mut self,
        from: Vector3,
        offset: Vector3,
        mask: u32,
    ) -> Option<(Option<Direct<Node>>, Rid)> {
        self.query.set_from(from);
        // The same sum as the probe makes, so that both give the same answer at an edge.
        self.query.set_to(from + offset);
        self.query.set_collision_mask(mask);
        let hit = self
            .world
            .get_direct_space_state()?
            .intersect_ray(&self.query);
        if hit.is_empty() {
            return None;
        }
        let node: Option<Gd<Node>> = hit.get("collider").and_then(|node| node.try_to().ok());
        // SAFETY: `first_hit` is done with it before any script runs.
        Some((
            node.map(|node| unsafe { Direct::new(&node) }),
            hit.get("rid")?.to(),
        ))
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
            None => self.query.set_exclude(&Array::new()),
        }
        if body.is_valid() {
            self.exclude(body);
        }
    }

    fn exclude(&mut self, body: Rid) {
        self.excluded.push(body);
        match &mut self.probe {
            Some(probe) => probe.ray.add_exception(body),
            None => self.query.set_exclude(&Array::from(&self.excluded[..])),
        }
    }
}
