//! The shape of a guard's view: range, cone, peripheral zone and near sense.

use glam::{Affine3A, Vec3};

use super::Verdict;
use crate::bounded::Bounded;
use crate::stealth::Tuning;

/// Where a guard looks from, without its scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Eye {
    pub(crate) origin: Vec3,
    forward: Vec3,
    /// Only a view with a height needs this upright and of unit length, so that is left to it.
    rough_up: Vec3,
}

impl Eye {
    /// Looks along the pose's −Z.
    #[inline]
    pub fn new(pose: &Affine3A) -> Self {
        Self {
            origin: pose.translation.into(),
            forward: Vec3::from(-pose.matrix3.z_axis).normalize_or(Vec3::NEG_Z),
            rough_up: pose.matrix3.y_axis.into(),
        }
    }

    #[inline]
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    pub(crate) fn forward(&self) -> Vec3 {
        self.forward
    }

    /// Where it looks, as a level direction.
    pub(super) fn heading(&self) -> Vec3 {
        let level = |direction: Vec3| direction.with_y(0.0).try_normalize();
        let heading = level(self.forward).or_else(|| level(self.rough_up));
        heading.unwrap_or(Vec3::NEG_Z)
    }

    fn up(&self) -> Vec3 {
        self.rough_up
            .reject_from_normalized(self.forward)
            .try_normalize()
            .unwrap_or_else(|| self.forward.any_orthonormal_vector())
    }
}

/// The part of a view that holds a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zone {
    Near,
    Direct,
    Peripheral,
}

/// A [`Tuning`]'s view, in the form that is quickest to test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cone {
    distance: f32,
    spotted_distance: f32,
    near: f32,
    direct_cos: f32,
    peripheral_cos: f32,
    /// The sine of half the height. A round cone has none.
    height_sin: Option<f32>,
}

impl Cone {
    pub fn new(tuning: &Tuning) -> Self {
        let half = |degrees: f64| (degrees / 2.0).to_radians();
        // Rounding can take a cosine just under −1, which a full circle must still admit.
        let cos = |degrees: f64| match degrees {
            360.0.. => -2.0,
            _ => half(degrees).cos() as f32,
        };
        let (width, height) = (tuning.view_angle.get(), tuning.vertical_angle.get());
        let peripheral = match tuning.peripheral_rate.get() {
            0.0 => width,
            _ => width.max(tuning.peripheral_angle.get()),
        };
        let distance = tuning.view_distance.as_f32();
        Self {
            distance,
            spotted_distance: distance * tuning.lose_distance_scale.as_f32(),
            near: tuning.near_sense_radius.as_f32(),
            direct_cos: cos(width),
            peripheral_cos: cos(peripheral),
            height_sin: (height > 0.0).then(|| half(height).sin() as f32),
        }
    }

    /// No point farther than this is ever seen.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.spotted_distance.max(self.near)
    }

    /// The reach for a target that is `spotted`, or is not.
    pub fn range(&self, spotted: bool) -> f32 {
        match spotted {
            true => self.reach(),
            false => self.distance.max(self.near),
        }
    }

    pub(super) fn has_near_sense(&self) -> bool {
        self.near > 0.0
    }

    /// How many of `points` are in view, and so need a ray.
    #[inline]
    pub fn count_inside(&self, eye: &Eye, points: &[Vec3], spotted: bool) -> usize {
        let inside = |point: &&Vec3| self.zone(eye, **point, spotted).is_ok();
        points.iter().filter(inside).count()
    }

    /// Every test is written so that NaN fails it.
    #[inline]
    pub(crate) fn zone(&self, eye: &Eye, point: Vec3, spotted: bool) -> Result<Zone, Verdict> {
        let offset = point - eye.origin;
        let distance = offset.length();
        if self.near > 0.0 && distance <= self.near {
            return Ok(Zone::Near);
        }
        let range = match spotted {
            true => self.spotted_distance,
            false => self.distance,
        };
        let in_range = distance <= range;
        if !in_range {
            return Err(Verdict::TooFar);
        }
        let mut level_distance = distance;
        if let Some(height_sin) = self.height_sin {
            let up = eye.up();
            if height_sin < 1.0 && offset.dot(up).abs() > distance * height_sin {
                return Err(Verdict::OutsideCone);
            }
            level_distance = offset.reject_from_normalized(up).length();
        }
        let ahead = offset.dot(eye.forward);
        if ahead >= level_distance * self.direct_cos {
            Ok(Zone::Direct)
        } else if ahead >= level_distance * self.peripheral_cos {
            Ok(Zone::Peripheral)
        } else {
            Err(Verdict::OutsideCone)
        }
    }

    /// A point's distance as a share of the view's, from 0 to 1.
    pub(crate) fn depth(&self, eye: &Eye, point: Vec3) -> f32 {
        (eye.origin.distance(point) / self.distance).min(1.0)
    }
}
