//! Which nodes the selection asks to see in detail.

use godot::classes::EditorInterface;
use godot::prelude::*;

use super::movers::mover_drawn_for;

/// More details than this would hide the level.
const MOST_DETAILED: usize = 12;

/// Those of `nodes` that are selected, or under a selected node such as a guard's body. A
/// selected ability brings its mover.
pub(super) fn in_focus(nodes: &[Gd<Node>]) -> Vec<Gd<Node>> {
    let editor = EditorInterface::singleton();
    let (Some(selection), root) = (editor.get_selection(), editor.get_edited_scene_root()) else {
        return Vec::new();
    };
    let selected: Vec<_> = selection.get_selected_nodes().iter_shared().collect();
    let movers: Vec<_> = selected.iter().filter_map(mover_drawn_for).collect();
    let is_in_focus = |node: &&Gd<Node>| {
        let holds = |top: &Gd<Node>| Some(top) != root.as_ref() && top.is_ancestor_of(*node);
        node.is_instance_valid()
            && (movers.contains(node) || selected.iter().any(|top| top == *node || holds(top)))
    };
    let focus = nodes.iter().filter(is_in_focus);
    focus.take(MOST_DETAILED).cloned().collect()
}
