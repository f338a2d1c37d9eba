//! What every mover does: step, launch, teleport and steer.

use godot::obj::WithBaseField;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta, Seconds};
use lightfoot_core::movement::Event;
use lightfoot_core::movement::bridge::{SPEED_LIMIT, State};
use lightfoot_core::snapshot::Kind;

use super::Motor;
use super::tick::motion::run_tick;
use super::tick::signals::announce;
use crate::diagnostics::{self, Work};
use crate::physics::rig::Rig;
use crate::support::{self, ToGlam};

/// The farthest from the origin that a mover may be sent, and the longest input.
const FARTHEST: f32 = 1e8;

/// The parts that `mover_class!` gives a class.
pub(super) trait HasMotor: WithBaseField + Inherits<Node3D> {
    const KIND: Kind;
    type Rig: Rig;

    fn motor(&mut self) -> &mut Motor;

    fn rig_slot(&mut self) -> &mut Option<Box<Self::Rig>>;
}

pub(super) trait Mover: HasMotor {
    /// Hands the class's own settings to the rig and the motor.
    fn prepare(&mut self, rig: &mut Self::Rig);

    /// Shows a step or a restored state, before any signal.
    fn show(&mut self, _events: &[Event]) {}

    /// Lends out the rig, so that it can be used behind a `base_mut()` guard. Moving a node
    /// notifies it, and a script may then call back.
    fn with_rig<T>(&mut self, action: impl FnOnce(&mut Self, &mut Self::Rig) -> T) -> T {
        let lent = self.rig_slot().take();
        let mut rig = lent.unwrap_or_else(|| Box::new(Rig::new(self.to_gd().upcast())));
        let result = action(self, &mut rig);
        *self.rig_slot() = Some(rig);
        result
    }

    fn as_node(&self) -> Gd<Node3D> {
        self.to_gd().upcast()
    }

    /// The class's share of the physics tick. The script's own function has run by now.
    fn on_physics_tick(&mut self) {
        let due = self.with_rig(|mover, rig| {
            let is_due = !support::in_editor() && mover.motor().stepping.is_automatic(rig.node());
            is_due.then(|| rig.node().get_physics_process_delta_time())
        });
        if let Some(Ok(delta)) = due.map(Delta::new) {
            self.advance(delta);
        }
    }

    fn step_by_hand(&mut self, delta: f64) {
        if let Some(delta) = support::manual_delta(&self.as_node(), delta) {
            self.advance(delta);
        }
    }

    fn advance(&mut self, delta: Delta) {
        if delta.get() == 0.0 {
            return;
        }
        let stopwatch = diagnostics::stopwatch(Work::Movers);
        let events = self.with_rig(|mover, rig| run_tick(mover, rig, delta));
        self.show(&events);
        drop(stopwatch);
        let (observers, input) = (self.motor().observers.clone(), self.motor().last_input);
        if !events.is_empty() || !observers.is_empty() {
            let node = self.as_node();
            for observer in observers.iter() {
                observer.stepped(input, node.get_global_position().glam());
            }
            let _reentrant = self.base_mut();
            events.into_iter().for_each(|event| announce(&node, event));
            observers.iter().for_each(|observer| observer.announce());
        }
    }

    /// Changes the state between ticks, after taking over a script's write to `velocity`.
    fn change_state<T>(&mut self, change: impl FnOnce(&mut State) -> T) -> T {
        self.with_rig(|mover, rig| {
            let state = &mut mover.motor().state;
            adopt_velocity(state, rig);
            let result = change(state);
            rig.show_velocity(state.velocity());
            result
        })
    }

    fn launch_with(&mut self, velocity: Vector3, control_lock: f64) {
        let node = self.as_node();
        if !accepts_velocity(&node, "launch(new_velocity)", velocity) {
            return;
        }
        match Seconds::new(control_lock) {
            Ok(lock) => self.change_state(|state| state.launch(velocity.glam(), lock.get())),
            Err(why) => support::refuse(&node, "launch(control_lock)", &why.to_string()),
        }
    }

    fn teleport_to(&mut self, location: Vector3) {
        let mut node = self.as_node();
        if !accepts(&node, "teleport(location)", location, FARTHEST) {
            return;
        }
        self.change_state(State::teleport);
        self.motor().controls.forget_press();
        let _reentrant = self.base_mut();
        if node.is_inside_tree() {
            node.set_global_position(location);
            node.reset_physics_interpolation();
        } else {
            node.set_position(location);
        }
    }

    fn steer_towards(&mut self, direction: Vector3) {
        self.with_rig(|mover, rig| {
            if accepts(rig.node(), "steer(direction)", direction, FARTHEST) {
                let motor = mover.motor();
                motor.controls.stick = motor.input_axes(rig.up()).stick_towards(direction.glam());
            }
        });
    }

    fn write_stick(&mut self, stick: Vector2) {
        match support::check_vector(
            stick,
            &stick.to_array(),
            (-FARTHEST).into(),
            FARTHEST.into(),
        ) {
            Ok(()) => self.motor().controls.stick = stick.glam(),
            Err(why) => support::refuse(&self.as_node(), "move_input", &why),
        }
    }
}

pub(super) fn accepts_velocity(node: &Node, name: &str, velocity: Vector3) -> bool {
    accepts(node, name, velocity, SPEED_LIMIT)
}

fn accepts(node: &Node, name: &str, value: Vector3, limit: f32) -> bool {
    support::check_vector(value, &value.to_array(), (-limit).into(), limit.into())
        .inspect_err(|why| support::refuse(node, name, why))
        .is_ok()
}

pub(super) fn adopt_velocity(state: &mut State, rig: &impl Rig) {
    let written = rig
        .shown_velocity()
        .filter(|shown| shown.glam() != state.velocity());
    state.set_up(rig.up());
    if let Some(velocity) =
        written.filter(|&written| accepts_velocity(rig.node(), "velocity", written))
    {
        state.override_velocity(velocity.glam());
    }
}
