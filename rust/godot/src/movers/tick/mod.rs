//! One step of a mover: read its input, move it, then tell of what happened.
//!
//! Scripts run during a step, and may call the mover or free it. So a step works from a `Gd`, and
//! each stage borrows the node only while it runs no script.

mod signals;

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::movement::Event;

use super::collision;
use super::mover::Mover;
use super::observers::Observers;
use crate::diagnostics::{self, Work};
use crate::support::{self, Hold, ToGlam};

pub(super) use signals::miss_number;

/// The class's share of the physics tick. The script's own function has run by now.
pub(super) fn on_physics_process<M: Mover>(mover: &mut M) {
    let motor = mover.motor();
    if support::in_editor() || !motor.stepping.auto_step || motor.keep_alive.is_freed() {
        return;
    }
    if !godot::init::is_main_thread() {
        if !std::mem::replace(&mut mover.motor_mut().reported_thread, true) {
            support::on_main_thread(&mover.as_node(), "moving");
        }
        return;
    }
    let due = collision::with_node(mover, |mover, node| {
        let is_due = mover.motor().stepping.is_automatic(node);
        is_due.then(|| node.get_physics_process_delta_time())
    });
    if let Some(Ok(delta)) = due.map(Delta::new) {
        let this = mover.to_gd();
        // gdext has borrowed the node for the notification. This sets that borrow aside.
        let _unborrowed = mover.base_mut();
        step(this, delta, Caller::Engine);
    }
}

pub(super) fn step_by_hand<M: Mover>(this: Gd<M>, delta: f64) {
    if let Some(delta) = support::manual_delta(&this.clone().upcast::<Node>(), delta) {
        step(this, delta, Caller::Script);
    }
}

#[derive(PartialEq)]
enum Caller {
    Engine,
    Script,
}

fn step<M: Mover>(mut this: Gd<M>, delta: Delta, caller: Caller) {
    if delta.get() == 0.0 {
        return;
    }
    let stopwatch = diagnostics::stopwatch(Work::Movers);
    let (hold, observers) = read_input(&mut *this.bind_mut());
    let events = collision::advance(&mut this, delta, &hold);
    // A script may step again before the engine does, as rollback does.
    if caller == Caller::Script {
        collision::publish(&mut *this.bind_mut());
    }
    drop(stopwatch);
    if !events.is_empty() || !observers.is_empty() {
        announce(&this, &hold, &observers, events);
    }
}

/// Returns what keeps the node alive for the rest of the step, and those who follow the step.
fn read_input(mover: &mut impl Mover) -> (Hold, Observers) {
    let up = collision::adopt_writes(mover);
    collision::with_node(mover, |mover, node| {
        let motor = mover.motor_mut();
        let replayed = motor.observers.feed();
        motor.input.take(node, &motor.tuning.stick, up, replayed);
        motor.steps += 1;
        (motor.keep_alive.hold(), motor.observers.clone())
    })
}

fn announce<M: Mover>(this: &Gd<M>, hold: &Hold, observers: &Observers, events: Vec<Event>) {
    let node = this.clone().upcast::<Node3D>();
    if !observers.is_empty() && node.is_inside_tree() {
        let input = this.bind().motor().input.last;
        let position = node.get_global_position().glam();
        observers
            .iter()
            .for_each(|observer| observer.stepped(input, position));
    }
    for event in events.into_iter().take_while(|_| !hold.is_freed()) {
        signals::announce(&node, event);
    }
    observers.iter().for_each(|observer| observer.announce());
}
