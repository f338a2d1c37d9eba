//! One step of a mover: read its input, run its abilities, move it, then tell of what happened.
//!
//! Scripts run during a step, and may call the mover or free it. So a step works from a `Gd`, and
//! each stage borrows the node only while it runs no script.

mod signals;

use std::rc::Rc;

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta, Factor};
use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::Event;
use lightfoot_core::replay::Frame;

use super::abilities::{AbilityList, Announcement, Outcome};
use super::mover::Mover;
use super::observers::Observers;
use super::pilot::Helm;
use super::zones::Visits;
use super::{collision, planning};
use crate::diagnostics::{self, Work};
use crate::physics::placing;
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
    let due = collision::with_collider(mover, |mover, collider| {
        let node = &collider.direct;
        let is_due = mover.motor().stepping.is_automatic(node);
        is_due.then(|| node.get_physics_process_delta_time())
    });
    if let Some(Ok(delta)) = due.map(Delta::new) {
        let this = mover.this();
        // gdext has borrowed the node for the notification. This sets that borrow aside.
        let _unborrowed = mover.base_mut();
        step(this, delta, Caller::Engine);
    }
}

pub(super) fn step_by_hand<M: Mover>(this: Gd<M>, delta: f64) {
    let (node, fix) = (
        this.upcast_ref::<Node>(),
        "Move it through the LightfootMotion",
    );
    if let Some(delta) = support::manual_delta(node, delta)
        && this.bind().motor().abilities.allow(node, "step()", fix)
    {
        step(this, delta, Caller::Script);
    }
}

#[derive(PartialEq)]
enum Caller {
    Engine,
    Script,
}

fn step<M: Mover>(mut this: Gd<M>, delta: Delta, caller: Caller) {
    if delta.get() == 0.0 || this.bind().motor().is_withdrawn {
        return;
    }
    let stopwatch = diagnostics::stopwatch(Work::Movers);
    placing::follow_server();
    let pilot = this.bind().motor().pilot();
    let helm = pilot.as_ref().and_then(|it| it.steer(delta));
    let step = begin(&mut *this.bind_mut(), helm.as_ref());
    let (hold, observers, abilities) = (&step.hold, &step.observers, step.abilities.as_deref());
    if !observers.is_empty() {
        observers.before_step();
        if hold.is_freed() || !this.upcast_ref::<Node>().is_inside_tree() {
            return;
        }
    }
    let taken = abilities.map_or_else(Vec::new, |it| {
        it.take_input(step.listens, observers, helm.as_ref())
    });
    let hurry = helm.and_then(|it| Some(Hurry::begin(&mut this, it.speed_scale?)));
    let events = planning::advance(&mut this, abilities, step.zones.is_some(), delta, hold);
    hurry.into_iter().for_each(|it| it.end(&mut this));
    let outcomes = planning::interact(&this, abilities, delta, hold);
    let signals = abilities.map_or_else(Vec::new, |it| it.end_step(delta.get()));
    // A script may step again before the engine does, as rollback does.
    if caller == Caller::Script {
        collision::publish(&mut *this.bind_mut());
    }
    drop(stopwatch);
    let has_visits = step.zones.as_ref().is_some_and(Visits::has_news);
    let has_news = !events.is_empty() || !signals.is_empty() || !outcomes.is_empty();
    if has_visits || has_news || !observers.is_empty() {
        announce(&this, &step, &taken, signals, outcomes, events);
    }
    if let Some(pilot) = pilot.filter(|_| !hold.is_freed()) {
        pilot.announce();
    }
}

/// A pilot's `speed_scale`, in place of the mover's own for one step.
struct Hurry {
    own: Factor,
    lent: Factor,
}

impl Hurry {
    fn begin<M: Mover>(this: &mut Gd<M>, lent: Factor) -> Self {
        let own = std::mem::replace(
            &mut this.bind_mut().motor_mut().tuning.walk.speed_scale,
            lent,
        );
        Self { own, lent }
    }

    /// What an ability's script has written meanwhile stays.
    fn end<M: Mover>(self, this: &mut Gd<M>) {
        let mut mover = this.bind_mut();
        let scale = &mut mover.motor_mut().tuning.walk.speed_scale;
        if *scale == self.lent {
            *scale = self.own;
        }
    }
}

/// What a step needs of the mover after it has let go of it.
struct Step {
    /// Keeps the node alive.
    hold: Hold,
    observers: Observers,
    abilities: Option<Rc<AbilityList>>,
    zones: Option<Visits>,
    /// Whether input actions are read.
    listens: bool,
}

/// Reads the mover's own input.
fn begin(mover: &mut impl Mover, helm: Option<&Helm>) -> Step {
    let up = collision::adopt_writes(mover);
    collision::with_node(mover, |mover, node| {
        let motor = mover.motor_mut();
        let replayed = motor.observers.feed();
        motor.input.take(node, &motor.tuning.stick, up, replayed);
        motor
            .input
            .obey(helm.filter(|_| replayed.is_none()).map(|it| &it.order));
        motor.steps += 1;
        Step {
            hold: motor.keep_alive.hold(),
            observers: motor.observers.clone(),
            abilities: motor.abilities.find(node),
            zones: Visits::renew(&mut motor.zones, node),
            listens: motor.input.uses_actions,
        }
    })
}

fn announce<M: Mover>(
    this: &Gd<M>,
    step: &Step,
    ability_input: &[(String, AbilityInput)],
    ability_signals: Vec<Announcement>,
    outcomes: Vec<Outcome>,
    events: Vec<Event>,
) {
    let (node, observers) = (this.clone().upcast::<Node3D>(), &step.observers);
    if !observers.is_empty() && node.is_inside_tree() {
        let frame = Frame {
            input: this.bind().motor().input.last,
            position: node.get_global_position().glam(),
        };
        (observers.iter()).for_each(|observer| observer.stepped(frame, ability_input));
    }
    // Rollback blocks the mover's signals, and its abilities' have been heard once already too.
    if !ability_signals.is_empty() && !node.is_blocking_signals() {
        ability_signals.into_iter().for_each(Announcement::emit);
    }
    (outcomes.into_iter()).for_each(|it| it.announce(&node, &step.hold));
    for event in events.into_iter().take_while(|_| !step.hold.is_freed()) {
        signals::announce(&node, event);
    }
    if let Some(zones) = &step.zones {
        zones.announce(&node, &step.hold);
    }
    observers.iter().for_each(|observer| observer.announce());
}
