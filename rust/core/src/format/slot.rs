//! What the file of a save slot may hold.

use std::collections::HashSet;

use super::level::is_below_root;
use super::v2::Slot;
use super::values::{is_one_value, is_text};
use super::{Payload, Refusal, Version, append, parse, require};

impl Payload for Slot {
    fn write(&self, bytes: Vec<u8>) -> Vec<u8> {
        append(self, bytes)
    }

    fn read(_version: Version, payload: &[u8]) -> Result<Self, Refusal> {
        parse(payload)
    }

    fn validate(&self) -> Result<(), Refusal> {
        let is_node = |address: &str| {
            is_below_root(address) && address.split('/').all(|it| !matches!(it, "" | "."))
        };
        require(self.freed.iter().all(|it| is_node(it)), "path of a node")?;
        let mut seen = HashSet::new();
        for added in &self.added {
            require(is_node(&added.address), "path of a node")?;
            require(seen.insert(&added.address), "list of nodes")?;
            let mut numbers = added.pose.iter().flatten();
            require(numbers.all(|it| it.is_finite()), "node's pose")?;
            let is_sound = (added.exports.iter()).all(|it| is_one_value(&it.value));
            require(is_sound && is_text(&added.scene.path), "added node")?;
        }
        require(is_text(&self.scene.path), "scene")?;
        self.level.validate()
    }
}
