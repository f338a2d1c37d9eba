//! The quick save of a level.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// By their paths from the level's root.
    pub nodes: Vec<(String, LevelState)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum LevelState {
    /// A Lightfoot node's own snapshot, in its envelope.
    Snapshot(Vec<u8>),
    /// One value, with each collection before its contents.
    Script(Vec<Token>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Token {
    /// As Godot's `var_to_bytes` writes it.
    Plain(Vec<u8>),
    /// This many values follow.
    Array(u32),
    /// This many keys follow, each with its value.
    Dictionary(u32),
}

impl Token {
    /// Whether Godot's bytes start with a type that can hold no object: nil to NodePath, or a packed
    /// array. Collections are tokens of their own, so that Godot never decodes one.
    pub fn is_plain(bytes: &[u8]) -> bool {
        matches!(bytes, [0..=22 | 29..=38, 0, _, _, ..])
    }
}
