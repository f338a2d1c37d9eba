//! A mover of any of the three classes, as recorders and the editor use it.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::bounded::OutOfRange;
use lightfoot_core::movement::{JumpTuning, Tuning};

use super::motor::Motor;
use super::mover::{HasMotor, Mover};
use super::nodes::{ArcJumpMover, DoubleJumpCharacter, VariableJumpBody, inspector};
use super::snapshot;
use crate::support::address::Scope;

#[derive(Clone)]
pub(crate) enum AnyMover {
    Character(Gd<DoubleJumpCharacter>),
    Body(Gd<VariableJumpBody>),
    Box(Gd<ArcJumpMover>),
}

/// Evaluates `$action` with `$node` as the `Gd` of whichever class it is.
macro_rules! of_any_class {
    ($mover:expr, $node:ident => $action:expr) => {
        match $mover {
            AnyMover::Character($node) => $action,
            AnyMover::Body($node) => $action,
            AnyMover::Box($node) => $action,
        }
    };
}
pub(super) use of_any_class;

impl AnyMover {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        (node.try_cast().map(Self::Character))
            .or_else(|node| node.try_cast().map(Self::Body))
            .or_else(|node| node.try_cast().map(Self::Box))
            .ok()
    }

    pub fn as_node_3d(&self) -> Gd<Node3D> {
        of_any_class!(self, node => node.clone().upcast())
    }

    /// The node is bound while `action` runs, so that must not call into the engine.
    pub fn with_motor<T>(&mut self, action: impl FnOnce(&mut Motor) -> T) -> T {
        of_any_class!(self, node => action(node.bind_mut().motor_mut()))
    }

    pub fn read_motor<T>(&self, read: impl FnOnce(&Motor) -> T) -> T {
        of_any_class!(self, node => read(node.bind().motor()))
    }

    /// The tuning that its next step would have, with the timing of its animations.
    pub fn tuning(&self) -> Tuning {
        of_any_class!(self, node => node.bind().tuning())
    }

    pub fn set_jump(&mut self, jump: JumpTuning) -> Result<(), OutOfRange> {
        of_any_class!(self, node => node.bind_mut().set_jump(jump))
    }

    /// `None` after an error that says why.
    pub fn capture(&self) -> Option<Vec<u8>> {
        of_any_class!(self, node => snapshot::capture(node.clone()))
    }

    /// Moving it may run its script, which may free it.
    pub fn restore(&self, bytes: &[u8]) -> Error {
        of_any_class!(self, node => snapshot::restore(node.clone(), bytes))
    }

    /// Its part of a quick save. The error says what cannot be stored, and the fix.
    pub fn capture_in(&self, scope: &Scope) -> Result<Vec<u8>, String> {
        of_any_class!(self, node => snapshot::capture_in(node.clone(), scope))
    }

    /// Finds all that could refuse `bytes`, but for its abilities. A refusal has been reported.
    pub fn check(&self, bytes: &[u8]) -> Result<(), Error> {
        of_any_class!(self, node => snapshot::decode(node, bytes).map(drop))
    }

    pub fn restore_in(&self, scope: &Scope, bytes: &[u8]) -> Result<(), Error> {
        of_any_class!(self, node => snapshot::restore_in(node.clone(), scope, bytes))
    }

    /// Tells its recorders of a quick save that it is in.
    pub fn note_capture(&self, saved: &[u8]) {
        self.read_motor(|motor| motor.observers.iter().for_each(|it| it.captured(saved)));
    }

    /// Likewise of a load, once that can no longer be refused.
    pub fn note_restore(&self, saved: &[u8], snapshot: &[u8]) {
        let observers = self.read_motor(|motor| motor.observers.clone());
        observers.iter().for_each(|it| it.restored(saved, snapshot));
    }
}

/// The configuration warnings of `node`, if it is a mover.
pub(crate) fn warnings(node: &Gd<Node>) -> PackedStringArray {
    let found = AnyMover::of(node.clone())
        .map(|mover| of_any_class!(&mover, node => super::warnings::of(&*node.bind())));
    found.unwrap_or_default()
}

/// The choices that the inspector offers for the property `name`, if `node` is a mover.
pub(crate) fn suggestions(node: &Gd<Node>, name: &str) -> Option<Vec<String>> {
    inspector::suggestions::<DoubleJumpCharacter>(node, name)
}
