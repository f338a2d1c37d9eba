//! The quick save of a level.

use serde::{Deserialize, Serialize};

use super::value::Piece;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// By their paths from the level's root.
    pub nodes: Vec<(String, LevelState)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum LevelState {
    /// A Lightfoot node's own snapshot, in its envelope.
    Snapshot(Vec<u8>),
    /// It names no node, and leaves nothing unstored.
    Script(Vec<Piece>),
}
