//! What one thing in a level is at each tick.

use std::collections::HashSet;

/// CSG shapes and grid maps have their collision by this tick. Until then, nothing counts as a change.
pub const SETTLING_TICKS: u32 = 3;

#[derive(Debug, Clone)]
pub struct Track<T> {
    /// In order of time. `None` is for a thing that is gone or switched off.
    changes: Vec<Change<T>>,
    /// For each tick before the last change, how many there have been.
    counts: Vec<u32>,
    looks: HashSet<u64>,
    last_novelty: u32,
}

#[derive(Debug, Clone)]
struct Change<T> {
    tick: u32,
    look: u64,
    value: Option<T>,
}

/// A state, with its small differences left out.
pub trait Look {
    /// Never 0, which stands for a thing that is not there.
    fn look(&self) -> u64;
}

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self {
            changes: Vec::new(),
            counts: Vec::new(),
            looks: HashSet::new(),
            last_novelty: 0,
        }
    }
}

impl<T: Look + PartialEq> Track<T> {
    /// Ticks come in order. Tells whether it was a change.
    pub fn set(&mut self, mut tick: u32, value: Option<T>) -> bool {
        if self.at(tick) == value.as_ref() {
            return false;
        }
        if tick <= SETTLING_TICKS {
            (tick, *self) = (0, Self::default());
        }
        let look = value.as_ref().map_or(0, Look::look);
        if self.looks.insert(look) {
            self.last_novelty = tick;
        }
        self.counts.resize(tick as usize, self.changes.len() as u32);
        self.changes.push(Change { tick, look, value });
        true
    }
}

impl<T> Track<T> {
    /// Past the last change, it stays as it is.
    #[inline]
    pub fn at(&self, tick: u32) -> Option<&T> {
        self.change_at(tick)?.value.as_ref()
    }

    pub fn look_at(&self, tick: u32) -> u64 {
        self.change_at(tick).map_or(0, |it| it.look)
    }

    /// Its states from `tick` on.
    pub fn from(&self, tick: u32) -> impl Iterator<Item = (u32, &T)> {
        let first = self.count_at(tick).max(1) - 1;
        let changes = self.changes[first..].iter();
        changes.filter_map(move |it| Some((it.tick.max(tick), it.value.as_ref()?)))
    }

    pub fn last_change(&self) -> u32 {
        self.changes.last().map_or(0, |it| it.tick)
    }

    /// The last tick at which it did something that it had not done before.
    pub fn last_novelty(&self) -> u32 {
        self.last_novelty
    }

    #[inline]
    fn change_at(&self, tick: u32) -> Option<&Change<T>> {
        self.changes.get(self.count_at(tick).checked_sub(1)?)
    }

    #[inline]
    fn count_at(&self, tick: u32) -> usize {
        (self.counts.get(tick as usize)).map_or(self.changes.len(), |&it| it as usize)
    }
}

/// A [`Look`] made of `parts`.
pub fn digest(parts: impl std::hash::Hash) -> u64 {
    use std::hash::BuildHasher;
    foldhash::quality::FixedState::default().hash_one(parts) | 1
}
