//! A [`Mind`] as a snapshot, in which nodes go by their paths.

use std::collections::HashSet;

use super::mind::MAX_PENDING_NOISES;
use super::{AlertLevel, Mind, Noise};
use crate::bounded::{Bounded, Fraction, Seconds};
use crate::snapshot::{Payload, Refusal, require};

impl<K> Mind<K> {
    /// The same state, with every target and source of a noise under another name.
    pub fn renamed<N>(&self, mut name: impl FnMut(&K) -> N) -> Mind<N> {
        let meters = self.meters.iter().map(|(key, meter)| (name(key), *meter));
        let meters = meters.collect();
        let pending = self.pending.iter().map(|noise| Noise {
            location: noise.location,
            radius: noise.radius,
            source: name(&noise.source),
        });
        Mind {
            meters,
            pending: pending.collect(),
            alert: self.alert,
            footstep_wait: self.footstep_wait,
            awareness: self.awareness,
            last_seen_position: self.last_seen_position,
        }
    }

    /// Every target that has a meter.
    pub fn targets(&self) -> impl Iterator<Item = &K> {
        self.meters.iter().map(|(target, _)| target)
    }
}

/// An empty path stands for a node that had already gone.
impl Payload for Mind<String> {
    fn validate(&self) -> Result<(), Refusal> {
        let is_timer = |seconds| Seconds::new(seconds).is_ok();
        let mut paths = HashSet::new();
        for (path, meter) in &self.meters {
            require(path.is_empty() || paths.insert(path), "list of targets")?;
            require(Fraction::new(meter.level).is_ok(), "awareness")?;
            require(meter.last_seen.is_finite(), "last seen position")?;
            require(is_timer(meter.unconfirmed), "wait for a ray")?;
        }
        require(self.last_seen_position.is_finite(), "last seen position")?;
        require(self.pending.len() <= MAX_PENDING_NOISES, "number of noises")?;
        let placed = self.pending.iter().all(|noise| noise.location.is_finite());
        require(placed, "noise's location")?;
        require(is_timer(self.footstep_wait), "footstep timer")?;

        let alert = &self.alert;
        require(alert.interest.is_finite(), "interest position")?;
        require(is_timer(alert.search_left), "search timer")?;
        require(is_timer(alert.suspicion_left), "suspicion timer")?;
        let spotted = self.meters.iter().any(|(_, meter)| meter.spotted);
        let consistent = spotted == (alert.level == AlertLevel::Spotted);
        require(
            consistent && { *alert }.settle(spotted).is_none(),
            "alert level",
        )
    }
}
