//! Every call from a mover into `physics`.
//!
//! Moving a node notifies it, and its script may then call back. So what moves the node takes a
//! `Gd` or the rig alone, and what takes a borrowed mover moves nothing.

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::movement::bridge::{self, BodyId, SPEED_LIMIT, State, World};
use lightfoot_core::movement::{Event, Input, Tuning};

use super::mover::Mover;
use crate::physics::collider::Collider;
use crate::physics::rig::Rig;
use crate::physics::scenery;
use crate::support::{self, Hold, ToGlam, ToGodotType};

/// Takes the rig out of the mover, so that it can be used with no borrow. A call that comes
/// meanwhile gets a new one.
pub(super) fn take_rig<M: Mover>(mover: &mut M) -> Box<M::Rig> {
    let kept = mover.rig_slot().take();
    kept.unwrap_or_else(|| Box::new(Rig::new(mover.as_node())))
}

/// Lends the rig to an action that moves nothing.
pub(super) fn with_rig<M: Mover, T>(
    mover: &mut M,
    action: impl FnOnce(&mut M, &mut M::Rig) -> T,
) -> T {
    let mut rig = take_rig(mover);
    let result = action(mover, &mut rig);
    *mover.rig_slot() = Some(rig);
    result
}

/// Lends the mover's own node, which is cheaper than a new `Gd` on every tick.
pub(super) fn with_node<M: Mover, T>(
    mover: &mut M,
    action: impl FnOnce(&mut M, &Gd<Node3D>) -> T,
) -> T {
    with_rig(mover, |mover, rig| action(mover, rig.node()))
}

pub(super) fn up(mover: &mut impl Mover) -> Vec3 {
    with_rig(mover, |_, rig| rig.up())
}

/// Takes over a script's writes to `velocity` and `up_direction`, and returns the way up.
pub(super) fn adopt_writes(mover: &mut impl Mover) -> Vec3 {
    with_rig(mover, |mover, rig| {
        let (state, up) = (&mut mover.motor_mut().state, rig.up());
        let written = rig
            .shown_velocity()
            .filter(|shown| shown.glam() != state.velocity());
        state.set_up(up);
        if let Some(velocity) =
            written.filter(|&written| accepts_velocity(rig.node(), "velocity", written))
        {
            state.override_velocity(velocity.glam());
        }
        up
    })
}

/// Changes the state between steps.
pub(super) fn change_state<T>(mover: &mut impl Mover, change: impl FnOnce(&mut State) -> T) -> T {
    adopt_writes(mover);
    with_rig(mover, |mover, rig| {
        let state = &mut mover.motor_mut().state;
        let result = change(state);
        rig.show_velocity(state.velocity());
        result
    })
}

pub(super) fn accepts_velocity(node: &Node, name: &str, velocity: Vector3) -> bool {
    let limit = f64::from(SPEED_LIMIT);
    support::check_vector(velocity, &velocity.to_array(), -limit, limit)
        .inspect_err(|why| support::refuse(node, name, why))
        .is_ok()
}

/// Runs core's motor for one step, then the turn.
pub(super) fn advance<M: Mover>(this: &mut Gd<M>, delta: Delta, hold: &Hold) -> Vec<Event> {
    let mut mover = this.bind_mut();
    let mut rig = take_rig(&mut *mover);
    mover.prepare(&mut rig);
    let motor = mover.motor();
    let (tuning, input, mut state) = (motor.tuning, motor.input.last, motor.state);
    let to_turn = (input.direction != Vec3::ZERO)
        .then(|| motor.node_to_turn(rig.node()))
        .flatten();
    drop(mover);

    let events = move_node(&mut *rig, &mut state, &tuning, input, to_turn, delta, hold);

    let mut mover = this.bind_mut();
    mover.motor_mut().state = state;
    *mover.rig_slot() = Some(rig);
    mover.show(&events);
    events
}

/// Sizes the collider for the mover's restored state, lets `place` put the node where it was, and
/// brings the engine's records in line.
pub(super) fn restore<M: Mover>(this: &mut Gd<M>, place: impl FnOnce()) {
    let mut mover = this.bind_mut();
    let mut rig = take_rig(&mut *mover);
    mover.prepare(&mut rig);
    let state = mover.motor().state;
    drop(mover);

    rig.resize(state.stance());
    place();
    if rig.node().is_inside_tree() {
        rig.restore(&state);
        rig.node().clone().reset_physics_interpolation();
    }
    rig.show_velocity(state.velocity());

    let mut mover = this.bind_mut();
    *mover.rig_slot() = Some(rig);
    mover.show(&[]);
}

pub(super) fn platform_node(state: &State) -> Option<Gd<Node3D>> {
    state.platform().and_then(scenery::node_of)
}

pub(super) fn platform_id(node: &Gd<Node>) -> BodyId {
    scenery::body_id(node.instance_id())
}

/// Whether a crouch or a tuck would leave the body's collider as it is.
pub(super) fn has_rigid_height(body: &Gd<CharacterBody3D>) -> bool {
    let (basis, up) = (body.get_global_basis(), body.get_up_direction().glam());
    Collider::default().hull(body, basis, up).height == 0.0
}

fn move_node(
    rig: &mut impl Rig,
    state: &mut State,
    tuning: &Tuning,
    input: Input,
    to_turn: Option<Gd<Node3D>>,
    delta: Delta,
    hold: &Hold,
) -> Vec<Event> {
    let transform = rig.node().get_global_transform();
    if !transform.is_finite() {
        return Vec::new();
    }
    let rules = rig.begin(transform);
    let outcome = bridge::tick(
        state,
        tuning,
        &rules,
        input,
        transform.origin.glam(),
        delta,
        rig,
    );
    rig.finish(&outcome, state, delta.get());
    if hold.is_freed() {
        return Vec::new();
    }
    rig.show_velocity(state.velocity());
    let mut turned = outcome.yaw != 0.0;
    if turned {
        let basis = bridge::turned(transform.basis.glam(), rules.up, outcome.yaw);
        turn(&mut rig.node().clone(), basis.godot());
    }
    // Moving the mover may have run a script that freed its model.
    let turning = outcome.heading.zip(to_turn);
    if let Some((heading, mut node)) = turning.filter(|(_, node)| node.is_instance_valid()) {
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
    if rig.may_overlap(turned, outcome.glided && state.is_grounded()) {
        make_room(rig, state, transform, turned);
    }
    outcome.events
}

/// Pushes the collider out of what it overlaps. Where there is no room, it turns back.
fn make_room(rig: &mut impl Rig, state: &mut State, start: Transform3D, turned: bool) {
    let mut node = rig.node().clone();
    let transform = node.get_global_transform();
    let rules = rig.begin(transform);
    let position = transform.origin.glam();
    let pushed = bridge::make_room(position, &rules, rig);
    let free = rig.escape(pushed, start.origin.glam());
    if turned && rig.is_squeezed(free) {
        turn(&mut node, start.basis);
    } else if free != position {
        state.note_push(free - position);
        node.set_global_position(free.godot());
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
