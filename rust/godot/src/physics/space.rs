//! The physics space that a node is in.

use godot::classes::{PhysicsDirectSpaceState3D, World3D};
use godot::prelude::*;

use crate::ffi::Direct;

/// Keep it from step to step: looking a space up costs more than a query that finds nothing.
pub(crate) struct NodeSpace {
    node: Direct<Node3D>,
    /// With the world that it belongs to.
    space: Option<(InstanceId, Gd<PhysicsDirectSpaceState3D>)>,
    /// Whether this step has found the node still in that world.
    is_current: bool,
}

impl NodeSpace {
    pub fn of(node: &Gd<Node3D>) -> Self {
        Self {
            node: Direct::new(node),
            space: None,
            is_current: false,
        }
    }

    /// Call it whenever scripts have run.
    pub fn expire(&mut self) {
        self.is_current = false;
    }

    pub fn get(&mut self) -> Option<&mut Gd<PhysicsDirectSpaceState3D>> {
        if !self.is_current {
            let world = self.node.get_world_3d()?.id();
            if self.space.as_ref().is_none_or(|(known, _)| *known != world) {
                let space = Gd::<World3D>::from_instance_id(world).get_direct_space_state()?;
                self.space = Some((world, space));
            }
            self.is_current = true;
        }
        self.space.as_mut().map(|(_, space)| space)
    }
}
