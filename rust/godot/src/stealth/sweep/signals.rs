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

/// With the guard or the walker that it is about.
type Pending = (InstanceId, News);

#[derive(PartialEq)]
enum News {
    Sensed(Event<NodeId>),
    Found { evidence: InstanceId },
    Stepped { floor: Option<InstanceId> },
}

thread_local! {
    static QUEUE: RefCell<VecDeque<Pending>> = const { RefCell::new(VecDeque::new()) };
    static IS_SENDING: Cell<bool> = const { Cell::new(false) };
}

/// Queues events as signals of `guard`.
pub(crate) fn queue_for(guard: InstanceId) -> impl FnMut(Event<NodeId>) {
    move |event| queue((guard, News::Sensed(event)))
}

pub(super) fn queue_find(guard: InstanceId, evidence: InstanceId) {
    queue((guard, News::Found { evidence }));
}

pub(super) fn queue_step(walker: InstanceId, floor: Option<InstanceId>) {
    queue((walker, News::Stepped { floor }));
}

fn queue(pending: Pending) {
    QUEUE.with_borrow_mut(|queue| queue.push_back(pending));
}

pub(super) fn singleton() -> Option<Gd<Object>> {
    Engine::singleton().get_singleton("Lightfoot")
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

/// Drops what a guard or a piece of evidence has yet to send.
pub(crate) fn retract(node: InstanceId) {
    let its_find = News::Found { evidence: node };
    QUEUE.with_borrow_mut(|queue| queue.retain(|(id, news)| *id != node && *news != its_find));
}

struct Sending;

impl Drop for Sending {
    fn drop(&mut self) {
        IS_SENDING.set(false);
    }
}

fn deliver((subject, news): Pending) {
    match news {
        News::Sensed(event) => deliver_event(subject, event),
        News::Found { evidence } => {
            tell(evidence, "found", &[node(Some(subject))]);
            tell_everyone("evidence_found", subject, Some(evidence));
        }
        News::Stepped { floor } if find_node(Some(subject)).is_some() => {
            tell_everyone("footstep", subject, floor);
        }
        News::Stepped { .. } => {}
    }
}

/// Looked up for each emission, since the one before may have freed it.
fn node(id: NodeId) -> Variant {
    let node = id.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
    node.to_variant()
}

fn tell(emitter: InstanceId, signal: &str, arguments: &[Variant]) {
    if let Some(emitter) = find_node(Some(emitter)) {
        emit(&emitter, signal, arguments);
    }
}

fn tell_everyone(signal: &str, subject: InstanceId, object: NodeId) {
    if let Some(singleton) = singleton() {
        emit(&singleton, signal, &[node(Some(subject)), node(object)]);
    }
}

fn deliver_event(guard: InstanceId, event: Event<NodeId>) {
    let tell = |signal, arguments: &[Variant]| tell(guard, signal, arguments);
    let tell_all = |signal, target| {
        tell(signal, &[node(target)]);
        tell_everyone(signal, guard, target);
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
