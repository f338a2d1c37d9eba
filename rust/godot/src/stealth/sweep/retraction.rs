//! Taking back the signals of a tick that a restore has undone. They stay in the queue and are
//! passed over, since searching it for each of a thousand guards would take far longer.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use godot::prelude::*;

thread_local! {
    static NEXT_SERIAL: Cell<u64> = const { Cell::new(0) };
    /// For each node, the serial of the first signal that still counts.
    static RETRACTED: RefCell<BTreeMap<InstanceId, u64>> = const { RefCell::new(BTreeMap::new()) };
}

/// Higher than any before it.
pub(super) fn new_serial() -> u64 {
    NEXT_SERIAL.replace(NEXT_SERIAL.get() + 1)
}

pub(super) fn retract(node: InstanceId) {
    RETRACTED.with_borrow_mut(|nodes| nodes.insert(node, NEXT_SERIAL.get()));
}

pub(super) fn is_retracted(node: InstanceId, serial: u64) -> bool {
    RETRACTED.with_borrow(|nodes| nodes.get(&node).is_some_and(|&first| serial < first))
}

/// For when no signal is waiting.
pub(super) fn clear() {
    RETRACTED.take();
}
