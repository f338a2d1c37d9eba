//! An ability's section of its mover's snapshot.

use serde::{Deserialize, Serialize};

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
    /// One value, with each collection before its contents. Being flat, no depth of nesting can
    /// overflow the decoder's stack.
    pub value: Vec<Piece>,
}

/// A type is a number of Godot's `Variant.Type`. That of a collection's contents is 0 for any.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    Nil,
    Bool(bool),
    Int(i64),
    /// Its bits, so that NaN equals itself.
    Float([u8; 8]),
    String(String),
    StringName(String),
    NodePath(String),
    /// A vector, a transform, a colour or a packed array, as Godot's `var_to_bytes` writes it.
    Encoded(Vec<u8>),
    /// By its path from the ability.
    Node(String),
    /// Any other object, a Callable, a Signal or an RID. Whatever is in its place stays there.
    Unstored,
    /// `length` values follow.
    Array {
        length: u32,
        of: u8,
    },
    /// `length` keys follow, each with its value.
    Dictionary {
        length: u32,
        from: u8,
        to: u8,
    },
}
