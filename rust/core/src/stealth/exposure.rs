//! The meters that guards would have for a player who is only imagined.

use glam::Vec3;

use super::meter::Meter;
use super::{Glance, Tuning};
use crate::bounded::Bounded;

/// By guard. One whose meter is empty is left out.
#[derive(Debug, Clone, Default)]
pub struct Exposure(Vec<(usize, Meter)>);

impl Exposure {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes over the meter of a real guard.
    pub fn set(&mut self, guard: usize, level: f64) {
        let meter = Meter {
            level,
            ..Meter::default()
        };
        self.0.extend((level > 0.0).then_some((guard, meter)));
    }

    /// One tick of a guard that sees the player at `rate`, or at 0 does not. It returns the share of
    /// the way to suspicion that the guard has come by looking.
    #[inline]
    pub fn advance(&mut self, guard: usize, tuning: &Tuning, delta: f64, rate: f64) -> f64 {
        let index = match self.0.iter().position(|&(known, _)| known == guard) {
            Some(index) => index,
            None if rate == 0.0 => return 0.0,
            None => {
                self.0.push((guard, Meter::default()));
                self.0.len() - 1
            }
        };
        let (meter, position) = (&mut self.0[index].1, Vec3::ZERO);
        let glance = match rate > 0.0 {
            true => Glance::Seen { rate, position },
            false => Glance::Unseen,
        };
        meter.advance(tuning, delta, glance, &(), &mut |_| {});
        let level = meter.level;
        if level == 0.0 {
            self.0.swap_remove(index);
        }
        match rate > 0.0 {
            true => level / tuning.suspicion_threshold.get(),
            false => 0.0,
        }
    }
}
