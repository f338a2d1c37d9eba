//! What a level remembers of the player, which shows that a try has left a trace.

use std::collections::{BTreeSet, HashMap};

use crate::track::digest;

/// Each by a key that is the same in every load.
#[derive(Debug, Clone, Default)]
pub struct Variables(pub HashMap<u64, Variable>);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Variable {
    pub digest: u64,
    /// It is a time, an amount or a place, and not a count or a flag.
    pub is_gradual: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scope {
    Scripts,
    /// Also the nodes' properties, where a script may keep a count. That takes far longer to read.
    Nodes,
}

impl Variables {
    /// The keys of those that have come or changed since `before`.
    pub(super) fn changed_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = u64> {
        let changed = self.0.iter().filter(|it| before.0.get(it.0) != Some(it.1));
        changed.map(|it| *it.0)
    }

    pub(super) fn without(mut self, keys: &BTreeSet<u64>) -> Self {
        self.0.retain(|key, _| !keys.contains(key));
        self
    }

    pub(super) fn counts_and_flags(mut self) -> Self {
        self.0.retain(|_, it| !it.is_gradual);
        self
    }

    /// Stands for the values of `keys`.
    pub(super) fn digest_of(&self, keys: &BTreeSet<u64>) -> u64 {
        let values = keys.iter().map(|it| self.0.get(it).map(|it| it.digest));
        digest(Vec::from_iter(values))
    }

    /// Whether no count or flag has changed since `before`.
    pub(super) fn recall(self, before: &Self) -> bool {
        let now = self.counts_and_flags();
        now.changed_since(before).next().is_none()
    }
}
