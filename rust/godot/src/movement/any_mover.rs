//! A mover of any of the three classes.

use godot::prelude::*;

use super::{ArcJumpMover, DoubleJumpCharacter, Motor, VariableJumpBody};

#[derive(Clone)]
pub(crate) enum AnyMover {
    DoubleJump(Gd<DoubleJumpCharacter>),
    VariableJump(Gd<VariableJumpBody>),
    ArcJump(Gd<ArcJumpMover>),
}

impl AnyMover {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        (node.try_cast().map(Self::DoubleJump))
            .or_else(|node| node.try_cast().map(Self::VariableJump))
            .or_else(|node| node.try_cast().map(Self::ArcJump))
            .ok()
    }

    /// The node is bound while `action` runs, so that must not call into the engine.
    pub fn with_motor<T>(&mut self, action: impl FnOnce(&mut Motor) -> T) -> T {
        match self {
            Self::DoubleJump(node) => action(&mut node.bind_mut().motor),
            Self::VariableJump(node) => action(&mut node.bind_mut().motor),
            Self::ArcJump(node) => action(&mut node.bind_mut().motor),
        }
    }
}
