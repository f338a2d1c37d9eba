//! What a level's quick save may hold.

use std::collections::HashSet;

use super::v2::{Interactable, Level, LevelState, Piece};
use super::values::{is_one_value, is_text};
use super::{Payload, Refusal, Version, append, parse, require};

/// A node's own snapshot is checked by the class that restores it.
impl Payload for Level {
    fn write(&self, bytes: Vec<u8>) -> Vec<u8> {
        append(self, bytes)
    }

    fn read(_version: Version, payload: &[u8]) -> Result<Self, Refusal> {
        parse(payload)
    }

    fn validate(&self) -> Result<(), Refusal> {
        let mut seen = HashSet::new();
        for (path, state) in &self.nodes {
            require(is_below_root(path), "path of a node")?;
            let is_new = seen.insert((path, std::mem::discriminant(state)));
            require(is_new, "list of nodes")?;
            match state {
                LevelState::Script(pieces) => {
                    let is_object = |it: &Piece| matches!(it, Piece::Node(_) | Piece::Unstored);
                    let is_plain = is_one_value(pieces) && !pieces.iter().any(is_object);
                    require(is_plain, "script's state")?;
                }
                LevelState::Platform(platform) => {
                    let mut numbers = platform.ahead.iter().chain([&platform.pose]).flatten();
                    require(numbers.all(|it| it.is_finite()), "platform's pose")?;
                }
                LevelState::Snapshot(_) => {}
            }
        }
        Ok(())
    }
}

impl Payload for Interactable {
    fn write(&self, bytes: Vec<u8>) -> Vec<u8> {
        append(self, bytes)
    }

    fn read(_version: Version, payload: &[u8]) -> Result<Self, Refusal> {
        parse(payload)
    }

    fn validate(&self) -> Result<(), Refusal> {
        Ok(())
    }
}

pub(super) fn is_below_root(path: &str) -> bool {
    !path.starts_with('/') && path.split('/').all(|name| name != "..") && is_text(path)
}
