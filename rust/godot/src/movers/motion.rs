//! Moving the node by one step of core's motor, and turning it.

use glam::Mat3;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::collision::GroundRules;
use lightfoot_core::movement::abilities::Motion;
use lightfoot_core::movement::bridge::{self, Setup, State};
use lightfoot_core::movement::{Event, Input, Tuning};

use super::zones::Visits;
use crate::physics::{Collider, ColliderKind};
use crate::support::{self, Hold, ToGlam, ToGodotType};

/// What the motor is to follow.
pub(super) enum Order<'a> {
    Input(Input),
    /// The collider has begun the step already, with these rules.
    Planned(&'a Motion, GroundRules, Option<Visits>),
}

/// `to_turn` is the node that faces the way that the mover walks.
pub(super) fn move_node(
    collider: &mut Collider<impl ColliderKind>,
    state: &mut State,
    tuning: &Tuning,
    order: Order,
    to_turn: Option<Gd<Node3D>>,
    delta: Delta,
    hold: &Hold,
) -> Vec<Event> {
    let start = collider.direct.get_global_transform();
    if !start.is_finite() {
        return Vec::new();
    }
    // Moving the mover may run a script that frees its model, which can then not be compared.
    let (itself, model) = match to_turn {
        Some(node) if node == *collider.node() => (true, None),
        model => (false, model),
    };
    let (rules, mut outcome) = match order {
        Order::Planned(motion, rules, zones) => {
            let mut outcome = motion.tick(state, collider);
            if let Some(zones) = zones {
                zones.cross(motion, &mut outcome, collider);
            }
            (rules, outcome)
        }
        Order::Input(input) => {
            let rules = collider.begin(start, state, delta.get());
            let position = start.origin.glam();
            let outcome = bridge::tick(state, tuning, &rules, input, position, delta, collider);
            (rules, outcome)
        }
    };

    let setup = Setup {
        tuning: *tuning,
        rules,
        delta,
        turns: itself || model.is_some(),
    };
    let turned = bridge::turn_mover(
        start.basis.glam(),
        itself,
        state,
        &setup,
        &mut outcome,
        collider,
    );
    if let Some(basis) = turned {
        turn(collider.node().clone(), basis);
    }
    if !hold.is_freed() {
        collider.kind.finish(&outcome, state, delta.get());
    }
    if hold.is_freed() {
        return Vec::new();
    }
    collider.kind.show_velocity(state.velocity());
    if outcome.is_abrupt {
        collider.kind.publish();
    }
    if let Some(model) = model.filter(support::is_in_tree)
        && let Some(basis) = bridge::turn_model(model.get_global_basis().glam(), &setup, &outcome)
    {
        turn(model, basis);
    }
    outcome.events
}

/// Leaves the local position untouched, which `set_global_basis` would round.
fn turn(mut node: Gd<Node3D>, global: Mat3) {
    let parent = node.get_parent_node_3d();
    let parent = parent.map_or(Basis::IDENTITY, |parent| parent.get_global_basis());
    if parent.determinant() != 0.0 {
        node.set_basis(parent.inverse() * global.godot());
    }
}
