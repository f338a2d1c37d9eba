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
