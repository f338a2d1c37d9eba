//! The meters that guards would have for a player who is only imagined.

use glam::Vec3;

use super::meter::Meter;
use super::{Glance, Tuning};
use crate::bounded::Bounded;

/// The share of a guard's threshold that may be used. The rest is for the tick by which the real
/// guard's look comes later.
const SAFE_SHARE: f64 = 0.85;

/// By guard. One whose meter is empty is left out.
#[derive(Debug, Clone, Default)]
pub struct Exposure(Vec<(usize, Meter)>);

impl Exposure {
    /// Takes over the meter of a real guard.
    pub fn set(&mut self, guard: usize, level: f64) {
        let meter = Meter {
            level,
            ..Meter::default()
        };
        self.0.extend((level > 0.0).then_some((guard, meter)));
    }

    /// One tick of a guard that sees the player at `rate`, or at 0 does not. False if it would not
    /// stay calm.
    #[inline]
    pub fn advance(&mut self, guard: usize, tuning: &Tuning, delta: f64, rate: f64) -> bool {
        let index = match self.0.iter().position(|&(known, _)| known == guard) {
            Some(index) => index,
            None if rate == 0.0 => return true,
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
        rate == 0.0 || level <= tuning.suspicion_threshold.get() * SAFE_SHARE
    }

    pub fn highest(&self) -> f64 {
        let levels = self.0.iter().map(|(_, meter)| meter.level);
        levels.fold(0.0, f64::max)
    }
}
