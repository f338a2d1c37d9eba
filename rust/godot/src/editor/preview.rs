//! All that a node's preview depends on, so that a change shows as inequality.

use godot::prelude::*;

use super::guard_preview::GuardPreview;
use super::handle::Handle;
use super::movers::{JumpPreview, SpringPreview};
use super::pose::is_usable;
use crate::debug_draw::Sketch;
use crate::movers::AnyMover;

#[derive(Clone, PartialEq)]
pub(super) enum Preview {
    Guard(GuardPreview),
    Mover(JumpPreview),
    /// It depends on other nodes and has no gizmo, so [`Self::of`] does not make it.
    Spring(SpringPreview),
}

impl Preview {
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
            Ok(guard) => GuardPreview::of(&guard).map(Self::Guard),
            Err(other) => JumpPreview::of(&other).map(Self::Mover),
        }
    }

    /// Lines that show whether or not the node is selected.
    pub fn outline(&self) -> Sketch {
        match self {
            Self::Guard(view) => view.outline(),
            Self::Mover(jump) => jump.outline(),
            Self::Spring(_) => Sketch::default(),
        }
    }

    pub fn add_details(&self, sketch: &mut Sketch) {
        match self {
            Self::Guard(view) => view.add_details(sketch),
            Self::Mover(jump) => jump.add_details(sketch),
            Self::Spring(spring) => spring.add_details(sketch),
        }
    }

    /// A handle keeps its index whatever is dragged.
    pub fn handles(&self) -> Vec<Handle> {
        match self {
            Self::Guard(view) => view.handles(),
            Self::Mover(jump) => jump.handles(),
            Self::Spring(_) => Vec::new(),
        }
    }
}
