//! The snapshots of a guard and of a piece of evidence. Nodes go by their paths from it, and one
//! that had gone by an empty one.

use serde::{Deserialize, Serialize};

use crate::format::v1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    pub base: v1::Guard,
    /// Of the noise that has the guard's attention.
    pub loudness: f32,
    pub attention_left: f64,
    /// Evidence, and the seconds for which it has been in sight.
    pub glimpses: Vec<(String, f64)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub finders: Vec<String>,
}
