//! Sound that goes through walls or around them.

use std::ops::Range;

use glam::Vec3;

use crate::bounded::{Bounded, Metres, Seconds};

/// Solids with less than this between them, in metres, are parts of one wall.
pub const WALL_GAP: f32 = 0.4;
/// They find the edge of an obstacle to a 32nd of `min_wall_width`.
const WIDTH_HALVINGS: usize = 5;

/// Each field is the `LightfootAcoustics` property of the same name.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Acoustics {
    pub min_wall_width: Metres,
    pub attention_time: Seconds,
}

/// A solid across a line.
#[derive(Debug, Clone, PartialEq)]
pub struct Wall {
    /// In metres along the line.
    pub span: Range<f32>,
    pub muffling: f32,
}

/// What [`Way::loudest`] asks of the world, and only when the answer matters.
pub trait Soundscape {
    /// In any order.
    fn walls(&mut self, from: Vec3, to: Vec3) -> Vec<Wall>;

    /// Where a way round the walls turns, from the ear to the noise. Empty if there is none.
    fn corners(&mut self, ear: Vec3, noise: Vec3) -> Vec<Vec3>;
}

/// How a noise reaches an ear.
#[derive(Debug, Clone, PartialEq)]
pub struct Way {
    /// From the ear to the noise.
    pub points: Vec<Vec3>,
    /// Above 0, and 1 at the noise itself.
    pub loudness: f32,
}

impl Default for Acoustics {
    fn default() -> Self {
        Self {
            min_wall_width: Metres(0.5),
            attention_time: Seconds(2.0),
        }
    }
}

impl Acoustics {
    /// Whether an obstacle is wide enough to muffle. `is_solid` tells whether it is still there at
    /// some metres to one side, or below 0 to the other, of where a line met it.
    pub fn is_wall(&self, mut is_solid: impl FnMut(f32) -> bool) -> bool {
        let width = self.min_wall_width.as_f32();
        if width == 0.0 || is_solid(width) || is_solid(-width) {
            return true;
        }
        let (mut solid, mut open) = (0.0_f32, width);
        for _ in 0..WIDTH_HALVINGS {
            let middle = solid.midpoint(open);
            match is_solid(middle) {
                true => solid = middle,
                false => open = middle,
            }
        }
        is_solid(open - width)
    }
}

impl Way {
    /// The louder of the ways through and around, if a noise of this `radius` is heard by either.
    pub fn loudest(
        ear: Vec3,
        noise: Vec3,
        radius: f32,
        world: &mut impl Soundscape,
    ) -> Option<Self> {
        let through = Self::along(vec![ear, noise], radius, world);
        let to_beat = through.as_ref().map_or(0.0, |way| way.loudness);
        if to_beat >= loudness(ear.distance(noise), radius) {
            return through;
        }
        let corners = world.corners(ear, noise);
        if corners.is_empty() {
            return through;
        }
        let around = Self::along([&[ear], &corners[..], &[noise]].concat(), radius, world);
        around.filter(|way| way.loudness > to_beat).or(through)
    }

    fn along(points: Vec<Vec3>, mut radius: f32, world: &mut impl Soundscape) -> Option<Self> {
        let legs = || points.iter().zip(&points[1..]);
        let length = legs().map(|(from, to)| from.distance(*to)).sum();
        for (&from, &to) in legs() {
            if length < radius {
                radius *= muffling(world.walls(from, to));
            }
        }
        let loudness = loudness(length, radius);
        (loudness > 0.0).then_some(Self { points, loudness })
    }
}

fn loudness(distance: f32, radius: f32) -> f32 {
    match distance < radius {
        true => 1.0 - distance / radius,
        false => 0.0,
    }
}

/// A wall of several parts muffles once, as much as its densest part does.
fn muffling(mut parts: Vec<Wall>) -> f32 {
    parts.sort_by(|one, other| one.span.start.total_cmp(&other.span.start));
    parts.dedup_by(|part, wall| {
        let is_joined = part.span.start - wall.span.end < WALL_GAP;
        if is_joined {
            wall.span.end = wall.span.end.max(part.span.end);
            wall.muffling = wall.muffling.min(part.muffling);
        }
        is_joined
    });
    parts.iter().map(|wall| wall.muffling).product()
}
