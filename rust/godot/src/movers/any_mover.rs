//! A mover of any of the three classes.

use godot::prelude::*;

use super::{ArcJumpMover, DoubleJumpCharacter, Motor, VariableJumpBody};

#[derive(Clone)]
pub(crate) enum AnyMover {
    Character(Gd<DoubleJumpCharacter>),
    Body(Gd<VariableJumpBody>),
    Box(Gd<ArcJumpMover>),
}

impl AnyMover {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        (node.try_cast().map(Self::Character))
            .or_else(|node| node.try_cast().map(Self::Body))
            .or_else(|node| node.try_cast().map(Self::Box))
            .ok()
    }

    /// The node is bound while `action` runs, so that must not call into the engine.
    pub fn with_motor<T>(&mut self, action: impl FnOnce(&mut Motor) -> T) -> T {
        match self {
            Self::Character(node) => action(&mut node.bind_mut().motor),
            Self::Body(node) => action(&mut node.bind_mut().motor),
            Self::Box(node) => action(&mut node.bind_mut().motor),
        }
    }
}
