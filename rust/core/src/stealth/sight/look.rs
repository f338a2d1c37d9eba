//! Whether a guard sees a target, and how fast that fills its meter.

use glam::Vec3;

use super::cone::Zone;
use super::{Cone, Eye, Verdict};
use crate::bounded::{Bounded, Factor};
use crate::stealth::Tuning;

/// What a guard looks for.
#[derive(Debug, Clone, Copy)]
pub struct SightTarget<'a> {
    pub points: &'a [Vec3],
    pub visibility: Factor,
    pub use_light_level: bool,
}

impl<'a> SightTarget<'a> {
    /// A target with nothing to hide it.
    pub fn plain(points: &'a [Vec3]) -> Self {
        Self {
            points,
            visibility: Factor(1.0),
            use_light_level: false,
        }
    }
}

/// What [`look`] asks of the world, and only when the answer matters.
pub trait Surroundings {
    fn is_blocked(&mut self, eye: Vec3, point: Vec3) -> bool;

    /// The light on the target, from 0 to 1.
    fn light_level(&mut self) -> f32;

    /// The fill rate at `depth`, which is 0 at the eye and 1 at the end of the view.
    fn distance_rate(&mut self, depth: f32) -> f32;

    /// What cover and smoke leave of the fill rate for a point with no wall before it.
    fn exposure(&mut self, eye: Vec3, point: Vec3) -> f64;
}

/// The outcome of one look.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    pub verdict: Verdict,
    /// The meter's speed, where 1 fills it in `time_to_spot_player`. Above 0 exactly when clear.
    pub rate: f64,
}

impl Sight {
    fn hidden(verdict: Verdict) -> Self {
        Self { verdict, rate: 0.0 }
    }

    /// The seconds that this sight takes to fill an empty meter.
    pub fn time_to_spot(self, tuning: &Tuning) -> f64 {
        match self.verdict {
            Verdict::Clear => tuning.time_to_spot_player.get() / self.rate,
            _ => f64::INFINITY,
        }
    }
}

/// Looks at each point of `target` that is in view. Points past `max_rays` count as blocked.
///
/// A hidden target gets the verdict of the point that came closest to being seen.
#[inline]
pub fn look(
    tuning: &Tuning,
    cone: &Cone,
    eye: &Eye,
    target: &SightTarget,
    spotted: bool,
    max_rays: usize,
    world: &mut impl Surroundings,
) -> Sight {
    let mut reason = Verdict::TooFar;
    let mut rays = 0;
    let (mut by_touch, mut by_light) = (0.0, 0.0);
    for &point in target.points {
        let zone = match cone.zone(eye, point, spotted) {
            Ok(zone) => zone,
            Err(why) => {
                reason = reason.max(why);
                continue;
            }
        };
        let rate = usable(world.distance_rate(cone.depth(eye, point)));
        if rate == 0.0 {
            continue;
        }
        rays += 1;
        if rays > max_rays || world.is_blocked(eye.origin, point) {
            reason = Verdict::Blocked;
            continue;
        }
        if zone == Zone::Near {
            by_touch += rate;
            continue;
        }
        match world.exposure(eye.origin, point).min(Factor::MAX) {
            0.0 => reason = Verdict::Blocked,
            exposure if zone == Zone::Direct => by_light += rate * exposure,
            exposure => by_light += rate * exposure * tuning.peripheral_rate.get(),
        }
    }
    if by_touch + by_light == 0.0 {
        return Sight::hidden(reason);
    }
    if by_light > 0.0 {
        by_light *= lighting(tuning, target, world);
    }
    let rate = (by_touch + by_light) / target.points.len() as f64 * target.visibility.get();
    match rate {
        0.0 => Sight::hidden(Verdict::TooDark),
        _ => Sight {
            verdict: Verdict::Clear,
            rate,
        },
    }
}

/// How much of the fill rate the light on the target leaves.
fn lighting(tuning: &Tuning, target: &SightTarget, world: &mut impl Surroundings) -> f64 {
    if !target.use_light_level && tuning.min_light_level.get() == 0.0 {
        return 1.0;
    }
    let level = world.light_level();
    if level < tuning.min_light_level.as_f32() {
        0.0
    } else if target.use_light_level {
        usable(level)
    } else {
        1.0
    }
}

/// Curves and lights are the user's, and may give anything.
fn usable(rate: f32) -> f64 {
    match f64::from(rate) {
        rate if rate > 0.0 => rate.min(Factor::MAX),
        _ => 0.0,
    }
}
