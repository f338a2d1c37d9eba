//! The target that guards do not see, because the route finder is moving it about.

use std::cell::Cell;

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Factor};

thread_local! {
    static OVERLOOKED: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

/// It holds until this is dropped.
pub(crate) struct Overlooked;

impl Overlooked {
    pub fn new(target: InstanceId) -> Self {
        OVERLOOKED.set(Some(target));
        Self
    }

    pub(super) fn visibility_of(target: InstanceId, own: Factor) -> Factor {
        match OVERLOOKED.get() == Some(target) {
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
