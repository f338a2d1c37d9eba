//! All that a node's preview depends on, so that a change shows as inequality.

use godot::prelude::*;

use super::handle::Handle;
use super::jump::Jumper;
use super::view::View;
use crate::editor::sketch::Sketch;
use crate::movers::AnyMover;

pub(super) const OUTLINE: Color = Color::from_rgb(1.0, 0.8, 0.25);

#[derive(Clone, PartialEq)]
pub(super) enum Subject {
    Guard(View),
    Mover(Jumper),
}

impl Subject {
    pub fn is_for(node: &Gd<Node3D>) -> bool {
        node.is_class("GuardVision") || AnyMover::of(node.clone().upcast()).is_some()
    }

    /// None for a node that has no preview, or is nowhere.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let node = node.clone().try_cast::<Node3D>().ok()?;
        if !node.is_inside_tree() || !is_usable(node.get_global_transform()) {
            return None;
        }
        match node.try_cast() {
            Ok(guard) => View::of(&guard).map(Self::Guard),
            Err(other) => Jumper::of(&other).map(Self::Mover),
        }
    }

    /// Lines that show whether or not the node is selected.
    pub fn outline(&self) -> Sketch {
        match self {
            Self::Guard(view) => view.outline(),
            Self::Mover(jumper) => jumper.outline(),
        }
    }

    pub fn add_details(&self, sketch: &mut Sketch) {
        match self {
            Self::Guard(view) => view.add_details(sketch),
            Self::Mover(jumper) => jumper.add_details(sketch),
        }
    }

    /// A handle keeps its index whatever is dragged.
    pub fn handles(&self) -> Vec<Handle> {
        match self {
            Self::Guard(view) => view.handles(),
            Self::Mover(jumper) => jumper.handles(),
        }
    }
}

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
