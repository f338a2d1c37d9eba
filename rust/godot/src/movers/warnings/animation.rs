//! What a character's animation tree may lack.

use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::Tuning;

use crate::movers::animation::{TreeDriver, parameter_path};
use crate::support::Warnings;

pub(super) fn check(driver: &TreeDriver, tuning: &Tuning, found: &mut Warnings) {
    let Some(tree) = driver.tree.get() else {
        return;
    };
    let Some(machine) = driver.machine() else {
        return found.add(
            "The Driven Animation Tree has no state machine",
            "Make its Tree Root an AnimationNodeStateMachine, or a blend tree that holds one",
        );
    };
    let has_air_jumps = tuning.air_jump.count.get() > 0.0;
    for (title, state, is_needed) in [
        ("State Idle", &driver.idle, true),
        ("State Jump", &driver.jump, true),
        ("State Double Jump", &driver.double_jump, has_air_jumps),
    ] {
        found.add_if(
            is_needed && !machine.states.has_node(state),
            &format!("The Driven Animation Tree has no state \"{state}\""),
            &format!("Add it to the state machine, or pick another for {title}"),
        );
    }
    let path = parameter_path(&driver.speed_parameter);
    found.add_if(
        !driver.speed_parameter.is_empty() && tree.get(&path).is_nil(),
        &format!("The Driven Animation Tree has no parameter \"{path}\""),
        "Pick another for Speed Parameter, or clear it",
    );
}
