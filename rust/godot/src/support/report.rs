//! Errors and warnings that name the node they concern.

use godot::prelude::*;

pub(crate) fn error(node: &Node, message: &str) {
    godot_error!("{}: {message}", describe(node));
}

pub(crate) fn warn(node: &Node, message: &str) {
    godot_warn!("{}: {message}", describe(node));
}

/// Reports a value that a property or an argument, `name`, did not take.
pub(crate) fn refuse(node: &Node, name: &str, why: &str) {
    error(node, &format!("{name}: {why}. Nothing was changed."));
}

fn describe(node: &Node) -> String {
    let class = node.get_class();
    // The engine lets only the main thread ask for a path.
    if node.is_inside_tree() && godot::init::is_main_thread() {
        format!("{class} \"{}\"", node.get_path())
    } else {
        format!("{class} \"{}\"", node.get_name())
    }
}
