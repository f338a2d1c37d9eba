//! Numbers, places and nodes as a report writes them.

use glam::Vec3;
use godot::prelude::*;

pub(crate) fn place(point: Vec3) -> String {
    place_to(point, 1)
}

pub(crate) fn place_to(point: Vec3, decimals: usize) -> String {
    let scale = 10_f32.powi(decimals as i32);
    // Adding zero takes the sign from a negative one.
    let [x, y, z] = ((point * scale).round() / scale + 0.0).to_array();
    format!("({x:.decimals$}, {y:.decimals$}, {z:.decimals$})")
}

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
