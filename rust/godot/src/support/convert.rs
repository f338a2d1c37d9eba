//! Between Godot's math types and core's: bit for bit, unless Godot's are double precision.

use glam::{Affine3A, Mat3, Vec2, Vec3};
use godot::prelude::*;

pub(crate) trait ToGlam {
    type Glam;
    fn glam(self) -> Self::Glam;
}

pub(crate) trait ToGodotType {
    type Godot;
    fn godot(self) -> Self::Godot;
}

macro_rules! twins {
    ($($godot:ty, $glam:ty: |$from_godot:ident| $to_glam:expr, |$from_glam:ident| $to_godot:expr;)*) => {$(
        impl ToGlam for $godot {
            type Glam = $glam;

            fn glam(self) -> $glam {
                let $from_godot = self;
                $to_glam
            }
        }

        impl ToGodotType for $glam {
            type Godot = $godot;

            fn godot(self) -> $godot {
                let $from_glam = self;
                $to_godot
            }
        }
    )*};
}

twins! {
    real, f32: |x| x.as_f32(), |x| real::from_f32(x);
    Vector2, Vec2: |v| Vec2::new(v.x.glam(), v.y.glam()), |v| Vector2::new(v.x.godot(), v.y.godot());
    Vector3, Vec3:
        |v| Vec3::new(v.x.glam(), v.y.glam(), v.z.glam()),
        |v| Vector3::new(v.x.godot(), v.y.godot(), v.z.godot());
    Basis, Mat3:
        |b| Mat3::from_cols(b.col_a().glam(), b.col_b().glam(), b.col_c().glam()),
        |m| Basis::from_cols(m.x_axis.godot(), m.y_axis.godot(), m.z_axis.godot());
    Transform3D, Affine3A:
        |t| Affine3A::from_mat3_translation(t.basis.glam(), t.origin.glam()),
        |a| Transform3D::new(Mat3::from(a.matrix3).godot(), Vec3::from(a.translation).godot());
}
