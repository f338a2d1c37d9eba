//! The target that guards neither see nor hear, because the route finder is moving it about.

use std::cell::Cell;

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Factor};

thread_local! {
    static OVERLOOKED: Cell<Option<[InstanceId; 2]>> = const { Cell::new(None) };
}

/// It holds until this is dropped.
pub(crate) struct Overlooked;

impl Overlooked {
    /// The node that guards look for need not be the mover.
    pub fn new(target: InstanceId, mover: InstanceId) -> Self {
        OVERLOOKED.set(Some([target, mover]));
        Self
    }

    pub fn is(node: InstanceId) -> bool {
        OVERLOOKED.get().is_some_and(|it| it.contains(&node))
    }

    pub(super) fn visibility_of(target: InstanceId, own: Factor) -> Factor {
        match Self::is(target) {
            true => Factor::new(0.0).expect("0 is a factor"),
            false => own,
        }
    }
}

impl Drop for Overlooked {
    fn drop(&mut self) {
        OVERLOOKED.set(None);
    }
}
