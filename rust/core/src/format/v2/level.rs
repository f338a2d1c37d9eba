//! The quick save of a level.

use serde::{Deserialize, Serialize};

use super::value::Piece;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// By their addresses from the level's root.
    pub nodes: Vec<(String, LevelState)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum LevelState {
    /// A Lightfoot node's own snapshot, in its envelope.
    Snapshot(Vec<u8>),
    /// It names no node, and leaves nothing unstored.
    Script(Vec<Piece>),
    Platform(Platform),
}

/// An AnimatableBody3D. A transform is its basis, column by column, and then its origin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    /// The node's local transform.
    pub pose: [f32; 12],
    /// The global one in the physics server, if the node has yet to follow it there.
    pub ahead: Option<[f32; 12]>,
}
