//! Light levels for targets that are asked while threaded physics forbids measuring them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;

use crate::stealth::scene::{find_node, light_on_parent};

thread_local! {
    /// By `LightfootTarget`.
    static LEVELS: RefCell<BTreeMap<InstanceId, f32>> = const { RefCell::new(BTreeMap::new()) };
}

/// The level of the latest tick. It is 0 at first, and measured on every tick from then on.
pub(crate) fn read(target: InstanceId) -> f32 {
    LEVELS.with_borrow_mut(|levels| *levels.entry(target).or_default())
}

pub(super) fn measure_all() {
    LEVELS.with_borrow_mut(|levels| {
        levels.retain(|&id, level| {
            let target = find_node(Some(id));
            target
                .map(|target| *level = light_on_parent(&target))
                .is_some()
        });
    });
}
