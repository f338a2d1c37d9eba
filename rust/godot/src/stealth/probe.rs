//! A hidden `RayCast3D`, for a sweep with many rays.

use godot::classes::node::InternalMode;
use godot::classes::{RayCast3D, Viewport, World3D};
use godot::prelude::*;

use super::direct::Direct;
use super::targets::is_in_world;

/// It reports a hit several times faster than `intersect_ray`, which builds a dictionary, but it
/// has to be in the tree. As an internal child with no owner it is not listed, duplicated or saved.
///
/// A script could free it, so [`Probe::is_in`] comes first whenever scripts have run.
pub(super) struct Probe {
    node: Gd<RayCast3D>,
    pub ray: Direct<RayCast3D>,
    mask: u32,
    node_class: GString,
}

#[allow(unsafe_code)]
impl Probe {
    /// Runs the tree's `node_added` handlers.
    pub fn add_to(mut viewport: Gd<Viewport>) -> Self {
        let mut node = RayCast3D::new_alloc();
        node.set_name("LightfootProbe");
        node.set_enabled(false);
        node.set_exclude_parent_body(false);
        let probe = Self {
            // SAFETY: each survey checks the probe before any cast, and no script runs in a sweep.
            ray: unsafe { Direct::new(&node) },
            mask: node.get_collision_mask(),
            node_class: "Node".into(),
            node,
        };
        viewport
            .add_child_ex(&probe.node)
            .internal(InternalMode::FRONT)
            .done();
        probe
    }

    pub fn is_in(&self, world: &Gd<World3D>) -> bool {
        self.node.is_instance_valid() && is_in_world(&self.node, world)
    }

    /// `Some` for a hit, holding the node if the body has one. Use it before scripts run.
    pub fn cast(
        &mut self,
        from: Vector3,
        offset: Vector3,
        mask: u32,
    ) -> Option<Option<Direct<Node>>> {
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.node.set_collision_mask(mask);
        }
        // SAFETY: the engine has just found the collider alive.
        self.ray
            .cast(from, offset)
            .then(|| unsafe { self.ray.collider(&self.node_class) })
    }

    pub fn last_hit(&self) -> Rid {
        self.node.get_collider_rid()
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.queue_free();
        }
    }
}
