//! A part of the level that changes how movers move.

use glam::Vec3;

use crate::collision::BodyId;

/// A zone as one mover finds it. Vectors are global.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Zone {
    pub id: BodyId,
    /// Tells it from its neighbours in every process, as `id` cannot.
    pub key: u32,
    pub launch_velocity: Vec3,
    pub drift: Vec3,
    pub gravity_scale: f32,
    pub speed_scale: f32,
    pub climbable: bool,
    pub water: bool,
    /// Its −Z.
    pub forward: Vec3,
    /// The heights of its highest and lowest points, along the mover's `up`.
    pub top: f32,
    pub bottom: f32,
}

impl Default for Zone {
    fn default() -> Self {
        Self {
            id: BodyId::default(),
            key: 0,
            launch_velocity: Vec3::ZERO,
            drift: Vec3::ZERO,
            gravity_scale: 1.0,
            speed_scale: 1.0,
            climbable: false,
            water: false,
            forward: Vec3::NEG_Z,
            top: 0.0,
            bottom: 0.0,
        }
    }
}
