//! Numbers, places and nodes as a report writes them.

use glam::Vec3;
use godot::prelude::*;

pub(super) fn place(point: Vec3) -> String {
    // Adding zero takes the sign from a negative one.
    let [x, y, z] = ((point * 10.0).round() / 10.0 + 0.0).to_array();
    format!("({x:.1}, {y:.1}, {z:.1})")
}

/// With commas between the thousands.
pub(super) fn count(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// From the level's root, as options name it.
pub(super) fn path(root: &Gd<Node>, node: &Gd<Node>) -> String {
    match root.is_instance_valid() && root.is_ancestor_of(node) {
        true => root.get_path_to(node).to_string(),
        false => node.get_name().to_string(),
    }
}
