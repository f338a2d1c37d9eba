//! The kinds of collision shape that a body can measure and resize.

use glam::Vec3;
use godot::classes::{BoxShape3D, CapsuleShape3D, CylinderShape3D, Shape3D, SphereShape3D};
use godot::prelude::*;

use super::direct_shape;
use crate::support::ToGlam;

pub(crate) enum Solid {
    Capsule(Gd<CapsuleShape3D>),
    Cylinder(Gd<CylinderShape3D>),
    Box(Gd<BoxShape3D>),
    Sphere(Gd<SphereShape3D>),
    Other,
}

impl Solid {
    pub fn of(shape: Gd<Shape3D>) -> Self {
        (shape.try_cast().map(Self::Capsule))
            .or_else(|shape| shape.try_cast().map(Self::Cylinder))
            .or_else(|shape| shape.try_cast().map(Self::Box))
            .or_else(|shape| shape.try_cast().map(Self::Sphere))
            .unwrap_or(Self::Other)
    }

    pub fn half_size(&self) -> Vec3 {
        let round = |radius, height: f32| Vec3::new(radius, height / 2.0, radius);
        match self {
            Self::Capsule(shape) => {
                let (radius, height) = direct_shape::radius_and_height(shape);
                round(radius, height)
            }
            Self::Cylinder(shape) => round(shape.get_radius(), shape.get_height()),
            Self::Box(shape) => shape.get_size().glam() / 2.0,
            Self::Sphere(shape) => Vec3::splat(shape.get_radius()),
            Self::Other => Vec3::ZERO,
        }
    }

    /// How far it reaches from its centre along `direction`, in its own space.
    pub fn extent(&self, half: Vec3, direction: Vec3) -> f32 {
        match self {
            Self::Box(_) => half.dot(direction.abs()),
            Self::Cylinder(_) => {
                half.y * direction.y.abs() + half.x * direction.with_y(0.0).length()
            }
            _ => (half.y - half.x) * direction.y.abs() + half.x * direction.length(),
        }
    }

    /// `None` if it cannot be resized.
    pub fn least_height(&self, half: Vec3) -> Option<f32> {
        match self {
            Self::Capsule(_) => Some(half.x * 2.0),
            Self::Cylinder(_) | Self::Box(_) => Some(0.0),
            Self::Sphere(_) | Self::Other => None,
        }
    }

    pub fn set_half_size(&mut self, half: Vec3) {
        match self {
            Self::Capsule(shape) => shape.set_radius(half.x),
            Self::Cylinder(shape) => shape.set_radius(half.x),
            Self::Sphere(shape) => shape.set_radius(half.x),
            Self::Box(shape) => shape.set_size(Vector3::new(half.x, half.y, half.z) * 2.0),
            Self::Other => {}
        }
        self.set_height(half.y * 2.0);
    }

    pub fn set_height(&mut self, height: f32) {
        match self {
            Self::Capsule(shape) => shape.set_height(height),
            Self::Cylinder(shape) => shape.set_height(height),
            Self::Box(shape) => {
                let size = shape.get_size();
                shape.set_size(Vector3::new(size.x, height, size.z));
            }
            Self::Sphere(_) | Self::Other => {}
        }
    }
}
