//! The measures of a collider's shapes.

use glam::Vec3;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConvexPolygonShape3D, CylinderShape3D,
    SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;
use lightfoot_core::collision::{ALIKE, Hull, SLACK};
use lightfoot_core::geometry::{Form, Part};

use crate::support::ToGlam;

/// Those that are not disabled, in the object's space.
pub(crate) fn placed_shapes(
    object: &CollisionObject3D,
) -> impl Iterator<Item = (Gd<Shape3D>, Transform3D)> {
    let owners = object
        .get_shape_owners()
        .to_vec()
        .into_iter()
        .map(|owner| owner as u32);
    let in_use = owners.filter(|&owner| !object.is_shape_owner_disabled(owner));
    in_use.flat_map(move |owner| {
        let (indices, place) = (
            0..object.shape_owner_get_shape_count(owner),
            object.shape_owner_get_transform(owner),
        );
        indices.filter_map(move |index| Some((object.shape_owner_get_shape(owner, index)?, place)))
    })
}

/// The same in global space, where the nodes are now. The server hears of a move only later.
pub(crate) fn global_parts(object: &CollisionObject3D) -> Vec<Part> {
    let global = object.get_global_transform();
    let part = |(shape, place): (_, Transform3D)| Part {
        form: form_of(shape),
        place: (global * place).glam(),
    };
    placed_shapes(object).map(part).collect()
}

/// Quicker than asking the server. A shape that no mover can have comes out empty.
pub(super) fn form_of(shape: Gd<Shape3D>) -> Form {
    match_class! { shape,
        shape @ CapsuleShape3D => Form::Capsule {
            radius: shape.get_radius(),
            half_height: shape.get_height() / 2.0,
        },
        shape @ BoxShape3D => Form::Box { half_size: shape.get_size().glam() / 2.0 },
        shape @ CylinderShape3D => Form::Cylinder {
            radius: shape.get_radius(),
            half_height: shape.get_height() / 2.0,
        },
        shape @ SphereShape3D => Form::Capsule {
            radius: shape.get_radius(),
            half_height: shape.get_radius(),
        },
        shape @ SeparationRayShape3D => Form::SeparationRay { length: shape.get_length() },
        shape @ ConvexPolygonShape3D => Form::Hull(shape.get_points().as_slice().iter().map(|it| it.glam()).collect()),
        _ => Form::Hull(Vec::new()),
    }
}

/// Its farthest point along `direction`, or the middle of its farthest face.
fn extreme_of_form(form: &Form, direction: Vec3) -> Vec3 {
    let side = Vec3::select(
        direction.abs().cmplt(Vec3::splat(1e-4)),
        Vec3::ZERO,
        direction.signum(),
    );
    match *form {
        Form::Capsule {
            radius,
            half_height,
        } => Vec3::Y * side.y * (half_height - radius) + direction.normalize_or_zero() * radius,
        Form::Cylinder {
            radius,
            half_height,
        } => {
            let outward = (direction * side.abs()).with_y(0.0).normalize_or_zero();
            Vec3::Y * side.y * half_height + outward * radius
        }
        Form::Box { half_size } => half_size * side,
        Form::SeparationRay { length } => Vec3::Z * length * side.z.max(0.0),
        Form::Hull(ref points) => farthest(points.iter().copied(), direction),
        _ => Vec3::ZERO,
    }
}

fn extreme_of_part(part: &Part, direction: Vec3) -> Vec3 {
    let own = part.place.matrix3.transpose() * direction;
    part.place
        .transform_point3(extreme_of_form(&part.form, own))
}

fn is_ray(part: &Part) -> bool {
    matches!(part.form, Form::SeparationRay { .. })
}

fn narrowest(part: &Part) -> f32 {
    let width = |axis: Vec3| (extreme_of_part(part, axis) - extreme_of_part(part, -axis)).dot(axis);
    let axes = Vec3::AXES.map(|axis| part.place.transform_vector3(axis).normalize_or_zero());
    axes.map(width).into_iter().fold(f32::MAX, f32::min)
}

/// Whether a turn about `up` leaves it as it is.
fn is_round_part(part: &Part, up: Vec3) -> bool {
    let axis = match part.form {
        Form::Capsule { .. } | Form::Cylinder { .. } => part.place.y_axis,
        Form::SeparationRay { .. } => part.place.z_axis,
        _ => return false,
    };
    let aside = Vec3::from(part.place.translation).reject_from_normalized(up);
    Vec3::from(axis).normalize_or_zero().dot(up).abs() > ALIKE && aside.length() < SLACK / 10.0
}

/// The collider's farthest point along `direction`, from the mover's position.
pub(super) fn extreme(parts: &[Part], direction: Vec3) -> Vec3 {
    farthest(
        parts.iter().map(|part| extreme_of_part(part, direction)),
        direction,
    )
}

pub(super) fn is_round(parts: &[Part], up: Vec3) -> bool {
    parts.iter().all(|part| is_round_part(part, up))
}

/// All but the measures for crouching.
pub(super) fn hull(parts: &[Part], up: Vec3) -> Hull {
    let feet = -extreme(parts, -up).dot(up);
    let mut solids = parts.iter().filter(|part| !is_ray(part));
    let belly = farthest(solids.clone().map(|part| extreme_of_part(part, -up)), -up);
    Hull {
        feet,
        height: feet + extreme(parts, up).dot(up),
        radius: solids.next().map_or(0.0, |part| narrowest(part) / 2.0),
        legs: (feet + belly.dot(up)).max(0.0),
        ..Hull::default()
    }
}

fn farthest(points: impl Iterator<Item = Vec3>, direction: Vec3) -> Vec3 {
    let by_reach = |a: &Vec3, b: &Vec3| a.dot(direction).total_cmp(&b.dot(direction));
    points.max_by(by_reach).unwrap_or_default()
}
