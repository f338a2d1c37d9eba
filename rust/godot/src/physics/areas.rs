//! Finding the areas that an upright cylinder is in, and measuring them.

use glam::Vec3;
use godot::classes::{Area3D, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;

use super::cylinder_probe::{Cylinder, CylinderProbe};
use super::shapes;

/// Keep it from question to question.
pub(crate) struct AreaProbe(CylinderProbe);

impl Default for AreaProbe {
    fn default() -> Self {
        let mut parameters = PhysicsShapeQueryParameters3D::new_gd();
        parameters.set_collide_with_areas(true);
        parameters.set_collide_with_bodies(false);
        Self(CylinderProbe::new(parameters))
    }
}

impl AreaProbe {
    /// An area comes once for each of its shapes that is met.
    pub fn find(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        cylinder: Cylinder,
    ) -> Vec<Gd<Area3D>> {
        let hits = self.0.hits(space, cylinder);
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
