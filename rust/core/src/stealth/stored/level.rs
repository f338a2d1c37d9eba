//! What a level's quick save may hold.

use std::collections::HashSet;

use crate::format::v2::{Level, LevelState, Piece};
use crate::format::{Payload, Refusal, is_one_value, require};

/// A node's own snapshot is checked by the class that restores it.
impl Payload for Level {
    fn validate(&self) -> Result<(), Refusal> {
        let mut seen = HashSet::new();
        for (path, state) in &self.nodes {
            let is_below_root = !path.starts_with('/') && path.split('/').all(|name| name != "..");
            require(is_below_root, "path of a node")?;
            let is_new = seen.insert((path, std::mem::discriminant(state)));
            require(is_new, "list of nodes")?;
            if let LevelState::Script(pieces) = state {
                let is_object = |piece: &Piece| matches!(piece, Piece::Node(_) | Piece::Unstored);
                let is_plain = is_one_value(pieces) && !pieces.iter().any(is_object);
                require(is_plain, "script's state")?;
            }
        }
        Ok(())
    }
}
