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
    /// By its path from the node whose value it is.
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
