//! How a mover tells floors from walls, and which ways it may move.

use glam::{BVec3, Vec3};

use super::backend::Contact;
use super::tolerances::{ALIKE, OVERHANG, SLOPE_ALLOWANCE};

#[derive(Debug, Clone, Copy)]
pub struct GroundRules {
    /// Of length 1.
    pub up: Vec3,
    /// The steepest walkable slope, in radians.
    pub max_slope: f32,
    /// Ground this far below still holds a mover that is not rising.
    pub snap_length: f32,
    /// The gap that the collider keeps from surfaces.
    pub skin: f32,
    /// Whether walking speed is measured along slopes, and not across the map.
    pub speed_along_slopes: bool,
    /// Whether it slips down walkable slopes.
    pub slips: bool,
    /// Whether pushing against a steep face carries it up.
    pub scrambles: bool,
    pub locked_axes: BVec3,
    /// Bodies on none of these layers hold the mover up, but cannot be jumped from.
    pub ground_layers: u32,
    /// Walls on these layers take along a mover that presses against them.
    pub carrying_wall_layers: u32,
    pub on_leave: OnLeave,
}

/// How much of a platform's velocity a mover takes with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnLeave {
    KeepAll,
    KeepUnlessDownward,
    KeepNothing,
}

impl Default for GroundRules {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            max_slope: std::f32::consts::FRAC_PI_4,
            snap_length: 0.1,
            skin: 0.001,
            speed_along_slopes: false,
            slips: false,
            scrambles: false,
            locked_axes: BVec3::FALSE,
            ground_layers: u32::MAX,
            carrying_wall_layers: 0,
            on_leave: OnLeave::KeepUnlessDownward,
        }
    }
}

impl GroundRules {
    pub(crate) fn unlocked(&self, motion: Vec3) -> Vec3 {
        Vec3::select(self.locked_axes, Vec3::ZERO, motion)
    }

    /// The part of `vector` that lies across `up`.
    pub(crate) fn across(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up)
    }

    /// `motion` with the climb or the descent that keeps it on a walkable plane.
    pub(crate) fn along(&self, motion: Vec3, normal: Vec3) -> Vec3 {
        motion - self.up * (motion.dot(normal) / normal.dot(self.up).max(0.01))
    }

    /// Short of a quarter turn, so that it has a tangent.
    pub(super) fn steepest(&self) -> f32 {
        (self.max_slope + SLOPE_ALLOWANCE).clamp(0.0, 1.55)
    }

    pub(crate) fn is_ground(&self, contact: &Contact) -> bool {
        contact.layers & self.ground_layers != 0
    }

    pub(crate) fn is_level(&self, normal: Vec3) -> bool {
        normal.dot(self.up) > ALIKE
    }

    pub(crate) fn is_upright(&self, normal: Vec3) -> bool {
        self.across(normal).length() > ALIKE
    }

    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.steepest().cos()
    }

    pub(crate) fn overhangs(&self, normal: Vec3) -> bool {
        normal.dot(self.up) < -OVERHANG
    }

    pub(crate) fn scrambles_up(&self, normal: Vec3) -> bool {
        self.scrambles && self.overhangs(-normal) && !self.is_walkable(normal)
    }

    /// A steep face counts as upright, so that pushing against it gains no height.
    pub(super) fn as_wall(&self, normal: Vec3) -> Vec3 {
        self.unlocked(self.across(normal))
    }
}
