//! Capturing and restoring a guard. Nodes go by their paths from the guard.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::snapshot::{self, Kind};
use lightfoot_core::stealth::Mind;

use super::guard_vision::GuardVision;
use crate::stealth::scene::{NodeId, find_node};
use crate::stealth::sweep::signals;
use crate::support::{error, refuse_snapshot};

impl GuardVision {
    pub(super) fn capture(&self) -> PackedByteArray {
        let stored = self.guard.borrow().mind.renamed(|&id| self.path_to(id));
        snapshot::encode(Kind::GuardVision, &stored).into()
    }

    pub(super) fn restore(&mut self, bytes: &[u8]) -> Error {
        let stored: Mind<String> = match snapshot::decode(Kind::GuardVision, bytes) {
            Ok(stored) => stored,
            Err(why) => return refuse_snapshot(&self.base(), &why),
        };
        let is_missing = |path: &&String| !path.is_empty() && self.node_at(path).is_none();
        if let Some(path) = stored.targets().find(is_missing) {
            let message = format!(
                "the snapshot was refused: it remembers a target at \"{path}\", where there is no \
                 Node3D. Add the target under that name first."
            );
            error(&self.base(), &message);
            return Error::ERR_DOES_NOT_EXIST;
        }
        signals::retract(self.base().instance_id());
        self.guard.borrow_mut().mind = stored.renamed(|path| self.node_at(path));
        self.mind_changed();
        Error::OK
    }

    /// Empty for a node that has gone.
    fn path_to(&self, id: NodeId) -> String {
        let node =
            find_node(id).filter(|node| node.is_inside_tree() && self.base().is_inside_tree());
        node.map_or_else(String::new, |node| {
            self.base().get_path_to(&node).to_string()
        })
    }

    fn node_at(&self, path: &str) -> NodeId {
        let node = self.base().get_node_or_null(&NodePath::from(path))?;
        Some(node.try_cast::<Node3D>().ok()?.instance_id())
    }
}
