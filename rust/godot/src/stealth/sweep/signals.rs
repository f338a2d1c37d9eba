//! Guards' signals, queued until their state is final and then sent in order.
//!
//! A signal that a handler causes waits its turn, so every listener hears of a spotting before it hears
//! of the loss.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};

use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::stealth::Event;

use super::retraction;
use crate::stealth::scene::{NodeId, find_node};
use crate::support::{self, ToGodotType};

#[derive(Clone)]
struct Pending {
    serial: u64,
    /// The guard or the walker that it is about.
    subject: InstanceId,
    news: News,
    /// The listeners that could not wait for it.
    heard_by: Vec<InstanceId>,
}

#[derive(Clone)]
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
    move |event| queue(guard, News::Sensed(event))
}

pub(super) fn queue_find(guard: InstanceId, evidence: InstanceId) {
    queue(guard, News::Found { evidence });
}

pub(super) fn queue_step(walker: InstanceId, floor: Option<InstanceId>) {
    queue(walker, News::Stepped { floor });
}

fn queue(subject: InstanceId, news: News) {
    let pending = Pending {
        serial: retraction::new_serial(),
        subject,
        news,
        heard_by: Vec::new(),
    };
    QUEUE.with_borrow_mut(|queue| queue.push_back(pending));
}

pub(super) fn singleton() -> Option<Gd<Object>> {
    Engine::singleton().get_singleton("Lightfoot")
}

/// Comes before the script languages go. By then the scene tree has gone, unless a web page is quitting.
pub(crate) fn shut_down() {
    let release = || singleton().map(|mut it| support::release_scripts(&mut it));
    let tree = Engine::singleton().get_main_loop();
    let root = tree.and_then(|it| it.try_cast::<SceneTree>().ok()?.get_root());
    // Elsewhere, a tree that is still there outlives the library.
    match root.filter(|_| cfg!(target_family = "wasm")) {
        Some(mut root) => {
            let callable = Callable::from_fn("lightfoot_shut_down", move |_| _ = release());
            root.connect("tree_exited", &callable);
        }
        None => _ = release(),
    }
}

/// Runs handlers, so every bound node must be behind a `base_mut()` guard.
pub(crate) fn send() {
    if is_sending() {
        return;
    }
    let _sending = Sending::begin();
    while let Some(pending) = QUEUE.with_borrow_mut(VecDeque::pop_front) {
        match pending.heard_by.is_empty() {
            true => pending.for_each_signal(support::emit),
            false => pending.send_to(|listener| !pending.was_heard_by(listener)),
        }
    }
    retraction::clear();
}

pub(super) fn is_sending() -> bool {
    IS_SENDING.get()
}

/// Gives one `listener` the waiting signals of some guards, ahead of their turn.
pub(super) fn send_early(listener: InstanceId, is_due: impl Fn(InstanceId) -> bool) {
    let mut due = Vec::new();
    QUEUE.with_borrow_mut(|queue| {
        for pending in queue {
            if is_due(pending.subject) && !pending.was_heard_by(Some(listener)) {
                pending.heard_by.push(listener);
                due.push(pending.clone());
            }
        }
    });
    let _sending = Sending::begin();
    for pending in due {
        pending.send_to(|it| it == Some(listener));
    }
}

/// Those who have yet to hear a waiting signal of `guard`. `None` is a callable with no object.
pub(super) fn waiting_listeners(guard: InstanceId) -> BTreeSet<Option<InstanceId>> {
    let mut found = BTreeSet::new();
    QUEUE.with_borrow(|queue| {
        for pending in queue.iter().filter(|it| it.subject == guard) {
            pending.for_each_signal(|emitter, signal, _| {
                let all = support::listeners(emitter, signal).into_iter();
                let ids = all.map(|listener| listener.callable.object_id());
                found.extend(ids.filter(|&id| !pending.was_heard_by(id)));
            });
        }
    });
    found
}

/// Drops what a guard or a piece of evidence has yet to send.
pub(crate) fn retract(node: InstanceId) {
    retraction::retract(node);
    if !is_sending() {
        QUEUE.with_borrow_mut(|queue| queue.retain(|it| !it.is_retracted()));
        retraction::clear();
    }
}

/// While it exists, signals wait. A load decides at its end which of them still hold.
pub(crate) struct HeldSignals {
    first_serial: u64,
    sending: Sending,
}

impl HeldSignals {
    pub fn begin() -> Self {
        Self {
            first_serial: retraction::new_serial(),
            sending: Sending::begin(),
        }
    }

    /// Drops those that have come since the beginning.
    pub fn discard(self) {
        QUEUE.with_borrow_mut(|queue| queue.retain(|it| it.serial < self.first_serial));
    }

    /// Sends all but those of `nodes`, whenever they came.
    pub fn release_without(self, nodes: impl Iterator<Item = InstanceId>) {
        nodes.for_each(retract);
        drop(self.sending);
        send();
    }
}

struct Sending {
    was_sending: bool,
}

impl Sending {
    fn begin() -> Self {
        let was_sending = IS_SENDING.replace(true);
        Self { was_sending }
    }
}

impl Drop for Sending {
    fn drop(&mut self) {
        IS_SENDING.set(self.was_sending);
    }
}

impl Pending {
    fn is_retracted(&self) -> bool {
        let is_retracted = |node| retraction::is_retracted(node, self.serial);
        is_retracted(self.subject)
            || matches!(self.news, News::Found { evidence } if is_retracted(evidence))
    }

    fn was_heard_by(&self, listener: Option<InstanceId>) -> bool {
        listener.is_some_and(|id| self.heard_by.contains(&id))
    }

    fn send_to(&self, is_chosen: impl Fn(Option<InstanceId>) -> bool) {
        self.for_each_signal(|emitter, signal, arguments| {
            let all = support::listeners(emitter, signal).into_iter();
            for listener in all.filter(|it| is_chosen(it.callable.object_id())) {
                listener.notify(emitter, signal, arguments);
            }
        });
    }

    /// Calls `emit` with the node's own signal, and then with the singleton's if it repeats that.
    fn for_each_signal(&self, mut emit: impl FnMut(&Gd<Object>, &str, &[Variant])) {
        let subject = Some(self.subject);
        let mut emit = |emitter: &Gd<Object>, signal: &str, arguments: &[Variant]| {
            if !self.is_retracted() {
                emit(emitter, signal, arguments);
            }
        };
        let mut own = |emitter: NodeId, signal, arguments: &[Variant]| {
            if let Some(emitter) = find_node(emitter) {
                emit(&emitter.upcast(), signal, arguments);
            }
        };
        let (signal, object) = match self.news {
            News::Sensed(Event::SightGained(target)) => {
                return own(subject, "sight_gained", &[node(target)]);
            }
            News::Sensed(Event::SightLost(target)) => {
                return own(subject, "sight_lost", &[node(target)]);
            }
            News::Sensed(Event::AlertChanged(level)) => {
                return own(subject, "alert_changed", vslice![level as i64]);
            }
            News::Sensed(Event::NoiseHeard(place, source)) => {
                return own(subject, "noise_heard", vslice![place.godot(), node(source)]);
            }
            News::Sensed(Event::Spotted(target)) => {
                own(subject, "player_spotted", &[node(target)]);
                ("player_spotted", target)
            }
            News::Sensed(Event::Lost(target)) => {
                own(subject, "player_lost", &[node(target)]);
                ("player_lost", target)
            }
            News::Found { evidence } => {
                own(Some(evidence), "found", &[node(subject)]);
                ("evidence_found", Some(evidence))
            }
            News::Stepped { floor } if find_node(subject).is_some() => ("footstep", floor),
            News::Stepped { .. } => return,
        };
        if let Some(singleton) = singleton() {
            emit(&singleton, signal, &[node(subject), node(object)]);
        }
    }
}

/// Looked up for each emission, since the one before may have freed it.
fn node(id: NodeId) -> Variant {
    let node = id.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
    node.to_variant()
}
