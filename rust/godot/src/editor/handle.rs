//! A dot that is dragged along a track to set one number.

use glam::Vec3;
use godot::prelude::*;

use crate::support::{ToGlam, ToGodotType};

/// The farthest that a drag sets a length, in metres. Near the horizon a pixel is any distance.
const LONGEST: f32 = 1000.0;

pub(super) struct Handle {
    pub owner: InstanceId,
    pub property: &'static str,
    /// Which part of the property it sets, if that is a vector.
    pub component: Option<Vector3Axis>,
    /// The property that a scene keeps the value in, which undo has to restore exactly.
    pub stored: &'static str,
    pub track: Track,
    pub value: f32,
    pub is_shown: bool,
}

pub(super) enum Track {
    /// The value, from `least` up, is how many times `unit` the handle is from `start`.
    Line {
        start: Vector3,
        unit: Vector3,
        least: f32,
    },
    /// The handle swings from `zero` towards `quarter`, which are radii. The value, up to `most`,
    /// is `gain` times its angle in degrees.
    Dial {
        centre: Vector3,
        zero: Vector3,
        quarter: Vector3,
        gain: f32,
        most: f32,
    },
}

impl Handle {
    pub fn new(owner: InstanceId, property: &'static str, value: f32, track: Track) -> Self {
        Self {
            owner,
            property,
            component: None,
            stored: property,
            track,
            value,
            is_shown: true,
        }
    }

    pub fn shown_if(self, is_shown: bool) -> Self {
        Self { is_shown, ..self }
    }

    pub fn position(&self) -> Vector3 {
        match self.track {
            Track::Line { start, unit, .. } => start + unit * self.value.godot(),
            Track::Dial {
                centre,
                zero,
                quarter,
                gain,
                ..
            } => {
                let (sin, cos) = (self.value / gain).godot().to_radians().sin_cos();
                centre + zero * cos + quarter * sin
            }
        }
    }

    /// The value that puts the handle nearest to the pointer's ray, in round centimetres or
    /// degrees. None where the track is seen end on.
    pub fn value_under(&self, eye: Vector3, ray: Vector3) -> Option<f64> {
        let (eye, ray) = (eye.glam(), ray.glam());
        let value = match self.track {
            Track::Line { start, unit, least } => {
                let across = unit.glam().reject_from(ray);
                let along = (eye - start.glam()).dot(across) / across.length_squared();
                let is_clear = across.length() > 0.01 * unit.length().glam();
                (f64::from(is_clear.then_some(along)?.clamp(least, LONGEST)) * 100.0).round()
                    / 100.0
            }
            Track::Dial {
                centre,
                zero,
                quarter,
                gain,
                most,
            } => {
                let angle = angle_under(eye - centre.glam(), ray, zero.glam(), quarter.glam())?;
                f64::from((angle.abs().to_degrees() * gain).min(most)).round()
            }
        };
        value.is_finite().then_some(value)
    }
}

/// Where a ray meets the plane of a dial whose centre is the origin.
fn angle_under(eye: Vec3, ray: Vec3, zero: Vec3, quarter: Vec3) -> Option<f32> {
    let normal = zero.cross(quarter).try_normalize()?;
    let closing = Some(ray.dot(normal)).filter(|closing| closing.abs() > 1e-3)?;
    let distance = Some(-eye.dot(normal) / closing).filter(|&distance| distance > 0.0)?;
    let point = eye + ray * distance;
    Some(point.dot(quarter).atan2(point.dot(zero)))
}
