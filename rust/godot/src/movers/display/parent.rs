//! A node's tie to the mover that it shows.

use godot::prelude::*;

use crate::ffi::Direct;
use crate::movers::any_mover::AnyMover;
use crate::support::{self, Warnings};

/// It is kept only while the node is in the tree, so the mover outlives it.
pub(super) struct Parent {
    pub mover: AnyMover,
    pub direct: Direct<Node3D>,
    reported_thread: bool,
}

impl Parent {
    pub fn of(node: &Node) -> Option<Self> {
        let mover = AnyMover::of(node.get_parent()?)?;
        Some(Self {
            direct: Direct::new(&mover.as_node_3d()),
            mover,
            reported_thread: false,
        })
    }

    /// The same, with a warning if there is none.
    pub fn expected_of(node: &Node, found: &mut Warnings) -> Option<Self> {
        let parent = Self::of(node);
        found.add_if(
            parent.is_none(),
            "This node does nothing, since its parent is not a mover",
            "Make it a direct child of a DoubleJumpCharacter, a VariableJumpBody or an ArcJumpMover",
        );
        parent
    }

    /// Whether this thread may read the mover. The first refusal is reported, in the name of `node`.
    pub fn is_readable(&mut self, node: impl FnOnce() -> Gd<Node>) -> bool {
        godot::init::is_main_thread()
            || !std::mem::replace(&mut self.reported_thread, true)
                && support::on_main_thread(&node(), "following a mover")
    }
}
