//! Godot Physics now and then lets a cast pass into a surface, and near a box's edge it can find
//! no contact to push a body out by. Its plain overlap test still sees both.

use glam::Vec3;
use godot::classes::{CharacterBody3D, PhysicsShapeQueryParameters3D, ProjectSettings, Shape3D};
use godot::prelude::*;

use super::scenery;
use crate::support::ToGodotType;

/// How far to look for a free place, nearest first.
const ESCAPES: [f32; 3] = [0.02, 0.05, 0.12];

pub(super) struct BlindSpots {
    body: Gd<CharacterBody3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    shape: Option<InstanceId>,
}

/// A slightly smaller copy of the collider, and its transform relative to the body's position.
pub(super) type Core<'a> = (&'a Gd<Shape3D>, Transform3D);

impl BlindSpots {
    /// `None` on Jolt, which has no need of it.
    pub fn of(body: &Gd<CharacterBody3D>) -> Option<Self> {
        let engine =
            ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine");
        (engine.stringify() != "Jolt Physics").then(|| {
            let mut query = PhysicsShapeQueryParameters3D::new_gd();
            query.set_exclude(&array![body.get_rid()]);
            Self {
                body: body.clone(),
                query,
                shape: None,
            }
        })
    }

    pub fn is_inside(&mut self, (shape, offset): &Core, at: Vec3) -> bool {
        let body = &*self.body;
        let Some(mut space) = scenery::space_of(body) else {
            return false;
        };
        let query = &mut *self.query;
        if self.shape.replace(shape.instance_id_unchecked()) != self.shape {
            query.set_shape(*shape);
        }
        query.set_transform(offset.translated(at.godot()));
        query.set_collision_mask(body.get_collision_mask());
        let overlaps = space.intersect_shape(&self.query);
        overlaps.iter_shared().any(|overlap| {
            let other = overlap.get_or_nil("collider");
            let excepted = self.body.get_collision_exceptions();
            !excepted
                .iter_shared()
                .any(|body| body.to_variant() == other)
        })
    }

    /// A free place near `at`, along `axes`. It is `at` if that is free, or if there is none.
    pub fn escape(&mut self, core: &Core, at: Vec3, axes: Vec3) -> Vec3 {
        let ways = [
            Vec3::Y,
            Vec3::X,
            Vec3::NEG_X,
            Vec3::Z,
            Vec3::NEG_Z,
            Vec3::NEG_Y,
            // Out of corners.
            Vec3::new(1.0, 0.0, 1.0),
            Vec3::new(1.0, 0.0, -1.0),
            Vec3::new(-1.0, 0.0, 1.0),
            Vec3::new(-1.0, 0.0, -1.0),
        ];
        let nearby = ESCAPES
            .into_iter()
            .flat_map(|distance| ways.map(|way| at + way * axes * distance));
        std::iter::once(at)
            .chain(nearby)
            .find(|&place| !self.is_inside(core, place))
            .unwrap_or(at)
    }
}
