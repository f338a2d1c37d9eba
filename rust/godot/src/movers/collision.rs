//! Every call from a mover into `physics`.
//!
//! Moving a node notifies it, and its script may then call back. So what moves the node takes a
//! `Gd` or the collider alone, and what takes a borrowed mover moves nothing.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::Delta;
use lightfoot_core::collision::GroundRules;
use lightfoot_core::movement::Event;
use lightfoot_core::movement::abilities::Motion;
use lightfoot_core::movement::bridge::{SPEED_LIMIT, SavedMover, State, World};

use super::motion::{Order, move_node};
use super::mover::Mover;
use crate::physics::{self, Collider, ColliderKind};
use crate::support::{self, Hold, ToGlam};

/// Takes the collider out of the mover, so that it can be used with no borrow. A call that comes
/// meanwhile gets a new one.
pub(super) fn take_collider<M: Mover>(mover: &mut M) -> Box<Collider<M::ColliderKind>> {
    let kept = mover.collider_slot().take();
    kept.unwrap_or_else(|| Box::new(Collider::new(mover.as_node())))
}

/// Lends the collider to an action that moves nothing.
pub(super) fn with_collider<M: Mover, T>(
    mover: &mut M,
    action: impl FnOnce(&mut M, &mut Collider<M::ColliderKind>) -> T,
) -> T {
    let mut collider = take_collider(mover);
    let result = action(mover, &mut collider);
    *mover.collider_slot() = Some(collider);
    result
}

/// Lends the mover's own node, which is cheaper than a new `Gd` on every tick.
pub(super) fn with_node<M: Mover, T>(
    mover: &mut M,
    action: impl FnOnce(&mut M, &Gd<Node3D>) -> T,
) -> T {
    with_collider(mover, |mover, collider| action(mover, collider.node()))
}

pub(super) fn up(mover: &mut impl Mover) -> Vec3 {
    with_collider(mover, |_, collider| collider.kind.up())
}

/// Takes over a script's writes to `velocity` and `up_direction`, and returns the way up.
pub(super) fn adopt_writes(mover: &mut impl Mover) -> Vec3 {
    with_collider(mover, |mover, collider| {
        let (state, up) = (&mut mover.motor_mut().state, collider.kind.up());
        let written = collider
            .kind
            .shown_velocity()
            .filter(|shown| shown.glam() != state.velocity());
        state.set_up(up);
        if let Some(velocity) =
            written.filter(|&written| accepts_velocity(collider.node(), "velocity", written))
        {
            state.override_velocity(velocity.glam());
        }
        up
    })
}

/// Changes the state between steps.
pub(super) fn change_state<T>(mover: &mut impl Mover, change: impl FnOnce(&mut State) -> T) -> T {
    adopt_writes(mover);
    with_collider(mover, |mover, collider| {
        let state = &mut mover.motor_mut().state;
        let result = change(state);
        collider.kind.show_velocity(state.velocity());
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
pub(super) fn advance<M: Mover>(
    this: &mut Gd<M>,
    planned: Option<(&Motion, GroundRules)>,
    delta: Delta,
    hold: &Hold,
) -> Vec<Event> {
    let mut mover = this.bind_mut();
    let mut collider = take_collider(&mut *mover);
    let input = mover.motor().input.last;
    let (order, may_turn) = match planned {
        Some((motion, rules)) => (
            Order::Planned(motion, rules, mover.motor().zones.clone()),
            true,
        ),
        None => {
            mover.prepare(&mut collider.kind);
            (Order::Input(input), input.direction != Vec3::ZERO)
        }
    };
    let motor = mover.motor();
    let (tuning, mut state) = (motor.tuning, motor.state);
    let to_turn = may_turn
        .then(|| motor.node_to_turn(collider.node()))
        .flatten();
    drop(mover);

    let events = move_node(
        &mut *collider,
        &mut state,
        &tuning,
        order,
        to_turn,
        delta,
        hold,
    );

    let mut mover = this.bind_mut();
    mover.motor_mut().state = state;
    *mover.collider_slot() = Some(collider);
    mover.motor_mut().jolts.note_step(&events, &state);
    mover.show(&events);
    events
}

/// Sizes the collider for the mover's restored state, lets `place` put the node where it was, and
/// brings the engine's records in line.
pub(super) fn restore<M: Mover>(this: &mut Gd<M>, place: impl FnOnce()) {
    let mut mover = this.bind_mut();
    let mut collider = take_collider(&mut *mover);
    mover.prepare(&mut collider.kind);
    let state = mover.motor().state;
    drop(mover);

    collider.resize(state.stance());
    place();
    if collider.node().is_inside_tree() {
        // Otherwise the next step sees to it.
        if !support::world_is_locked() && !support::in_editor() {
            collider.restore(&state);
        }
        collider.kind.publish();
        collider.node().clone().reset_physics_interpolation();
    }
    collider.kind.show_velocity(state.velocity());

    let mut mover = this.bind_mut();
    *mover.collider_slot() = Some(collider);
    mover.show(&[]);
}

/// A quicker [`restore`], for a node that has been put in its place, and is about to step.
pub(super) fn rewind<M: Mover>(this: &mut Gd<M>, state: State) {
    let mut collider = take_collider(&mut *this.bind_mut());
    if !collider.kind.remembers(&state) && !support::world_is_locked() {
        collider.restore(&state);
    }
    collider.kind.show_velocity(state.velocity());
    let mut mover = this.bind_mut();
    (mover.motor_mut().state, *mover.collider_slot()) = (state, Some(collider));
}

/// Lends the collider as a step would begin with it.
pub(super) fn with_ready_collider<M: Mover, T>(
    mover: &mut M,
    action: impl FnOnce(&mut Collider<M::ColliderKind>, GroundRules) -> T,
) -> T {
    with_collider(mover, |mover, collider| {
        mover.prepare(&mut collider.kind);
        let rules = collider.begin(
            collider.node().get_global_transform(),
            &mover.motor().state,
            0.0,
        );
        action(collider, rules)
    })
}

/// Has every query find the mover where it is now, and not only after the engine's next step.
pub(super) fn publish(mover: &mut impl Mover) {
    with_collider(mover, |_, collider| {
        if collider.node().is_inside_tree() {
            collider.kind.publish();
        }
    });
}

/// Names the platform of a decoded state.
pub(super) fn rebind_platform(
    mover: &mut impl Mover,
    saved: &mut SavedMover,
    node: Option<Gd<Node>>,
) {
    let body = node.map(|node| physics::body_id(node.instance_id()));
    saved.state.rebind_platform(body);
    if let Some(body) = body.filter(|_| saved.has_global_anchor)
        && let Some(platform) = with_collider(mover, |_, collider| collider.platform(body))
    {
        saved.state.reframe_platform(platform.frame);
    }
}

pub(super) fn platform_node(state: &State) -> Option<Gd<Node3D>> {
    state.anchor_body().and_then(physics::node_of)
}
