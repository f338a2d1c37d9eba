//! A script's value: a list of pieces, with each collection before its contents. Being flat, no
//! depth of nesting can overflow the decoder's stack.

use serde::{Deserialize, Serialize};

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
    /// By its address from the node whose value it is.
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
    /// The collection that follows is typed by these classes: that of its keys, and of its values.
    Classes(Box<[Option<Class>; 2]>),
    /// A NodePath that led to a node, by a way that may differ in another build of the level.
    PathTo(Box<PathTo>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// The engine's class.
    pub name: String,
    /// The path of its script, or empty. It is only looked for among those that are loaded.
    pub script: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PathTo {
    pub text: String,
    /// Of the node that it led to, from the node whose value it is.
    pub address: String,
}
