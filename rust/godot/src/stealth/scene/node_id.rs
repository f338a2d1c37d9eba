//! Naming a node that may be freed.

use godot::prelude::*;

/// Names a target or the source of a noise. `None` is one that had gone when it was saved.
pub(crate) type NodeId = Option<InstanceId>;

pub(crate) fn find_node(id: NodeId) -> Option<Gd<Node3D>> {
    Gd::try_from_instance_id(id?).ok()
}

/// Null names no meter, though a restored meter may have lost its target.
pub(crate) fn id_of(target: Option<Gd<Node3D>>) -> Option<NodeId> {
    target.map(|target| Some(target.instance_id()))
}

/// For a snapshot. It is empty for a node that has gone.
pub(crate) fn path_between(from: &Node, to: NodeId) -> String {
    let node = find_node(to).filter(|node| node.is_inside_tree() && from.is_inside_tree());
    node.map_or_else(String::new, |node| from.get_path_to(&node).to_string())
}

pub(crate) fn node_at(from: &Node, path: &str) -> NodeId {
    let node = from.get_node_or_null(&NodePath::from(path))?;
    Some(node.try_cast::<Node3D>().ok()?.instance_id())
}
