//! An ability's section of its mover's snapshot.

use serde::{Deserialize, Serialize};

use super::value::Piece;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ability {
    /// The name of its node.
    pub name: String,
    pub held: bool,
    /// A press that no step has seen yet.
    pub pressed: bool,
    /// Zero if it is left out.
    pub aim: Option<[f32; 3]>,
    /// Only while it is active.
    pub active_time: Option<f64>,
    /// What a built-in ability remembers, in a layout of its own. Empty for any other.
    pub memory: Vec<u8>,
    pub variables: Vec<Variable>,
}

/// A variable of the ability's script.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: Vec<Piece>,
}
