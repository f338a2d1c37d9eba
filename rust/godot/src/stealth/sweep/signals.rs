//! Guards' signals, queued until their state is final and then sent in order.
//!
//! A signal that a handler causes waits its turn, so every listener hears of a spotting before it hears
//! of the loss.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::stealth::Event;

use crate::stealth::scene::{NodeId, find_node};
use crate::support::{ToGodotType, emit};

type Pending = (InstanceId, Event<NodeId>);

thread_local! {
    static QUEUE: RefCell<VecDeque<Pending>> = const { RefCell::new(VecDeque::new()) };
    static IS_SENDING: Cell<bool> = const { Cell::new(false) };
}

/// Queues events as signals of `guard`.
pub(crate) fn queue_for(guard: InstanceId) -> impl FnMut(Event<NodeId>) {
    move |event| QUEUE.with_borrow_mut(|queue| queue.push_back((guard, event)))
}

/// Runs handlers, so every bound node must be behind a `base_mut()` guard.
pub(crate) fn send() {
    if IS_SENDING.replace(true) {
        return;
    }
    let _sending = Sending;
    while let Some(pending) = QUEUE.with_borrow_mut(VecDeque::pop_front) {
        deliver(pending);
    }
}

/// Sends the signals of a guard that is being freed, which cannot wait their turn.
pub(crate) fn send_last(guard: InstanceId) {
    let next = |queue: &mut VecDeque<Pending>| {
        let index = queue.iter().position(|&(id, _)| id == guard)?;
        queue.remove(index)
    };
    while let Some(pending) = QUEUE.with_borrow_mut(next) {
        deliver(pending);
    }
}

/// Drops what a guard has yet to send.
pub(crate) fn retract(guard: InstanceId) {
    QUEUE.with_borrow_mut(|queue| queue.retain(|&(id, _)| id != guard));
}

struct Sending;

impl Drop for Sending {
    fn drop(&mut self) {
        IS_SENDING.set(false);
    }
}

fn deliver((guard, event): Pending) {
    // Looked up for each emission, since the one before may have freed it.
    let node = |id: NodeId| find_node(id).to_variant();
    let tell = |signal, arguments: &[Variant]| {
        if let Some(guard) = find_node(Some(guard)) {
            emit(&guard, signal, arguments);
        }
    };
    let tell_all = |signal, target| {
        tell(signal, &[node(target)]);
        if let Some(singleton) = Engine::singleton().get_singleton("Lightfoot") {
            emit(&singleton, signal, &[node(Some(guard)), node(target)]);
        }
    };
    match event {
        Event::SightGained(target) => tell("sight_gained", &[node(target)]),
        Event::SightLost(target) => tell("sight_lost", &[node(target)]),
        Event::Spotted(target) => tell_all("player_spotted", target),
        Event::Lost(target) => tell_all("player_lost", target),
        Event::AlertChanged(level) => tell("alert_changed", &[(level as i64).to_variant()]),
        Event::NoiseHeard(location, source) => {
            tell(
                "noise_heard",
                &[location.godot().to_variant(), node(source)],
            );
        }
    }
}
