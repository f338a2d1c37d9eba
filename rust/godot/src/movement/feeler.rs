//! Overlap tests with a taller copy of a body's capsule.

use glam::Vec3;
use godot::classes::{CapsuleShape3D, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;

use super::collider::Capsule;
use super::scenery;
use crate::support::ToGodotType;

pub(super) struct Feeler {
    shape: Gd<CapsuleShape3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    /// The radius and the height of the capsule that `shape` was made for.
    fitted: (f32, f32),
}

impl Feeler {
    pub fn new(body: Rid) -> Self {
        let shape = CapsuleShape3D::new_gd();
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape(&shape);
        query.set_exclude(&array![body]);
        Self {
            shape,
            query,
            fitted: (0.0, 0.0),
        }
    }

    /// The engine's answer for a body at `at`.
    pub fn feel(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        capsule: &Capsule,
        mask: u32,
        at: Vec3,
    ) -> VarDictionary {
        let Capsule { radius, height, .. } = *capsule;
        if std::mem::replace(&mut self.fitted, (radius, height)) != self.fitted {
            self.shape.set_radius(radius);
            self.shape.set_height(height + radius);
            scenery::await_new_size(&self.shape);
        }
        let centre = at + capsule.centre + capsule.headward * radius / 2.0;
        let query = &mut *self.query;
        query.set_transform(Transform3D::new(capsule.basis, centre.godot()));
        query.set_collision_mask(mask);
        space.get_rest_info(&self.query)
    }
}
