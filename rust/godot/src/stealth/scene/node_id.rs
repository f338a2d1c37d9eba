//! Naming a node that may be freed.

use godot::prelude::*;

use crate::support::address::{self, Scope};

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
pub(crate) fn path_between(from: &Gd<Node>, to: NodeId) -> String {
    let address = find_node(to).and_then(|node| address::between(from, &node.upcast()));
    address.unwrap_or_default()
}

pub(crate) fn node_at(scope: &Scope, from: &Gd<Node>, path: &str) -> NodeId {
    let node = scope.find(from, path)?;
    Some(node.try_cast::<Node3D>().ok()?.instance_id())
}
