//! Points and directions, with +Y as up.

use glam::{Affine3A, Mat3, Quat, Vec3};

use crate::geometry::Bounds;

/// Between the world's axes and those in which up is +Y.
#[derive(Debug, Clone, Copy, Default)]
pub struct Upright(Mat3);

/// A point that stays with the body that carries it, if there is one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Spot {
    pub carrier: Option<usize>,
    /// In the carrier's space, or else upright.
    pub local: Vec3,
}

impl Upright {
    pub fn of(up: Vec3) -> Self {
        Self(Mat3::from_quat(Quat::from_rotation_arc(up, Vec3::Y)))
    }

    #[inline]
    pub fn inward(self, vector: Vec3) -> Vec3 {
        self.0 * vector
    }

    #[inline]
    pub fn outward(self, vector: Vec3) -> Vec3 {
        self.0.transpose() * vector
    }

    pub(crate) fn bounds_in(self, global: Bounds) -> Bounds {
        global.transformed(Affine3A::from_mat3(self.0))
    }

    pub(crate) fn bounds_out(self, upright: Bounds) -> Bounds {
        upright.transformed(Affine3A::from_mat3(self.0.transpose()))
    }
}

impl Spot {
    pub fn fixed(point: Vec3) -> Self {
        Self {
            carrier: None,
            local: point,
        }
    }
}

/// The part of `vector` that lies across the ground.
#[inline]
pub(crate) fn across(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// Eight level directions.
pub(crate) fn compass() -> [Vec3; 8] {
    let (x, z) = (Vec3::X, Vec3::Z);
    [x, x + z, z, z - x, -x, -x - z, -z, x - z].map(Vec3::normalize)
}
