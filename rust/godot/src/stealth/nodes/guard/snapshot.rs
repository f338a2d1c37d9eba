//! Capturing and restoring a guard. Nodes go by their paths from the guard.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::{self, Kind};
use lightfoot_core::stealth::Mind;

use super::vision::GuardVision;
use crate::stealth::scene::{NodeId, node_at, path_between};
use crate::stealth::sweep::signals;
use crate::support::{error, refuse_snapshot};

impl GuardVision {
    pub(crate) fn capture(&self) -> Vec<u8> {
        let (node, mind) = (self.base(), &self.guard.borrow().mind);
        let stored = mind.renamed(|&id| path_between(&node, id));
        format::encode(Kind::GuardVision, &stored)
    }

    pub(crate) fn restore(&mut self, bytes: &[u8]) -> Error {
        match self.read_snapshot(bytes) {
            Ok(mind) => self.guard.borrow_mut().mind = mind,
            Err(code) => return code,
        }
        signals::retract(self.base().instance_id());
        self.mind_changed();
        Error::OK
    }

    /// The mind that `bytes` would give this guard. A refusal has been reported.
    pub(crate) fn read_snapshot(&self, bytes: &[u8]) -> Result<Mind<NodeId>, Error> {
        let node = self.base();
        let stored: Mind<String> =
            format::decode(Kind::GuardVision, bytes).map_err(|why| refuse_snapshot(&node, &why))?;
        let is_missing = |path: &&String| !path.is_empty() && node_at(&node, path).is_none();
        if let Some(path) = stored.targets().find(is_missing) {
            let message = format!(
                "the snapshot was refused: it remembers a target at \"{path}\", where there is no \
                 Node3D. Add the target under that name first."
            );
            error(&node, &message);
            return Err(Error::ERR_DOES_NOT_EXIST);
        }
        Ok(stored.renamed(|path| node_at(&node, path)))
    }
}
