//! A [`Mind`] as a snapshot, in which nodes go by their paths.

use std::collections::HashSet;

use crate::bounded::{Bounded, Fraction, Metres, OutOfRange, Seconds};
use crate::format::{self, Payload, Refusal, Version, require, v1, v2};
use crate::stealth::alert::{Alert, AlertLevel};
use crate::stealth::evidence::Glimpses;
use crate::stealth::hearing::{Attention, Noise};
use crate::stealth::meter::Meter;
use crate::stealth::mind::Mind;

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
        let pending = pending.collect();
        let glimpses = self.glimpses.0.iter();
        Mind {
            meters,
            pending,
            attention: self.attention,
            glimpses: Glimpses(glimpses.map(|(key, time)| (name(key), *time)).collect()),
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
    fn write(&self, bytes: Vec<u8>) -> Vec<u8> {
        format::append(&to_v2(self), bytes)
    }

    fn read(version: Version, payload: &[u8]) -> Result<Self, Refusal> {
        match version {
            Version::V1 => from_v1(format::parse(payload)?),
            Version::V2 => from_v2(format::parse(payload)?),
        }
        .map_err(|_| Refusal::BadValue("content"))
    }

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
        let placed = self.pending.iter().all(|noise| noise.location.is_finite());
        require(placed, "noise's location")?;
        require(is_timer(self.footstep_wait), "footstep timer")?;
        require(is_timer(self.attention.time_left), "attention timer")?;
        require((0.0..=1.0).contains(&self.attention.loudness), "loudness")?;
        let timed = self.glimpses.0.iter().all(|&(_, time)| is_timer(time));
        require(timed, "look at evidence")?;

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

fn to_v2(mind: &Mind<String>) -> v2::Guard {
    v2::Guard {
        base: to_v1(mind),
        loudness: mind.attention.loudness,
        attention_left: mind.attention.time_left,
        glimpses: mind.glimpses.0.clone(),
    }
}

fn from_v2(guard: v2::Guard) -> Result<Mind<String>, OutOfRange> {
    Ok(Mind {
        attention: Attention {
            loudness: guard.loudness,
            time_left: guard.attention_left,
        },
        glimpses: Glimpses(guard.glimpses),
        ..from_v1(guard.base)?
    })
}

fn to_v1(mind: &Mind<String>) -> v1::Guard {
    let meters = mind.meters.iter().map(|(target, meter)| v1::Meter {
        target: target.clone(),
        level: meter.level,
        seen: meter.seen,
        spotted: meter.spotted,
        last_seen: meter.last_seen.into(),
        skipped_ticks: meter.skipped_ticks,
        unconfirmed: meter.unconfirmed,
    });
    let pending = mind.pending.iter().map(|noise| v1::Noise {
        location: noise.location.into(),
        radius: noise.radius.get(),
        source: noise.source.clone(),
    });
    v1::Guard {
        meters: meters.collect(),
        pending: pending.collect(),
        alert_level: match mind.alert.level {
            AlertLevel::Calm => v1::AlertLevel::Calm,
            AlertLevel::Suspicious => v1::AlertLevel::Suspicious,
            AlertLevel::Spotted => v1::AlertLevel::Spotted,
            AlertLevel::Searching => v1::AlertLevel::Searching,
        },
        interest: mind.alert.interest.into(),
        search_left: mind.alert.search_left,
        suspicion_left: mind.alert.suspicion_left,
        footstep_wait: mind.footstep_wait,
        awareness: mind.awareness.get(),
        last_seen_position: mind.last_seen_position.into(),
    }
}

fn from_v1(guard: v1::Guard) -> Result<Mind<String>, OutOfRange> {
    let meters = guard.meters.into_iter().map(|stored| {
        let meter = Meter {
            level: stored.level,
            seen: stored.seen,
            spotted: stored.spotted,
            last_seen: stored.last_seen.into(),
            skipped_ticks: stored.skipped_ticks,
            unconfirmed: stored.unconfirmed,
        };
        (stored.target, meter)
    });
    let pending = guard.pending.into_iter().map(|noise| {
        Ok(Noise {
            location: noise.location.into(),
            radius: Metres::new(noise.radius)?,
            source: noise.source,
        })
    });
    Ok(Mind {
        meters: meters.collect(),
        pending: pending.collect::<Result<_, _>>()?,
        alert: Alert {
            level: match guard.alert_level {
                v1::AlertLevel::Calm => AlertLevel::Calm,
                v1::AlertLevel::Suspicious => AlertLevel::Suspicious,
                v1::AlertLevel::Spotted => AlertLevel::Spotted,
                v1::AlertLevel::Searching => AlertLevel::Searching,
            },
            interest: guard.interest.into(),
            search_left: guard.search_left,
            suspicion_left: guard.suspicion_left,
        },
        footstep_wait: guard.footstep_wait,
        awareness: Fraction::new(guard.awareness)?,
        last_seen_position: guard.last_seen_position.into(),
        ..Mind::default()
    })
}
