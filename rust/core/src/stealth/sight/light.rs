//! How much light falls on a point, by the falloff that Godot's renderers use.

use glam::{Vec2, Vec3};

/// How far towards the sun, in metres, a roof still casts a shadow.
const SKY_DISTANCE: f32 = 1000.0;

/// Where a light's rays go. `forward` is of unit length.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Beam {
    Directional {
        forward: Vec3,
    },
    Omni {
        origin: Vec3,
        range: f32,
        attenuation: f32,
    },
    Spot {
        origin: Vec3,
        range: f32,
        attenuation: f32,
        forward: Vec3,
        half_angle: f32,
        angle_attenuation: f32,
    },
    /// A rectangle around `origin`. From far ahead it is as bright as an omni light.
    Area {
        origin: Vec3,
        /// From the nearest point of the rectangle.
        range: f32,
        attenuation: f32,
        forward: Vec3,
        /// Along its width, and of unit length.
        right: Vec3,
        size: Vec2,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lamp {
    pub beam: Beam,
    /// Energy times the luminance of the colour. Below 0 it takes light away.
    pub brightness: f32,
    /// The share of the light that a shadow removes. 0 casts none.
    pub shadow_opacity: f32,
}

impl Beam {
    /// The share of the brightness that arrives at `point`, and where it comes from.
    fn arrival(self, point: Vec3) -> (f32, Vec3) {
        match self {
            Self::Directional { forward } => (1.0, point - forward * SKY_DISTANCE),
            Self::Omni {
                origin,
                range,
                attenuation,
            } => (falloff(origin.distance(point), range, attenuation), origin),
            Self::Spot {
                origin,
                range,
                attenuation,
                forward,
                half_angle,
                angle_attenuation,
            } => {
                let cos = (point - origin).normalize_or(forward).dot(forward);
                let rim = (1.0 - cos) / (1.0 - half_angle.to_radians().cos());
                let spread = 1.0 - rim.clamp(1e-4, 1.0).powf(angle_attenuation.recip());
                let strength = falloff(origin.distance(point), range, attenuation);
                (spread * strength, origin)
            }
            Self::Area {
                origin,
                range,
                attenuation,
                forward,
                right,
                size,
            } => {
                let offset = point - origin;
                let across = Vec2::new(offset.dot(right), offset.dot(right.cross(forward)));
                let depth = offset.dot(forward);
                let beside = (across.abs() - size / 2.0).max(Vec2::ZERO);
                let distance = beside.extend(depth).length();
                // The solid angle already falls with the square of the distance.
                let spread =
                    solid_angle(size, across, depth) * distance.powi(2) / (size.x * size.y);
                (spread * falloff(distance, range, attenuation), origin)
            }
        }
    }
}

/// Of a rectangle, from `depth` in front of the place `across` from its centre. It is 0 from behind.
fn solid_angle(size: Vec2, across: Vec2, depth: f32) -> f32 {
    if depth <= 0.0 {
        return 0.0;
    }
    // Four nearly equal angles are subtracted, which needs the precision.
    let (half, across, z) = (size.as_dvec2() / 2.0, across.as_dvec2(), f64::from(depth));
    let (low, high) = (-half - across, half - across);
    let to_corner = |x: f64, y: f64| (x * y).atan2(z * (x * x + y * y + z * z).sqrt());
    let strip = |x: f64| to_corner(x, high.y) - to_corner(x, low.y);
    (strip(high.x) - strip(low.x)) as f32
}

/// A power law of the distance, faded out so that it ends at `range`.
fn falloff(distance: f32, range: f32, attenuation: f32) -> f32 {
    let fade = (1.0 - (distance / range).powi(4)).max(0.0).powi(2);
    fade * distance.max(1e-4).powf(-attenuation)
}

/// The light at `point`, from 0 to 1. `is_shaded(light, point)` is asked only where it matters.
pub fn light_level(
    lamps: &[Lamp],
    point: Vec3,
    mut is_shaded: impl FnMut(Vec3, Vec3) -> bool,
) -> f32 {
    let mut total = 0.0;
    for lamp in lamps {
        let (share, source) = lamp.beam.arrival(point);
        let light = share * lamp.brightness;
        if light == 0.0 || !light.is_finite() {
            continue;
        }
        let shaded = lamp.shadow_opacity > 0.0 && is_shaded(source, point);
        let kept = match shaded {
            true => (1.0 - lamp.shadow_opacity).max(0.0),
            false => 1.0,
        };
        total += f64::from(light * kept);
    }
    total.clamp(0.0, 1.0) as f32
}
