//! What the editor's previews and warnings ask about a mover. None of it changes one.

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use lightfoot_core::movement::Tuning;

use super::{AnyMover, Motor};
use crate::physics::collider::Collider;
use crate::support::ToGlam;

impl AnyMover {
    pub fn as_node_3d(&self) -> Gd<Node3D> {
        match self {
            Self::Character(node) => node.clone().upcast(),
            Self::Body(node) => node.clone().upcast(),
            Self::Box(node) => node.clone().upcast(),
        }
    }

    pub fn read_motor<T>(&self, read: impl FnOnce(&Motor) -> T) -> T {
        match self {
            Self::Character(node) => read(&node.bind().motor),
            Self::Body(node) => read(&node.bind().motor),
            Self::Box(node) => read(&node.bind().motor),
        }
    }

    /// The tuning that its next tick would have, with the timing of its animations.
    pub fn tuning(&self) -> Tuning {
        let mut tuning = self.read_motor(|motor| motor.tuning);
        if let Self::Character(node) = self {
            node.bind().animator.read_timing(&mut tuning);
        }
        tuning
    }

    /// It is in the tree.
    pub fn is_kept_from_turning(&self) -> bool {
        self.read_motor(|motor| motor.node_to_turn(&self.as_node_3d()).is_none())
    }
}

/// Whether a crouch or a tuck would leave the body's collider as it is.
pub(crate) fn has_rigid_height(body: &Gd<CharacterBody3D>) -> bool {
    let (basis, up) = (body.get_global_basis(), body.get_up_direction().glam());
    Collider::default().hull(body, basis, up).height == 0.0
}
