//! One tick of a mover in the engine: input, core's motor, then the turn.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::movement::Event;
use lightfoot_core::movement::bridge::{self, State};

use crate::movers::mover::{Mover, adopt_velocity};
use crate::physics::rig::Rig;
use crate::support::{ToGlam, ToGodotType};

pub(in crate::movers) fn run_tick<M: Mover>(
    mover: &mut M,
    rig: &mut M::Rig,
    delta: Delta,
) -> Vec<Event> {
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
    if rig.may_overlap(turned, outcome.glided && state.is_grounded()) {
        make_room(rig, &mut state, transform, turned);
    }
    drop(reentrant);
    mover.motor().state = state;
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
