//! Between the world's axes and the finder's, in which up is +Y.

use glam::{Affine3A, Mat3, Quat, Vec3};
use godot::prelude::*;
use lightfoot_core::route::Bounds;

use crate::support::{ToGlam, ToGodotType};

#[derive(Clone, Copy, Default)]
pub(crate) struct Upright(Mat3);

impl Upright {
    pub fn of(up: Vec3) -> Self {
        Self(Mat3::from_quat(Quat::from_rotation_arc(up, Vec3::Y)))
    }

    pub fn inward(self, vector: Vec3) -> Vec3 {
        self.0 * vector
    }

    pub fn outward(self, vector: Vec3) -> Vec3 {
        self.0.transpose() * vector
    }

    pub fn pose(self, global: Transform3D) -> Affine3A {
        Affine3A::from_mat3(self.0) * global.glam()
    }

    /// Around a box in the space of a node that is at `global`.
    pub fn bounds(self, global: Transform3D, local: Aabb) -> Bounds {
        let around = self.pose(global).godot() * local;
        let (min, max) = (around.position.glam(), around.end().glam());
        Bounds { min, max }
    }
}
