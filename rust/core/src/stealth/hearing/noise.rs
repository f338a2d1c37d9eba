//! How far noises carry.

use glam::Vec3;

use crate::bounded::{Bounded, Delta, Metres};
use crate::stealth::Tuning;
use crate::time::count_down;

/// Seconds between two footsteps. A listener keeps this time, so that it rewinds with the guard.
pub const FOOTSTEP_INTERVAL: f64 = 0.35;
/// The speed, in metres a second, at which a footstep or a landing has its nominal radius.
const NOMINAL_SPEED: f64 = 5.0;
/// Anything slower is standing still.
const SILENT_SPEED: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Noise<K> {
    pub location: Vec3,
    pub radius: Metres,
    pub source: K,
}

impl<K> Noise<K> {
    /// Whether it would be heard at `ear` with nothing in between.
    #[inline]
    pub fn reaches(&self, ear: Vec3, hearing_scale: f32) -> bool {
        let radius = self.radius.as_f32() * hearing_scale;
        radius > 0.0 && ear.distance_squared(self.location) <= radius * radius
    }

    /// Asks about walls only if they would make a difference.
    pub fn is_heard(
        &self,
        tuning: &Tuning,
        ear: Vec3,
        is_behind_wall: impl FnOnce(&Self) -> bool,
    ) -> bool {
        let scale = tuning.hearing_scale.as_f32();
        self.reaches(ear, scale * tuning.wall_muffling.as_f32())
            || (self.reaches(ear, scale) && !is_behind_wall(self))
    }
}

/// The radius of a footstep or a landing at `speed`, if it makes a sound.
pub fn noise_radius(nominal: Metres, speed: f64) -> Option<Metres> {
    let radius = nominal.get() * speed / NOMINAL_SPEED;
    (speed >= SILENT_SPEED && radius > 0.0).then(|| Metres(radius.min(Metres::MAX)))
}

/// The beat of a walker's steps, for the sounds that players hear.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Stride {
    wait: f64,
}

impl Stride {
    /// Whether a foot comes down in this tick, at `speed` along the ground.
    pub fn steps(&mut self, speed: f64, delta: Delta) -> bool {
        self.wait = count_down(self.wait, delta.get());
        let is_due = self.wait == 0.0 && speed >= SILENT_SPEED;
        if is_due {
            self.wait = FOOTSTEP_INTERVAL;
        }
        is_due
    }
}
