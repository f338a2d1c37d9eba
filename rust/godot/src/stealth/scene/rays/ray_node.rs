//! A hidden `RayCast3D`, for a sweep with many rays.

use godot::classes::node::InternalMode;
use godot::classes::{RayCast3D, Viewport, World3D};
use godot::prelude::*;

use crate::ffi::Direct;
use crate::stealth::scene::tree::is_in_world;

/// It reports a hit several times faster than `intersect_ray`, which builds a dictionary, but it
/// has to be in the tree. As an internal child with no owner it is not listed, duplicated or saved.
///
/// A script could free it, so [`RayNode::is_in`] comes first whenever scripts have run.
pub(crate) struct RayNode {
    node: Gd<RayCast3D>,
    pub ray: Direct<RayCast3D>,
    mask: u32,
}

impl RayNode {
    /// Runs the tree's `node_added` handlers.
    pub fn add_to(mut viewport: Gd<Viewport>) -> Self {
        let mut node = RayCast3D::new_alloc();
        node.set_name("LightfootProbe");
        node.set_enabled(false);
        node.set_exclude_parent_body(false);
        let ray_node = Self {
            ray: Direct::new(&node),
            mask: node.get_collision_mask(),
            node,
        };
        viewport
            .add_child_ex(&ray_node.node)
            .internal(InternalMode::FRONT)
            .done();
        ray_node
    }

    pub fn is_in(&self, world: &Gd<World3D>) -> bool {
        self.ray.is_alive() && is_in_world(&self.ray, world)
    }

    /// Whether it hits anything. [`RayNode::ray`] then tells what.
    pub fn cast(&mut self, from: Vector3, offset: Vector3, mask: u32) -> bool {
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.ray.set_collision_mask(mask);
        }
        self.ray.set_position(from);
        self.ray.set_target_position(offset);
        self.ray.force_raycast_update();
        self.ray.is_colliding()
    }
}

impl Drop for RayNode {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.queue_free();
        }
    }
}
