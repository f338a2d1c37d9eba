//! The signals of a guard that is leaving the tree.
//!
//! Godot is then still working on the nodes around it, and crashes if a handler frees one. So the
//! signals wait for a deferred call. A listener that leaves along with the guard may be gone by then,
//! so it hears them as it leaves.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;

use super::signals;

thread_local! {
    /// The listeners that are still in the tree, until the deferred call.
    static WATCHED: RefCell<BTreeMap<InstanceId, Watch>> = const { RefCell::new(BTreeMap::new()) };
}

struct Watch {
    /// Connected to the listener's `tree_exiting`.
    on_exit: Callable,
    guards: BTreeSet<InstanceId>,
}

/// Follows a guard's exit from the tree. If a handler removed it, its signals wait their turn.
pub(crate) fn on_exit(guard: InstanceId) {
    if !signals::is_sending() {
        on_free(guard);
    }
}

/// Runs handlers. Returns whether the guard has to last until the deferred call.
pub(crate) fn on_free(guard: InstanceId) -> bool {
    let listeners = signals::waiting_listeners(guard).into_iter().flatten();
    for listener in listeners.filter_map(|id| Gd::<Node>::try_from_instance_id(id).ok()) {
        let id = listener.instance_id();
        if id == guard || !listener.is_inside_tree() {
            signals::send_early(id, |it| it == guard);
        } else {
            watch(listener, guard);
        }
    }
    let is_awaited = !signals::waiting_listeners(guard).is_empty();
    if is_awaited {
        Callable::from_fn("lightfoot_departure", |_| send()).call_deferred(&[]);
    } else if !signals::is_sending() {
        // A handler that frees its guard must not keep the singleton from repeating the signal.
        signals::retract(guard);
    }
    is_awaited
}

fn watch(mut listener: Gd<Node>, guard: InstanceId) {
    let id = listener.instance_id();
    let begin = || {
        let on_exit = Callable::from_fn("lightfoot_listener_exit", move |_| {
            let guards =
                WATCHED.with_borrow(|watched| watched.get(&id).map(|it| it.guards.clone()));
            signals::send_early(id, |it| {
                guards.as_ref().is_some_and(|all| all.contains(&it))
            });
        });
        listener.connect("tree_exiting", &on_exit);
        let guards = BTreeSet::new();
        Watch { on_exit, guards }
    };
    WATCHED.with_borrow_mut(|watched| watched.entry(id).or_insert_with(begin).guards.insert(guard));
}

fn send() {
    signals::send();
    for (id, Watch { on_exit, .. }) in WATCHED.take() {
        if let Ok(mut listener) = Gd::<Node>::try_from_instance_id(id) {
            listener.disconnect("tree_exiting", &on_exit);
        }
    }
}
