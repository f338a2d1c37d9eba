//! Asking the physics server what an upright cylinder is in.

use glam::{Mat3, Quat, Vec3};
use godot::classes::{
    CylinderShape3D, PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsShapeQueryParameters3D,
};
use godot::prelude::*;

use super::hits::all_hits;
use crate::ffi::{Counted, Direct};
use crate::support::ToGodotType;

/// Keep it from question to question: a change of size is what costs.
pub(super) struct CylinderProbe {
    pub parameters: Counted<PhysicsShapeQueryParameters3D>,
    shape: Gd<CylinderShape3D>,
    size: (f32, f32),
}

/// Stands on `base`, along `up`.
#[derive(Clone, Copy)]
pub(crate) struct Cylinder {
    pub base: Vec3,
    pub up: Vec3,
    pub radius: f32,
    pub height: f32,
}

impl CylinderProbe {
    /// `parameters` say what it is to find.
    pub fn new(mut parameters: Gd<PhysicsShapeQueryParameters3D>) -> Self {
        let shape = CylinderShape3D::new_gd();
        parameters.set_shape(&shape);
        Self {
            parameters: Counted::new(&parameters),
            shape,
            size: (0.0, 0.0),
        }
    }

    /// The server's Dictionary for each shape that is met.
    pub fn hits(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        cylinder: Cylinder,
    ) -> VarArray {
        // A turn changes a collider's measures in their last bits.
        let size = [cylinder.radius, cylinder.height].map(|it| (it * 1e3).round().max(1.0) / 1e3);
        if std::mem::replace(&mut self.size, size.into()) != self.size {
            self.shape.set_radius(self.size.0);
            self.shape.set_height(self.size.1);
            // With physics on its own thread, reading anything back applies the changes.
            PhysicsServer3D::singleton().shape_get_type(self.shape.get_rid());
        }
        let basis = Mat3::from_quat(Quat::from_rotation_arc(Vec3::Y, cylinder.up));
        let centre = cylinder.base + cylinder.up * self.size.1 / 2.0;
        (self.parameters).set_transform(Transform3D::new(basis.godot(), centre.godot()));
        let space = Direct::in_passing(space);
        all_hits(|room| space.intersect_shape(&self.parameters, room.into()))
    }
}
