//! The physics server's shapes, as core's forms.

use std::hash::{Hash, Hasher};

use glam::{Affine3A, Vec3};
use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::ShapeType;
use godot::prelude::*;
use lightfoot_core::geometry::{Form, Part};

use crate::support::ToGlam;

/// `None` for a shape that has no data yet, or that is a soft body's.
pub(crate) fn part_of(shape: Rid, place: Affine3A) -> Option<Part> {
    let server = PhysicsServer3D::singleton();
    let data = server.shape_get_data(shape);
    let entry = |key: &str| data.try_to::<VarDictionary>().ok()?.get(key);
    let number = |key: &str| entry(key)?.try_to_relaxed::<f32>().ok();
    let form = match server.shape_get_type(shape) {
        ShapeType::BOX => Form::Box {
            half_size: data.try_to::<Vector3>().ok()?.glam(),
        },
        ShapeType::SPHERE => {
            let radius = data.try_to_relaxed().ok()?;
            Form::Capsule {
                radius,
                half_height: radius,
            }
        }
        ShapeType::CAPSULE => Form::Capsule {
            radius: number("radius")?,
            half_height: number("height")? / 2.0,
        },
        ShapeType::CYLINDER => Form::Cylinder {
            radius: number("radius")?,
            half_height: number("height")? / 2.0,
        },
        ShapeType::CONVEX_POLYGON => Form::Hull(points(&data)?),
        ShapeType::CONCAVE_POLYGON => Form::Mesh {
            corners: points(&entry("faces")?)?,
            is_two_sided: entry("backface_collision")?.booleanize(),
        },
        ShapeType::HEIGHTMAP => {
            let heights = entry("heights")?.try_to::<PackedArray<real>>().ok()?;
            Form::Heightmap {
                width: number("width")? as usize,
                heights: heights.as_slice().iter().map(|it| it.glam()).collect(),
            }
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane = data.try_to::<Plane>().ok()?;
            Form::Plane {
                normal: plane.normal.glam(),
                offset: plane.d.glam(),
            }
        }
        ShapeType::SEPARATION_RAY => Form::SeparationRay {
            length: number("length")?,
        },
        _ => return None,
    };
    Some(Part { form, place })
}

/// Adds all that decides a shape's triangles.
pub(crate) fn hash_shape(shape: Rid, hasher: &mut impl Hasher) {
    let server = PhysicsServer3D::singleton();
    (
        server.shape_get_type(shape),
        server.shape_get_data(shape).hash_u32(),
    )
        .hash(hasher);
}

/// Whether reading it costs as much as it has triangles.
pub(crate) fn is_large(shape: Rid) -> bool {
    let kind = PhysicsServer3D::singleton().shape_get_type(shape);
    kind == ShapeType::CONCAVE_POLYGON || kind == ShapeType::HEIGHTMAP
}

fn points(data: &Variant) -> Option<Vec<Vec3>> {
    let points = data.try_to::<PackedVector3Array>().ok()?;
    Some(points.as_slice().iter().map(|it| it.glam()).collect())
}
