//! The file of a LightfootSaves: which nodes the level had, and its quick save.

use serde::{Deserialize, Serialize};

use super::ability::Variable;
use super::level::Level;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub scene: Scene,
    /// The nodes of the level's scene, and of added scenes, that were gone. Addresses are from the root.
    pub freed: Vec<String>,
    /// Parents come before their children.
    pub added: Vec<Added>,
    pub level: Level,
}

/// Only ever compared with scenes that the game names, and never loaded. Empty for no scene.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub path: String,
    /// It outlasts a move of the file.
    pub uid: Option<i64>,
}

/// A node that is not from the level's scene.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Added {
    pub address: String,
    pub scene: Scene,
    /// Among its siblings.
    pub index: u32,
    /// A Node3D's local basis, column by column, and then its origin.
    pub pose: Option<[f32; 12]>,
    /// The exported variables of its script. Nodes in them are addressed from its parent.
    pub exports: Vec<Variable>,
}
