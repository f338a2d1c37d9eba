//! Getting onto a ledge: straight up, then straight across.

use glam::Vec3;

use super::stored;
use crate::collision::SLACK;
use crate::format::{Refusal, v2};
use crate::movement::abilities::motion::Motion;
use crate::movement::abilities::probes::Ledge;
use crate::movement::world::World;

/// The feet pass this far above the top.
const CLEARANCE: f32 = 0.02;

/// What is left of the way. It is relative, so that it holds on a ledge that moves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mantle {
    rise: f32,
    onward: Vec3,
    pub speed: f32,
}

pub(super) enum Progress<T> {
    UnderWay(T),
    Done,
    /// Something else has taken the step.
    Broken,
}

impl Mantle {
    /// `None` unless there is room to get the collider's middle past the rim.
    pub fn onto(ledge: &Ledge, speed: f32, motion: &Motion, world: &mut dyn World) -> Option<Self> {
        let (up, feet) = (motion.up(), motion.feet(world));
        let rise = Self::rise_to(ledge, motion, world)?;
        let onward = (ledge.feet - feet).reject_from_normalized(up);
        let onward = onward * motion.cast(world, onward, up * rise);
        let is_past = (feet + onward - ledge.edge.point).dot(ledge.edge.normal) < -CLEARANCE;
        is_past.then_some(Self {
            rise,
            onward,
            speed,
        })
    }

    /// The same, but all the way over a top that is narrower than the collider. `None` if it is
    /// wider, or there is no room beyond.
    pub fn over(ledge: &Ledge, motion: &Motion, world: &mut dyn World) -> Option<Self> {
        let (radius, inward) = (motion.hull(world).radius, -ledge.edge.normal);
        let depth = motion.find_far_side(world, ledge, 2.0 * radius)?;
        let rise = Self::rise_to(ledge, motion, world)?;
        let to_rim = (ledge.edge.point - motion.feet(world)).dot(inward);
        let onward = inward * (to_rim + depth + radius + CLEARANCE);
        (motion.cast(world, onward, motion.up() * rise) == 1.0).then_some(Self {
            rise,
            onward,
            speed: 0.0,
        })
    }

    /// `None` if something overhead is in the way.
    fn rise_to(ledge: &Ledge, motion: &Motion, world: &mut dyn World) -> Option<f32> {
        let (up, feet) = (motion.up(), motion.feet(world));
        let (floor, rim) = (
            (ledge.feet - feet).dot(up),
            (ledge.edge.point - feet).dot(up),
        );
        // A parapet is higher than the floor behind it.
        let top = if rim > floor + SLACK { rim } else { floor };
        let rise = (top + CLEARANCE).max(0.0);
        (motion.cast(world, up * rise, Vec3::ZERO) == 1.0).then_some(rise)
    }

    pub fn length(&self) -> f32 {
        self.rise + self.onward.length()
    }

    /// For its last step: whether something has come in the way, and left the mover over no floor.
    pub fn falls_short(&self, motion: &Motion, world: &mut dyn World) -> bool {
        let (up, feet) = (motion.up(), motion.feet(world));
        let below = feet - up * motion.hull(world).radius;
        motion.cast(world, self.onward, Vec3::ZERO) < 1.0
            && world.ray(feet + up * CLEARANCE, below).is_none()
    }

    pub fn advance(mut self, motion: &mut Motion) -> Progress<Self> {
        let delta = motion.delta() as f32;
        let (stride, heading) = (self.speed * delta, self.onward);
        let travel = if self.rise > 0.0 {
            let rise = self.rise.min(stride);
            self.rise -= rise;
            motion.up() * rise
        } else {
            let onward = self.onward.clamp_length_max(stride);
            self.onward -= onward;
            onward
        };
        if !motion.drive(travel / delta) {
            return Progress::Broken;
        }
        motion.face(heading);
        if motion.is_crouched() {
            motion.crouch();
        }
        if let Some(body) = motion.held() {
            motion.hold(body);
        }
        if self.length() > 0.0 {
            return Progress::UnderWay(self);
        }
        motion.set_velocity(Vec3::ZERO);
        Progress::Done
    }

    pub fn save(self) -> v2::Mantle {
        v2::Mantle {
            rise: self.rise,
            onward: self.onward.into(),
            speed: self.speed,
        }
    }

    pub fn load(saved: v2::Mantle) -> Result<Self, Refusal> {
        let onward = Vec3::from(saved.onward);
        stored::measure(onward.length())?;
        Ok(Self {
            rise: stored::measure(saved.rise)?,
            onward,
            speed: stored::measure(saved.speed)?,
        })
    }
}
