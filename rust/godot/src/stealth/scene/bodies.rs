//! Which physics bodies belong to a character, and so never hide or shade it.

use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::tree::lineage;
use crate::ffi::Direct;

/// A node and everything under it. Use it only while the node that it was made from stays in the
/// tree, since that keeps the root alive.
#[derive(Clone)]
pub(crate) struct OwnBodies {
    root: Direct<Node>,
    /// The root's, if it is a body. Leaving it out of a ray from the start saves a second cast.
    pub rid: Rid,
}

impl OwnBodies {
    /// The nearest body at or above `node`, or else `node` itself.
    pub fn of_character(node: &Gd<Node3D>) -> Self {
        Self::of_body(node).unwrap_or_else(|| Self::new(node.clone().upcast(), Rid::Invalid))
    }

    /// The nearest body at or above `node`. For a node that might be a whole level.
    pub fn of_body(node: &Gd<Node3D>) -> Option<Self> {
        let body = lineage(node.clone().upcast())
            .find_map(|node| node.try_cast::<PhysicsBody3D>().ok())?;
        let rid = body.get_rid();
        Some(Self::new(body.upcast(), rid))
    }

    pub fn contains(&self, node: &Direct<Node>) -> bool {
        self.root.id() == node.id() || self.root.is_ancestor_of(node)
    }

    fn new(root: Gd<Node>, rid: Rid) -> Self {
        let root = Direct::new(&root);
        Self { root, rid }
    }
}
