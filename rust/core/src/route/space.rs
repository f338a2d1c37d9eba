//! Points and boxes in a level.

use glam::{IVec3, Vec3};

/// A body that moves, and so carries what is on it. It is the same in each load of the level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Carrier(pub usize);

/// A point that stays with its carrier, if it has one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Spot {
    pub carrier: Option<Carrier>,
    pub local: Vec3,
}

/// A box along the axes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Spot {
    /// Floors are at round heights, where rounding would put them in two cells.
    pub(super) const CELL_OFFSET: Vec3 = Vec3::new(0.0, 0.13, 0.0);

    pub fn fixed(point: Vec3) -> Self {
        Self {
            carrier: None,
            local: point,
        }
    }

    /// Its cell in a grid that is `width` metres across and `height` tall.
    pub(super) fn cell(self, width: f32, height: f32) -> IVec3 {
        let cell = (self.local + Self::CELL_OFFSET) / Vec3::new(width, height, width);
        cell.floor().as_ivec3()
    }
}

impl Bounds {
    pub fn at(point: Vec3) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    pub fn distance(self, point: Vec3) -> f32 {
        self.nearest(point).distance(point)
    }
}

/// The part of `vector` that lies across the ground.
pub(super) fn across(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// Which of eight slices of the compass `direction` is in.
pub(super) fn sector(direction: Vec3) -> u8 {
    let eighths = direction.z.atan2(direction.x) / std::f32::consts::FRAC_PI_4;
    (eighths.round() as i8).rem_euclid(8) as u8
}
