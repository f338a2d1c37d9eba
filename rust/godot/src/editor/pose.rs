//! Transforms that a preview can be drawn in.

use godot::prelude::*;

/// Whether it can be inverted.
pub(super) fn is_usable(pose: Transform3D) -> bool {
    pose.is_finite() && pose.basis.determinant().abs() > 1e-9
}

/// `pose`, which is usable, without its scale.
pub(super) fn rigid(pose: Transform3D) -> Transform3D {
    let back = pose.basis.col_c().normalized_or_zero();
    let right = pose.basis.col_b().cross(back).normalized_or_zero();
    let basis = Basis::from_cols(right, back.cross(right), back);
    Transform3D::new(basis, pose.origin)
}
