//! Finding the areas that an upright cylinder is in, and measuring them.

use glam::{Quat, Vec3};
use godot::classes::{
    Area3D, CylinderShape3D, PhysicsDirectSpaceState3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D,
};
use godot::prelude::*;

use super::hits::all_hits;
use super::shapes;
use crate::ffi::{Counted, Direct};
use crate::support::ToGodotType;

/// Keep it from question to question: a change of size is what costs.
pub(crate) struct AreaProbe {
    parameters: Counted<PhysicsShapeQueryParameters3D>,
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

impl Default for AreaProbe {
    fn default() -> Self {
        let (mut parameters, shape) = (
            PhysicsShapeQueryParameters3D::new_gd(),
            CylinderShape3D::new_gd(),
        );
        parameters.set_shape(&shape);
        parameters.set_collide_with_areas(true);
        parameters.set_collide_with_bodies(false);
        Self {
            parameters: Counted::new(&parameters),
            shape,
            size: (0.0, 0.0),
        }
    }
}

impl AreaProbe {
    /// An area comes once for each of its shapes that is met.
    pub fn find(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        cylinder: Cylinder,
    ) -> Vec<Gd<Area3D>> {
        // A turn changes a collider's measures in their last bits.
        let size = [cylinder.radius, cylinder.height].map(|it| (it * 1e3).round().max(1.0) / 1e3);
        if std::mem::replace(&mut self.size, size.into()) != self.size {
            self.shape.set_radius(self.size.0);
            self.shape.set_height(self.size.1);
            // With physics on its own thread, reading anything back applies the changes.
            PhysicsServer3D::singleton().shape_get_type(self.shape.get_rid());
        }
        let basis = glam::Mat3::from_quat(Quat::from_rotation_arc(Vec3::Y, cylinder.up));
        let centre = cylinder.base + cylinder.up * self.size.1 / 2.0;
        (self.parameters).set_transform(Transform3D::new(basis.godot(), centre.godot()));
        let space = Direct::in_passing(space);
        let hits = all_hits(|room| space.intersect_shape(&self.parameters, room.into()));
        let areas = hits
            .iter_shared()
            .map(|hit| hit.to::<VarDictionary>().get_or_nil("collider"));
        areas.filter_map(|area| area.try_to().ok()).collect()
    }
}

/// The heights along `up` of an area's lowest and highest points.
pub(crate) fn span_of(area: &Area3D, up: Vec3) -> (f32, f32) {
    let parts = shapes::global_parts(area);
    [-up, up]
        .map(|way| shapes::extreme(&parts, way).dot(up))
        .into()
}
