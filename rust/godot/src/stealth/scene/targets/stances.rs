//! Who is crouching. A script may answer, so this is asked before anything is borrowed.

use std::cell::RefCell;

use godot::prelude::*;

use crate::stealth::scene::places::covers;

thread_local! {
    static CROUCHING: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

/// Asks each of the `targets` for its `is_crouching()`, if any cover cares.
pub(crate) fn ask(targets: impl FnOnce() -> Vec<Gd<Node>>) {
    if !covers::any_needs_a_crouch() {
        return;
    }
    let crouching = |mut target: Gd<Node>| {
        let id = target.instance_id_unchecked();
        let can_tell = target.is_instance_valid() && target.has_method("is_crouching");
        (can_tell && target.call("is_crouching", &[]).booleanize()).then_some(id)
    };
    CROUCHING.set(targets().into_iter().filter_map(crouching).collect());
}

/// As of the last [`ask`].
pub(super) fn is_crouching(target: InstanceId) -> bool {
    CROUCHING.with_borrow(|crouching| crouching.contains(&target))
}
