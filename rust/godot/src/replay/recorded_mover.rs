//! The mover that a recorder works on.

use godot::global::Error;
use godot::prelude::*;

use crate::movers::{AnyMover, Motor};

pub(super) struct RecordedMover {
    pub node: Gd<Node3D>,
    mover: AnyMover,
}

impl RecordedMover {
    pub fn of(node: Gd<Node3D>) -> Option<Self> {
        let mover = AnyMover::of(node.clone().upcast())?;
        Some(Self { node, mover })
    }

    pub fn with_motor<T>(&mut self, action: impl FnOnce(&mut Motor) -> T) -> T {
        self.mover.with_motor(action)
    }

    pub fn capture(&mut self) -> Vec<u8> {
        let bytes = self.node.call("capture_snapshot", &[]);
        bytes
            .try_to::<PackedByteArray>()
            .unwrap_or_default()
            .to_vec()
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Error {
        let bytes = PackedByteArray::from(snapshot);
        let verdict = self.node.call("restore_snapshot", vslice![bytes]);
        verdict.try_to().unwrap_or(Error::FAILED)
    }
}
