//! One guard's awareness of one target.

use glam::Vec3;

use super::{Event, Tuning};
use crate::bounded::{Bounded, Seconds};
use crate::time::{reached, within};

/// What a guard learned of a target in one tick.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Glance {
    Seen {
        rate: f64,
        position: Vec3,
    },
    Unseen,
    /// It is in view, but the ray budget ran out.
    Skipped,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Meter {
    pub level: f64,
    pub seen: bool,
    pub spotted: bool,
    pub last_seen: Vec3,
    pub skipped_ticks: u32,
    /// Time skipped since the target was last seen. It counts only if the next look sees it too,
    /// so that nobody is spotted on a guess.
    pub unconfirmed: f64,
}

impl Meter {
    #[inline]
    pub fn advance<K: Clone>(
        &mut self,
        tuning: &Tuning,
        delta: f64,
        glance: Glance,
        target: &K,
        emit: &mut impl FnMut(Event<K>),
    ) {
        if glance == Glance::Skipped {
            self.skipped_ticks = self.skipped_ticks.saturating_add(1);
            if self.seen {
                self.unconfirmed = (self.unconfirmed + delta).min(Seconds::MAX);
                return;
            }
        } else {
            self.skipped_ticks = 0;
        }
        let elapsed = delta + std::mem::take(&mut self.unconfirmed);
        if let Glance::Seen { rate, position } = glance {
            self.last_seen = position;
            self.fill(change(tuning, rate, elapsed));
            if raise(&mut self.seen) {
                emit(Event::SightGained(target.clone()));
            }
            if self.level == 1.0 && raise(&mut self.spotted) {
                emit(Event::Spotted(target.clone()));
            }
        } else {
            self.drain(change(tuning, tuning.drain_rate.get(), elapsed));
            if lower(&mut self.seen) {
                emit(Event::SightLost(target.clone()));
            }
            if within(self.level, tuning.lose_threshold.get()) && lower(&mut self.spotted) {
                emit(Event::Lost(target.clone()));
            }
        }
    }

    /// Empties the meter, with the events that close those it has opened.
    pub fn end<K: Clone>(&mut self, target: &K, emit: &mut impl FnMut(Event<K>)) {
        if self.seen {
            emit(Event::SightLost(target.clone()));
        }
        if self.spotted {
            emit(Event::Lost(target.clone()));
        }
        *self = Self {
            last_seen: self.last_seen,
            ..Self::default()
        };
    }

    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.level == 0.0 && !self.seen && !self.spotted && self.skipped_ticks == 0
    }

    #[inline]
    fn fill(&mut self, amount: f64) {
        let level = self.level + amount;
        self.level = if reached(level, 1.0) { 1.0 } else { level };
    }

    #[inline]
    fn drain(&mut self, amount: f64) {
        let level = self.level - amount;
        self.level = if within(level, 0.0) { 0.0 } else { level };
    }
}

/// How far a meter moves at `rate` in `elapsed` seconds.
#[inline]
fn change(tuning: &Tuning, rate: f64, elapsed: f64) -> f64 {
    match tuning.time_to_spot_player.get() {
        _ if rate == 0.0 => 0.0,
        0.0 => 1.0,
        time => rate * elapsed / time,
    }
}

/// Sets a latch, and tells whether that changed it.
fn raise(latch: &mut bool) -> bool {
    !std::mem::replace(latch, true)
}

/// Clears a latch, and tells whether that changed it.
fn lower(latch: &mut bool) -> bool {
    std::mem::replace(latch, false)
}
