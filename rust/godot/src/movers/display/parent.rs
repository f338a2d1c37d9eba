//! A node's tie to the mover that it shows.

use godot::prelude::*;

use crate::ffi::Direct;
use crate::movers::any_mover::AnyMover;
use crate::support::{self, Warnings};

/// It is kept only while the node is in the tree, so the mover outlives it.
pub(super) struct Parent {
    pub mover: AnyMover,
    direct: Direct<Node3D>,
    /// The node itself, until it has said that it is on a wrong thread.
    to_report: Option<InstanceId>,
}

impl Parent {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let mover = AnyMover::of(node.get_parent()?)?;
        Some(Self {
            direct: Direct::new(&mover.as_node_3d()),
            mover,
            to_report: Some(node.instance_id()),
        })
    }

    /// The same, with a warning if there is none.
    pub fn expected_of(node: &Gd<Node>, found: &mut Warnings) -> Option<Self> {
        let parent = Self::of(node);
        found.add_if(
            parent.is_none(),
            "This node does nothing, since its parent is not a mover",
            "Make it a direct child of a DoubleJumpCharacter, a VariableJumpBody or an ArcJumpMover",
        );
        parent
    }

    /// `None` in a thread group, of which one error tells.
    pub fn read(&mut self) -> Option<(&AnyMover, &Direct<Node3D>)> {
        if godot::init::is_main_thread() {
            return Some((&self.mover, &self.direct));
        }
        let node = Gd::<Node>::try_from_instance_id(self.to_report.take()?).ok()?;
        support::on_main_thread(&node, "following a mover");
        None
    }
}
