//! What a script asks of a mover between steps, and the checks on it.

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Seconds};
use lightfoot_core::movement::bridge::State;

use super::collision;
use super::input::{Button, Moment, accepts, check_range};
use super::mover::Mover;
use crate::ffi::Direct;
use crate::support::{self, ToGlam, ToGodotType, may_call};

pub(super) fn launch<M: Mover>(mut this: Gd<M>, velocity: Vector3, control_lock: f64) {
    let node = this.clone().upcast::<Node>();
    let fix = "Use the LightfootMotion's launch";
    if !may_call(&node, "launch()")
        || !this.bind().motor().abilities.allow(&node, "launch()", fix)
        || !collision::accepts_velocity(&node, "launch(new_velocity)", velocity)
    {
        return;
    }
    match Seconds::new(control_lock) {
        Ok(lock) => collision::change_state(&mut *this.bind_mut(), |state| {
            state.launch(velocity.glam(), lock.get());
        }),
        Err(why) => support::refuse(&node, "launch(control_lock)", &why.to_string()),
    }
}

pub(super) fn teleport<M: Mover>(mut this: Gd<M>, location: Vector3) {
    let mut node = this.clone().upcast::<Node3D>();
    if !may_call(&node, "teleport()") || !accepts(&node, "teleport(location)", location) {
        return;
    }
    let (_hold, abilities) = {
        let mut mover = this.bind_mut();
        collision::change_state(&mut *mover, State::teleport);
        let motor = mover.motor_mut();
        motor.input.forget_press();
        motor.jolts.note_teleport();
        motor.pilot().inspect(|it| it.interrupt());
        (motor.keep_alive.hold(), motor.abilities.find(&node))
    };
    if node.is_inside_tree() {
        node.set_global_position(location);
        node.reset_physics_interpolation();
        collision::publish(&mut *this.bind_mut());
    } else {
        node.set_position(location);
    }
    if let Some(abilities) = abilities {
        abilities.note_teleport();
    }
}

pub(super) fn steer<M: Mover>(mut this: Gd<M>, direction: Vector3) {
    let node = this.clone().upcast::<Node>();
    if may_call(&node, "steer()") && accepts(&node, "steer(direction)", direction) {
        let mut mover = this.bind_mut();
        let up = collision::up(&mut *mover);
        mover.motor_mut().input.steer(direction.glam(), up);
    }
}

pub(super) fn write_stick(mover: &mut impl Mover, stick: Vector2) {
    if !may_write(mover, "setting move_input") {
        return;
    }
    match check_range(stick, &stick.to_array()) {
        Ok(()) => mover.motor_mut().input.write_stick(stick.glam()),
        Err(why) => support::refuse(&mover.as_node(), "move_input", &why),
    }
}

pub(super) fn hold(mover: &mut impl Mover, button: Button, held: bool) {
    if may_write(mover, "setting an input") {
        mover.motor_mut().input.hold(button, held);
    }
}

/// Scripts write input on every tick, so the usual case makes no call to the engine.
fn may_write(mover: &impl Mover, what: &str) -> bool {
    godot::init::is_main_thread() || may_call(&mover.as_node(), what)
}

pub(super) fn read_stick(mover: &impl Mover) -> Vector2 {
    let node = mover.as_node();
    let input = &mover.motor().input;
    input.stick(&node, moment(mover, &node)).godot()
}

pub(super) fn is_held(mover: &impl Mover, button: Button) -> bool {
    let node = mover.as_node();
    let input = &mover.motor().input;
    input.is_held(button, &node, moment(mover, &node))
}

fn moment(mover: &impl Mover, node: &Gd<Node3D>) -> Moment {
    let motor = mover.motor();
    if !godot::init::is_main_thread() {
        return Moment::Resting;
    }
    // Steps by hand come many to a tick, so between them it is the next one's input that counts.
    let is_in_step = motor.stepping.auto_step || motor.keep_alive.is_held();
    let played = motor
        .input
        .replayed_in_this_tick()
        .filter(|_| is_in_step && motor.observers.has_feeder());
    if let Some(input) = played.or_else(|| motor.observers.feed()) {
        return Moment::Replayed(input);
    }
    let listens = motor.input.uses_actions
        && !support::in_editor()
        && node.is_inside_tree()
        && (!motor.stepping.auto_step
            || node.can_process()
                && node.is_physics_processing()
                && motor.stepping.is_automatic(&Direct::in_passing(node)));
    if listens {
        Moment::Listening
    } else {
        Moment::Resting
    }
}
