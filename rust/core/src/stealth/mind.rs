//! All that a guard remembers, and one tick of it.

use std::cmp::Ordering;

use glam::Vec3;

use super::alert::Alert;
use super::evidence::Glimpses;
use super::hearing::Attention;
use super::meter::Meter;
use super::{AlertLevel, Event, Glance, Noise, Perception, Tuning};
use crate::bounded::{Bounded, Delta, Fraction, Seconds};
use crate::time::within;

/// Everything about a guard that changes by itself.
#[derive(Debug, Clone, PartialEq)]
pub struct Mind<K> {
    pub(super) meters: Vec<(K, Meter)>,
    pub(super) pending: Vec<Noise<K>>,
    pub(super) alert: Alert,
    pub(super) footstep_wait: f64,
    pub(super) attention: Attention,
    pub(super) glimpses: Glimpses<K>,
    /// The highest meter. A tick overwrites it.
    pub awareness: Fraction,
    /// Where the target with the highest meter was last seen.
    pub last_seen_position: Vec3,
}

impl<K> Default for Mind<K> {
    fn default() -> Self {
        Self {
            meters: Vec::new(),
            pending: Vec::new(),
            alert: Alert::default(),
            footstep_wait: 0.0,
            attention: Attention::default(),
            glimpses: Glimpses::default(),
            awareness: Fraction(0.0),
            last_seen_position: Vec3::ZERO,
        }
    }
}

impl<K: Clone + PartialEq> Mind<K> {
    pub fn advance(
        &mut self,
        tuning: &Tuning,
        delta: Delta,
        perception: &impl Perception<K>,
        mut emit: impl FnMut(Event<K>),
    ) {
        self.alert.pass_time(delta.get());
        self.listen(tuning, delta.get(), perception, &mut emit);
        self.watch(tuning, delta.get(), perception, &mut emit);
        self.conclude(tuning, &mut emit);
    }

    /// Follows [`Self::advance`]. It takes the evidence in sight, each with its `time_to_notice`, and
    /// gives the indices of what the guard has now found. One that is chasing has no eye for any.
    pub fn examine(&mut self, delta: Delta, in_sight: &[(K, Seconds)]) -> Vec<usize> {
        let is_chasing = self.alert.level == AlertLevel::Spotted;
        let in_sight = if is_chasing { &[] } else { in_sight };
        self.glimpses.advance(delta.get(), in_sight)
    }

    /// Whether it had evidence in sight that it has yet to find.
    pub fn is_examining(&self) -> bool {
        !self.glimpses.0.is_empty()
    }

    /// Keeps a noise for the next tick, which decides whether it is heard.
    pub fn expect_noise(&mut self, noise: Noise<K>) {
        self.pending.push(noise);
    }

    /// Drops all but the latest `count` of the noises that wait for the next tick.
    pub fn keep_latest_noises(&mut self, count: usize) {
        self.pending
            .drain(..self.pending.len().saturating_sub(count));
    }

    /// Starts a search at `location`, unless the guard has someone spotted.
    pub fn raise_alert(&mut self, tuning: &Tuning, location: Vec3, mut emit: impl FnMut(Event<K>)) {
        if self.alert.level != AlertLevel::Spotted {
            self.alert.search(location, tuning.search_time.get());
            self.settle_alert(false, &mut emit);
        }
    }

    /// Empties every meter and calms down.
    pub fn forget_all(&mut self, mut emit: impl FnMut(Event<K>)) {
        for (target, mut meter) in self.meters.drain(..) {
            meter.end(&target, &mut emit);
        }
        self.pending.clear();
        self.glimpses.0.clear();
        (self.footstep_wait, self.attention) = (0.0, Attention::default());
        self.awareness = Fraction(0.0);
        (self.alert.search_left, self.alert.suspicion_left) = (0.0, 0.0);
        self.settle_alert(false, &mut emit);
    }

    /// Whether a tick in which nothing is seen or heard would change nothing.
    pub fn is_at_rest(&self) -> bool {
        self.meters.is_empty()
            && self.pending.is_empty()
            && self.alert.level == AlertLevel::Calm
            && self.footstep_wait == 0.0
            && self.attention.time_left == 0.0
            && !self.is_examining()
            && self.awareness.get() == 0.0
    }

    pub fn alert_level(&self) -> AlertLevel {
        self.alert.level
    }

    pub fn interest_position(&self) -> Vec3 {
        self.alert.interest
    }

    pub fn awareness_of(&self, target: &K) -> f64 {
        self.meter(target).map_or(0.0, |meter| meter.level)
    }

    pub fn is_spotted(&self, target: &K) -> bool {
        self.meter(target).is_some_and(|meter| meter.spotted)
    }

    /// Where `target` was last seen, while it has a meter.
    pub fn last_seen(&self, target: &K) -> Option<Vec3> {
        self.meter(target).map(|meter| meter.last_seen)
    }

    /// For how many ticks in a row the ray budget has passed this target over.
    pub fn waited_ticks(&self, target: &K) -> u32 {
        self.meter(target).map_or(0, |meter| meter.skipped_ticks)
    }

    pub fn visible_targets(&self) -> impl Iterator<Item = &K> {
        let seen = self.meters.iter().filter(|(_, meter)| meter.seen);
        seen.map(|(target, _)| target)
    }

    fn meter(&self, target: &K) -> Option<&Meter> {
        let found = self.meters.iter().find(|(known, _)| known == target);
        found.map(|(_, meter)| meter)
    }

    fn watch(
        &mut self,
        tuning: &Tuning,
        delta: f64,
        perception: &impl Perception<K>,
        emit: &mut impl FnMut(Event<K>),
    ) {
        let glances = perception.glances();
        for (target, glance) in glances {
            if *glance != Glance::Unseen && self.meter(target).is_none() {
                self.meters.push((target.clone(), Meter::default()));
            }
        }
        for (target, meter) in &mut self.meters {
            let was_spotted = meter.spotted;
            match glances.iter().find(|(glanced, _)| glanced == target) {
                Some(&(_, glance)) => meter.advance(tuning, delta, glance, target, emit),
                None if perception.is_present(target) => {
                    meter.advance(tuning, delta, Glance::Unseen, target, emit);
                }
                None => meter.end(target, emit),
            }
            if was_spotted && !meter.spotted {
                self.alert.search(meter.last_seen, tuning.search_time.get());
            }
        }
        self.meters.retain(|(_, meter)| !meter.is_at_rest());
    }

    /// Sums the meters up as awareness, a place to look and an alert level.
    fn conclude(&mut self, tuning: &Tuning, emit: &mut impl FnMut(Event<K>)) {
        let meters = || self.meters.iter().map(|(_, meter)| meter);
        let is_suspect = |meter: &Meter| !within(meter.level, tuning.suspicion_threshold.get());
        let highest = meters()
            .filter(|meter| meter.seen || meter.level > 0.0)
            .max_by(|a, b| by_level(a, b).then(a.seen.cmp(&b.seen)));
        self.awareness = Fraction(highest.map_or(0.0, |meter| meter.level));
        if let Some(meter) = highest {
            self.last_seen_position = meter.last_seen;
            if is_suspect(meter) {
                self.alert.suspect(0.0);
            }
        }
        let quarry = meters()
            .filter(|meter| meter.spotted || (meter.seen && is_suspect(meter)))
            .max_by(|a, b| {
                (a.spotted, a.seen)
                    .cmp(&(b.spotted, b.seen))
                    .then(by_level(a, b))
            });
        if let Some(meter) = quarry {
            self.alert.interest = meter.last_seen;
        }
        self.settle_alert(quarry.is_some_and(|meter| meter.spotted), emit);
    }

    fn settle_alert(&mut self, spotted: bool, emit: &mut impl FnMut(Event<K>)) {
        if let Some(level) = self.alert.settle(spotted) {
            emit(Event::AlertChanged(level));
        }
    }
}

fn by_level(a: &Meter, b: &Meter) -> Ordering {
    a.level.total_cmp(&b.level)
}
