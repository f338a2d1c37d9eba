//! Ways of moving that are off by default: down slopes, up steep faces and along with walls.

use glam::Vec3;

use super::{OVERHANG, Slider};
use crate::movement::state::{Support, Surface};
use crate::movement::world::World;

/// A plain CharacterBody3D slips by the speed that one tick's gravity gives. This is its default
/// tick, whatever the real one, so that the slip does not depend on the tick rate.
const SLIP_TIME: f32 = 1.0 / 60.0;
/// How far ahead to look for a face that the mover is against.
const TOUCH: f32 = 0.02;

impl<W: World> Slider<'_, W> {
    /// The velocity across the map at which it slips downhill.
    pub fn slip(&self, support: Support, gravity: f32) -> Vec3 {
        if !self.rules.slips || support.kind != Surface::Slope {
            return Vec3::ZERO;
        }
        let downhill = self.rules.unlocked(self.rules.across(support.normal));
        downhill * self.height(support.normal) * gravity * SLIP_TIME
    }

    /// The upward speed that a steep face ahead turns `velocity` into.
    pub fn scramble(&mut self, position: Vec3, velocity: Vec3) -> Option<f32> {
        let ahead = velocity.try_normalize().filter(|_| self.rules.scrambles)?;
        let hits = self.sweep(position, ahead * TOUCH).hits;
        let face = hits.iter().find(|hit| self.scrambles_up(hit.normal))?;
        Some(-velocity.dot(face.normal) * self.height(face.normal)).filter(|rise| *rise > 0.0)
    }

    pub(super) fn scrambles_up(&self, normal: Vec3) -> bool {
        self.rules.scrambles && self.height(normal) > OVERHANG && !self.is_walkable(normal)
    }

    /// Where a wall that stopped `motion` at `position` has taken it after `delta`.
    pub fn follow_wall(&mut self, position: Vec3, motion: Vec3, delta: f32) -> Vec3 {
        let ahead = motion.normalize_or_zero() * TOUCH;
        match self.world.carrying_wall(position, ahead) {
            Some((wall, velocity)) => self.carry(position, velocity * delta, wall),
            None => position,
        }
    }
}
