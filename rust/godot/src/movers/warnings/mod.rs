//! What can be wrong with any mover.

mod animation;
mod body;

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::Tuning;

use crate::movers::arcs::{Arc, Gait, project_delta};
use crate::movers::input::{MoverInput, check_action};
use crate::movers::mover::Mover;
use crate::support::Warnings;

/// The share of its height that a jump may lose to the tick rate.
const LEAST_SHARE_REACHED: f64 = 0.9;

/// A mover's `get_configuration_warnings`.
pub(super) fn of(mover: &impl Mover) -> PackedStringArray {
    let node = mover.as_node();
    Warnings::of(&node, |found| {
        let (motor, tuning) = (mover.motor(), mover.tuning());
        check_actions(&motor.input, found);
        check_jump(&tuning, found);
        found.add_if(
            tuning.turn.to_movement && motor.node_to_turn(&node).is_none(),
            "Turn to Movement does nothing: the node to turn holds Input Space, and would spin",
            "Set Facing Node to the model, move the camera out of it, or switch Turn to Movement off",
        );
        match node.clone().try_cast() {
            Ok(body) => body::check(&body, motor, found),
            Err(_) => check_box(mover.has_ground_layers(), &tuning, found),
        }
        if let Some(driver) = mover.tree_driver() {
            animation::check(driver, &tuning, found);
        }
    })
}

fn check_actions(input: &MoverInput, found: &mut Warnings) {
    if !input.uses_actions {
        return;
    }
    let actions = &input.actions;
    for (title, action) in [
        ("Left", &actions.left),
        ("Right", &actions.right),
        ("Forward", &actions.forward),
        ("Back", &actions.back),
        ("Jump", &actions.jump),
        ("Crouch", &actions.crouch),
        ("Sprint", &actions.sprint),
    ] {
        check_action(&format!("Action {title}"), action.name(), found);
    }
}

fn check_jump(tuning: &Tuning, found: &mut Warnings) {
    let (jump, air) = (&tuning.jump, &tuning.air_jump);
    let height = jump.height();
    // A mover with no speed is not meant to jump.
    let Some(delta) = project_delta().filter(|_| height > 0.0) else {
        return;
    };
    found.add_if(
        jump.release_factor.get() < 1.0 && jump.min_height.get() > height,
        &format!("Min Jump Height cannot be reached: a full jump is only {height:.2} m high"),
        "Lower it, or raise Jump Height",
    );
    let arc = Arc::new(*tuning, Gait::Held, delta);
    let reached = f64::from(arc.apex().y);
    found.add_if(
        arc.reach().is_some() && reached < height * LEAST_SHARE_REACHED,
        &format!("Jump Height cannot be reached: the jump is so quick that no tick finds it above {reached:.2} m"),
        "Make the jump last longer, or raise the project's physics ticks per second",
    );
    if air.count.get() == 0.0 || !air.timed || arc.reach().is_none() || !arc.window().is_empty() {
        return;
    }
    let (cause, fix) = if air.window_start > air.window_end {
        ("Window Start is after Window End", "Swap them")
    } else {
        (
            "no physics tick of a jump on flat ground falls in it",
            "Widen it, or move it earlier",
        )
    };
    found.add(&format!("The double jump's window is empty: {cause}"), fix);
}

fn check_box(has_ground: bool, tuning: &Tuning, found: &mut Warnings) {
    found.add_if(
        !has_ground,
        "Ground Mask is empty, so the box can never land or jump",
        "Tick the physics layers that your floors are on",
    );
    let (speed, limit) = (tuning.jump.speed.get(), tuning.jump.max_fall_speed.get());
    found.add_if(
        speed > limit,
        &format!("This Jump Height cannot be reached and left in Jump Duration: that takes a fall at {speed:.1} m/s"),
        "Raise Max Fall Speed or Jump Duration, or lower Jump Height",
    );
}
