//! Things that make a guard search once it has had a good look at them.

use crate::bounded::{Bounded, Seconds};
use crate::time::reached;

/// Each field is the `LightfootEvidence` property of the same name.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    pub enabled: bool,
    pub once: bool,
    pub time_to_notice: Seconds,
    pub needs_light: bool,
}

/// The guards that have found one piece of evidence.
#[derive(Debug, Clone, PartialEq)]
pub struct Finders<K>(pub Vec<K>);

/// For how long a guard has had each piece of evidence in sight without a break.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Glimpses<K>(pub Vec<(K, f64)>);

impl Default for Evidence {
    fn default() -> Self {
        Self {
            enabled: true,
            once: true,
            time_to_notice: Seconds(0.5),
            needs_light: true,
        }
    }
}

impl Evidence {
    /// Whether `guard` has yet to find it.
    pub fn is_news_to<K: PartialEq>(&self, guard: &K, finders: &Finders<K>) -> bool {
        let is_spent = self.once && !finders.0.is_empty();
        self.enabled && !is_spent && !finders.0.contains(guard)
    }
}

impl<K> Default for Finders<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K> Default for Glimpses<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Clone + PartialEq> Glimpses<K> {
    /// Takes what is in sight, each with its `time_to_notice`. Gives the indices of what is found.
    pub fn advance(&mut self, delta: f64, in_sight: &[(K, Seconds)]) -> Vec<usize> {
        let (before, mut found) = (std::mem::take(&mut self.0), Vec::new());
        for (index, (piece, needed)) in in_sight.iter().enumerate() {
            let known = before.iter().find(|(known, _)| known == piece);
            let seconds = known.map_or(0.0, |&(_, seconds)| seconds) + delta;
            match reached(seconds, needed.get()) {
                true => found.push(index),
                false => self.0.push((piece.clone(), seconds)),
            }
        }
        found
    }
}
