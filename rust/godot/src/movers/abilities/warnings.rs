//! What can be wrong with any ability.

use godot::prelude::*;

use super::slot::Slot;
use crate::movers::input::check_action;
use crate::support::Warnings;

const MOVERS: [&str; 3] = ["DoubleJumpCharacter", "VariableJumpBody", "ArcJumpMover"];

/// An ability's `get_configuration_warnings`. `check` adds those of its class, given its mover.
pub(super) fn of(
    node: &Node,
    slot: &Slot,
    check: impl FnOnce(&Gd<Node>, &mut Warnings),
) -> PackedStringArray {
    Warnings::of(node, |found| {
        let is_mover = |parent: &Gd<Node>| MOVERS.iter().any(|&class| parent.is_class(class));
        match node.get_parent().filter(is_mover) {
            Some(mover) => check(&mover, found),
            None => found.add(
                "This ability does nothing, since its parent is not a mover",
                "Make it a direct child of a DoubleJumpCharacter, a VariableJumpBody or an ArcJumpMover",
            ),
        }
        check_action("Action", &slot.action(), found);
    })
}
