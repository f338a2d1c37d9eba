//! Walking up the scene tree.

use std::iter::successors;

use godot::prelude::*;

/// `node`, then its ancestors.
pub(crate) fn lineage(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    successors(Some(node.clone()), |node| node.get_parent())
}

/// `node`, then the ancestors that it moves with.
pub(crate) fn lineage_3d(node: &Gd<Node3D>) -> impl Iterator<Item = Gd<Node3D>> + use<> {
    successors(Some(node.clone()), |node| node.get_parent_node_3d())
}
