//! Boxes along the axes, and crossing to parry's double precision.

use glam::{Affine3A, Vec3};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Vector;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// It meets nothing, and joins as nothing.
    pub const EMPTY: Self = Self {
        min: Vec3::MAX,
        max: Vec3::MIN,
    };

    pub fn at(point: Vec3) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        (points.into_iter().map(Self::at)).fold(Self::EMPTY, Self::joined)
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    pub fn transformed(self, by: Affine3A) -> Self {
        if self.is_empty() {
            return self;
        }
        let (centre, half) = (by.transform_point3(self.centre()), self.size() / 2.0);
        let half = by.matrix3.abs() * half;
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn holds(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    pub fn distance(self, point: Vec3) -> f32 {
        self.nearest(point).distance(point)
    }

    pub(super) fn aabb(self) -> Aabb {
        Aabb::new(wide(self.min), wide(self.max))
    }
}

#[inline]
pub(super) fn wide(vector: Vec3) -> Vector {
    Vector::new(vector.x.into(), vector.y.into(), vector.z.into())
}

#[inline]
pub(super) fn narrow(vector: Vector) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}
