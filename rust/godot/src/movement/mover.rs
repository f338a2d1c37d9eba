//! What every mover does: step, launch, teleport and steer.

use glam::Vec3;
use godot::obj::WithBaseField;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta, Seconds};
use lightfoot_core::movement::bridge::{self, GroundRules, Outcome, SPEED_LIMIT, State, World};
use lightfoot_core::movement::{Event, Miss};
use lightfoot_core::snapshot::Kind;

use super::Motor;
use crate::editor::{self, Work};
use crate::support::{self, ToGlam, ToGodotType};

/// The farthest from the origin that a mover may be sent, and the longest input.
const FARTHEST: f32 = 1e8;

/// A mover's collider in the engine's world.
pub(super) trait Rig: World {
    fn new(node: Gd<Node3D>) -> Self;

    fn node(&self) -> &Gd<Node3D>;

    fn up(&self) -> Vec3 {
        Vec3::Y
    }

    /// Reads what holds for the whole of a tick that starts at `transform`.
    fn begin(&mut self, transform: Transform3D) -> GroundRules;

    /// Puts the node where the tick ended.
    fn finish(&mut self, outcome: &Outcome, state: &State, delta: f64);

    /// Whether the collider can have ended the tick inside something, by a turn for one.
    fn may_overlap(&mut self, turned: bool) -> bool;

    /// The velocity that scripts see, if the engine keeps one of its own.
    fn shown_velocity(&self) -> Option<Vector3> {
        None
    }

    fn show_velocity(&mut self, _velocity: Vec3) {}

    /// Brings what the engine remembers in line with a restored state.
    fn restore(&mut self, _state: &State) {}
}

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
        let node = self.with_rig(|_, rig| rig.node().clone());
        if !support::in_editor()
            && self.motor().stepping.is_automatic(&node)
            && let Ok(delta) = Delta::new(node.get_physics_process_delta_time())
        {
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
        let stopwatch = editor::stopwatch(Work::Movers);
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

fn adopt_velocity(state: &mut State, rig: &impl Rig) {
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

fn run_tick<M: Mover>(mover: &mut M, rig: &mut M::Rig, delta: Delta) -> Vec<Event> {
    mover.prepare(rig);
    let transform = rig.node().get_global_transform();
    if !transform.is_finite() {
        return Vec::new();
    }
    let rules = rig.begin(transform);
    let motor = mover.motor();
    adopt_velocity(&mut motor.state, rig);
    let input = motor.take_input(rig.node(), rules.up);
    let (tuning, mut state) = (motor.tuning, motor.state);
    let to_turn = if input.direction == Vec3::ZERO {
        None
    } else {
        motor.node_to_turn(rig.node())
    };

    let reentrant = mover.base_mut();
    let outcome = bridge::tick(
        &mut state,
        &tuning,
        &rules,
        input,
        transform.origin.glam(),
        delta,
        rig,
    );
    rig.finish(&outcome, &state, delta.get());
    rig.show_velocity(state.velocity());
    let mut turned = outcome.yaw != 0.0;
    if turned {
        let basis = bridge::turned(transform.basis.glam(), rules.up, outcome.yaw);
        turn(&mut rig.node().clone(), basis.godot());
    }
    if let Some((mut node, heading)) = to_turn.zip(outcome.heading) {
        let is_mover = node == *rig.node();
        let basis = if is_mover && !turned {
            transform.basis
        } else {
            node.get_global_basis()
        };
        if let Some(basis) =
            bridge::turn_towards(basis.glam(), heading, rules.up, &tuning.turn, delta.get())
        {
            turn(&mut node, basis.godot());
            turned |= is_mover;
        }
    }
    if rig.may_overlap(turned) {
        make_room(rig, &mut state, transform.basis);
    }
    drop(reentrant);
    mover.motor().state = state;
    outcome.events
}

/// Pushes the collider out of what it overlaps. Where there is no room, it goes back to `unturned`.
fn make_room(rig: &mut impl Rig, state: &mut State, unturned: Basis) {
    let mut node = rig.node().clone();
    let transform = node.get_global_transform();
    let rules = rig.begin(transform);
    match bridge::make_room(state, transform.origin.glam(), &rules, rig) {
        Some(free) if free != transform.origin.glam() => node.set_global_position(free.godot()),
        Some(_) => {}
        None => turn(&mut node, unturned),
    }
}

/// Leaves the local position untouched, which `set_global_basis` would round.
fn turn(node: &mut Gd<Node3D>, global: Basis) {
    let parent = node
        .get_parent_node_3d()
        .map_or(Basis::IDENTITY, |parent| parent.get_global_basis());
    if parent.determinant() != 0.0 {
        node.set_basis(parent.inverse() * global);
    }
}

fn announce(node: &Gd<Node3D>, event: Event) {
    let (signal, argument) = match event {
        Event::Jumped => ("jumped", None),
        Event::JumpCut if node.is_instance_valid() && node.has_signal("jump_cut") => {
            ("jump_cut", None)
        }
        Event::AirJumped => ("double_jumped", None),
        Event::AirJumpMissed(reason) => {
            ("double_jump_missed", Some(miss_number(reason).to_variant()))
        }
        Event::WindowOpened => ("window_opened", None),
        Event::WindowClosed => ("window_closed", None),
        Event::HitCeiling => ("hit_ceiling", None),
        Event::Landed(speed) => ("landed", Some(speed.to_variant())),
        Event::Stepped(height) => ("stepped", Some(height.to_variant())),
        Event::CrouchChanged(crouching) => ("crouch_changed", Some(crouching.to_variant())),
        _ => return,
    };
    support::emit(node, signal, argument.as_slice());
}

pub(super) const fn miss_number(reason: Miss) -> i64 {
    match reason {
        Miss::TooEarly => 0,
        Miss::TooLate => 1,
    }
}
