//! Capturing and restoring a guard. Nodes go by their paths from the guard.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::{self, Kind};
use lightfoot_core::stealth::Mind;

use super::vision::GuardVision;
use crate::stealth::scene::{node_at, path_between};
use crate::stealth::sweep::signals;
use crate::support::address::Scope;
use crate::support::{error, refuse_snapshot};

impl GuardVision {
    pub(crate) fn capture(&self) -> Vec<u8> {
        let (node, mind) = (self.node().upcast(), &self.guard.borrow().mind);
        let stored = mind.renamed(|&id| path_between(&node, id));
        format::encode(Kind::GuardVision, &stored)
    }

    /// A refusal has been reported.
    pub(crate) fn decode(&self, bytes: &[u8]) -> Result<Mind<String>, Error> {
        format::decode(Kind::GuardVision, bytes).map_err(|why| refuse_snapshot(&self.base(), &why))
    }

    pub(super) fn restore(&self, bytes: &[u8]) -> Result<(), Error> {
        let node = self.node().upcast();
        let (stored, scope) = (self.decode(bytes)?, Scope::of(&node));
        let is_missing =
            |path: &&String| !path.is_empty() && node_at(&scope, &node, path).is_none();
        if let Some(path) = stored.targets().find(is_missing) {
            let message = format!(
                "the snapshot was refused: it remembers a target at \"{path}\", where there is no \
                 Node3D. Add the target under that name first."
            );
            error(&node, &message);
            return Err(Error::ERR_DOES_NOT_EXIST);
        }
        signals::retract(node.instance_id());
        self.adopt(&scope, &stored);
        Ok(())
    }

    /// For a quick save, which has to load whatever has become of the targets. One that has gone is
    /// lost on the guard's next tick.
    pub(crate) fn restore_in(&self, scope: &Scope, bytes: &[u8]) -> Result<(), Error> {
        self.decode(bytes).map(|stored| self.adopt(scope, &stored))
    }

    fn adopt(&self, scope: &Scope, stored: &Mind<String>) {
        let node = self.node().upcast();
        self.guard.borrow_mut().mind = stored.renamed(|path| node_at(scope, &node, path));
        self.mind_changed();
    }
}
