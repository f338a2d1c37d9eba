//! The nodes around a target, for telling whether any has come, gone or moved in the tree.

use godot::prelude::*;

use crate::ffi::Direct;
use crate::stealth::scene::tree::children;
use crate::support::lineage;

/// A node, its ancestors, its children and its grandchildren.
pub(crate) struct Hierarchy {
    /// From the node up.
    lineage: Vec<Direct<Node>>,
    children: Vec<(Direct<Node>, Vec<InstanceId>)>,
}

impl Hierarchy {
    pub fn of(node: &Gd<Node>) -> Self {
        let with_its_own = |child: Gd<Node>| {
            let child = Direct::new(&child);
            let grandchildren = child_ids(&child).collect();
            (child, grandchildren)
        };
        Self {
            lineage: lineage(node).map(|it| Direct::new(&it)).collect(),
            children: children(node).map(with_its_own).collect(),
        }
    }

    /// Whether it is what [`Self::of`] would give now. `node` is alive, and each other node is asked
    /// only after a live one has named it.
    pub fn describes(&self, node: InstanceId) -> bool {
        let parents = (1..).map(|index| self.lineage.get(index).map(Direct::id));
        let mut links = self.lineage.iter().zip(parents);
        self.lineage[0].id() == node
            && links.all(|(node, parent)| node.get_parent().map(|it| it.id()) == parent)
            && child_ids(&self.lineage[0]).eq(self.children.iter().map(|(child, _)| child.id()))
            && (self.children.iter()).all(|(child, own)| child_ids(child).eq(own.iter().copied()))
    }
}

fn child_ids(node: &Direct<Node>) -> impl Iterator<Item = InstanceId> {
    (0..node.get_child_count(false)).filter_map(|index| Some(node.get_child(index, false)?.id()))
}
