//! Numbers, places and nodes as a report writes them.

use godot::prelude::*;
pub(crate) use lightfoot_core::route::{place, place_to};

/// With commas between the thousands.
pub(crate) fn count(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// From the level's root, as options name it.
pub(crate) fn path(root: &Gd<Node>, node: &Gd<Node>) -> String {
    match root.is_instance_valid() && root.is_ancestor_of(node) {
        true => root.get_path_to(node).to_string(),
        false => node.get_name().to_string(),
    }
}

/// As the remote scene tree shows it. A handler may have taken the node out of the tree.
pub(crate) fn absolute_path(node: &Gd<Node>) -> String {
    match node.is_inside_tree() {
        true => node.get_path().to_string(),
        false => node.get_name().to_string(),
    }
}

pub(crate) const NO_GUARDS: &str = "Warning: no guard is looking for the player, so any route is \
    unseen. Put the player in the guards' target_group.";
