//! The measures of a collider's shapes.

use glam::{Affine3A, Vec3};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConvexPolygonShape3D, CylinderShape3D, SeparationRayShape3D,
    Shape3D, SphereShape3D,
};
use godot::prelude::*;
use lightfoot_core::collision::{ALIKE, Hull, SLACK};

use crate::support::ToGlam;

#[derive(Clone)]
pub(super) enum Form {
    /// A sphere is a capsule with no middle.
    Capsule {
        radius: f32,
        half_height: f32,
    },
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    Box {
        half_size: Vec3,
    },
    SeparationRay {
        length: f32,
    },
    Points(PackedVector3Array),
}

/// One shape, placed relative to the mover's position.
#[derive(Clone)]
pub(super) struct Part {
    pub form: Form,
    pub place: Affine3A,
}

impl Form {
    pub fn of(shape: Gd<Shape3D>) -> Self {
        match_class! { shape,
            shape @ CapsuleShape3D => Self::Capsule {
                radius: shape.get_radius(),
                half_height: shape.get_height() / 2.0,
            },
            shape @ BoxShape3D => Self::Box { half_size: shape.get_size().glam() / 2.0 },
            shape @ CylinderShape3D => Self::Cylinder {
                radius: shape.get_radius(),
                half_height: shape.get_height() / 2.0,
            },
            shape @ SphereShape3D => Self::Capsule {
                radius: shape.get_radius(),
                half_height: shape.get_radius(),
            },
            shape @ SeparationRayShape3D => Self::SeparationRay { length: shape.get_length() },
            shape @ ConvexPolygonShape3D => Self::Points(shape.get_points()),
            _ => Self::Points(PackedVector3Array::new()),
        }
    }

    /// Its farthest point along `direction`, or the middle of its farthest face.
    fn extreme(&self, direction: Vec3) -> Vec3 {
        let side = Vec3::select(
            direction.abs().cmplt(Vec3::splat(1e-4)),
            Vec3::ZERO,
            direction.signum(),
        );
        match *self {
            Self::Capsule {
                radius,
                half_height,
            } => Vec3::Y * side.y * (half_height - radius) + direction.normalize_or_zero() * radius,
            Self::Cylinder {
                radius,
                half_height,
            } => {
                let outward = (direction * side.abs()).with_y(0.0).normalize_or_zero();
                Vec3::Y * side.y * half_height + outward * radius
            }
            Self::Box { half_size } => half_size * side,
            Self::SeparationRay { length } => Vec3::Z * length * side.z.max(0.0),
            Self::Points(ref points) => farthest(
                points.as_slice().iter().map(|point| point.glam()),
                direction,
            ),
        }
    }
}

impl Part {
    fn extreme(&self, direction: Vec3) -> Vec3 {
        let own = self.place.matrix3.transpose() * direction;
        self.place.transform_point3(self.form.extreme(own))
    }

    fn is_ray(&self) -> bool {
        matches!(self.form, Form::SeparationRay { .. })
    }

    fn narrowest(&self) -> f32 {
        let width = |axis: Vec3| (self.extreme(axis) - self.extreme(-axis)).dot(axis);
        let axes = Vec3::AXES.map(|axis| self.place.transform_vector3(axis).normalize_or_zero());
        axes.map(width).into_iter().fold(f32::MAX, f32::min)
    }

    /// Whether a turn about `up` leaves it as it is.
    fn is_round(&self, up: Vec3) -> bool {
        let axis = match self.form {
            Form::Capsule { .. } | Form::Cylinder { .. } => self.place.y_axis,
            Form::SeparationRay { .. } => self.place.z_axis,
            Form::Box { .. } | Form::Points(_) => return false,
        };
        let aside = Vec3::from(self.place.translation).reject_from_normalized(up);
        Vec3::from(axis).normalize_or_zero().dot(up).abs() > ALIKE && aside.length() < SLACK / 10.0
    }
}

/// The collider's farthest point along `direction`, from the mover's position.
pub(super) fn extreme(parts: &[Part], direction: Vec3) -> Vec3 {
    farthest(parts.iter().map(|part| part.extreme(direction)), direction)
}

pub(super) fn is_round(parts: &[Part], up: Vec3) -> bool {
    parts.iter().all(|part| part.is_round(up))
}

/// All but the measures for crouching.
pub(super) fn hull(parts: &[Part], up: Vec3) -> Hull {
    let feet = -extreme(parts, -up).dot(up);
    let mut solids = parts.iter().filter(|part| !part.is_ray());
    let belly = farthest(solids.clone().map(|part| part.extreme(-up)), -up);
    Hull {
        feet,
        height: feet + extreme(parts, up).dot(up),
        radius: solids.next().map_or(0.0, |part| part.narrowest() / 2.0),
        legs: (feet + belly.dot(up)).max(0.0),
        ..Hull::default()
    }
}

fn farthest(points: impl Iterator<Item = Vec3>, direction: Vec3) -> Vec3 {
    let by_reach = |a: &Vec3, b: &Vec3| a.dot(direction).total_cmp(&b.dot(direction));
    points.max_by(by_reach).unwrap_or_default()
}
