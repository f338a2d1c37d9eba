//! How far a guard sees along one straight line on the floor.

use std::ops::Range;

use glam::Vec3;

use super::cone::Zone;
use super::{Cone, Cover, Eye};

/// How near to the true edge of a shadow a drawn one is, in metres.
const PRECISION: f32 = 0.03;
/// The places at which a spoke is tried for being in the view, before its edges are narrowed down.
const VIEW_SAMPLES: usize = 16;
/// Bounds the rays of a spoke that runs through a thicket.
const MOST_SHADOWS: usize = 32;
/// Halvings enough for the longest view.
const MOST_HALVINGS: usize = 24;

/// Metres from the guard's feet.
pub(super) type Span = Range<f32>;

/// What a [`FloorView`](super::FloorView) asks of the world.
pub trait Obstacles {
    /// Where something blocks the line of sight between two points.
    fn first_hit(&mut self, from: Vec3, to: Vec3) -> Option<Vec3>;

    /// The covers that a line passes through, with the metres along it that are inside each.
    fn covers_along(&mut self, from: Vec3, to: Vec3) -> Vec<(Cover, Range<f32>)>;
}

/// A level line from under the eye, at the height of a target's sight point.
pub(super) struct Spoke<'a> {
    pub cone: &'a Cone,
    pub eye: &'a Eye,
    pub spotted: bool,
    pub start: Vec3,
    pub direction: Vec3,
}

impl Spoke<'_> {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.start + self.direction * distance
    }

    /// Whether any of it is in the cone or in the peripheral zone.
    pub fn meets_view(&self) -> bool {
        let mut zones = self.samples().filter_map(|distance| self.zone(distance));
        zones.any(|zone| zone != Zone::Near)
    }

    pub fn is_near(&self, distance: f32) -> bool {
        self.zone(distance) == Some(Zone::Near)
    }

    /// The parts that are in view, with nothing between them and the eye.
    pub fn seen(&self, world: &mut dyn Obstacles) -> Vec<Span> {
        let mut seen = Vec::new();
        let is_inside = |distance| self.zone(distance).is_some();
        let (mut opened, mut last) = (is_inside(0.0).then_some(0.0), 0.0);
        for distance in self.samples() {
            match (opened, is_inside(distance)) {
                (None, true) => opened = Some(edge(distance, last, is_inside).0),
                (Some(from), false) => {
                    self.add_clear(from..edge(last, distance, is_inside).0, world, &mut seen);
                    opened = None;
                }
                _ => {}
            }
            last = distance;
        }
        if let Some(from) = opened {
            self.add_clear(from..last, world, &mut seen);
        }
        seen
    }

    /// Works inwards from the far end, since each hit tells where the next clear place may be.
    fn add_clear(&self, span: Span, world: &mut dyn Obstacles, clear: &mut Vec<Span>) {
        let mut far = span.end;
        for _ in 0..MOST_SHADOWS {
            if far <= span.start {
                return;
            }
            far = match self.blocked_at(far, world) {
                Some(obstacle) => self.before_shadow(obstacle, span.start..far, world),
                None => {
                    let (near, hidden) = self.clear_since(span.start..far, world);
                    clear.push(near..far);
                    hidden
                }
            };
        }
    }

    /// The next place to try, when `obstacle` hides the end of `span`. What stands on the floor hides
    /// all that is behind it, but the guard sees some way under a lintel.
    fn before_shadow(&self, obstacle: f32, span: Span, world: &mut dyn Obstacles) -> f32 {
        let behind = (obstacle + PRECISION).max(span.start);
        let mut is_clear = |distance| self.blocked_at(distance, world).is_none();
        match behind < span.end && is_clear(behind) {
            true => edge(behind, span.end, is_clear).0,
            false => obstacle.min(span.end) - PRECISION,
        }
    }

    /// Where the clear stretch at the end of `span` begins, and the hidden place just before that.
    /// A low wall's shadow may be short, so a level ray looks for the wall itself.
    fn clear_since(&self, span: Span, world: &mut dyn Obstacles) -> (f32, f32) {
        let wall = world.first_hit(self.at(span.end), self.at(span.start));
        let near = wall.map_or(span.start, |hit| self.distance_of(hit) + PRECISION);
        let near = near.min(span.end);
        let mut is_clear = |distance| self.blocked_at(distance, world).is_none();
        match is_clear(near) {
            true => (near, near - 2.0 * PRECISION),
            false => edge(span.end, near, is_clear),
        }
    }

    fn blocked_at(&self, distance: f32, world: &mut dyn Obstacles) -> Option<f32> {
        let hit = world.first_hit(self.eye.origin, self.at(distance))?;
        Some(self.distance_of(hit))
    }

    fn distance_of(&self, point: Vec3) -> f32 {
        (point - self.start).dot(self.direction)
    }

    fn zone(&self, distance: f32) -> Option<Zone> {
        let zone = self.cone.zone(self.eye, self.at(distance), self.spotted);
        zone.ok()
    }

    /// The last one is just within the guard's range.
    fn samples(&self) -> impl Iterator<Item = f32> {
        let drop = self.eye.origin.y - self.start.y;
        let range = self.cone.range(self.spotted) * 0.9999;
        let step = (range * range - drop * drop).max(0.0).sqrt() / VIEW_SAMPLES as f32;
        (1..=VIEW_SAMPLES).map(move |index| step * index as f32)
    }
}

/// Narrows down where `holds` stops holding between `inside` and `outside`, and gives both sides.
pub(super) fn edge(
    mut inside: f32,
    mut outside: f32,
    mut holds: impl FnMut(f32) -> bool,
) -> (f32, f32) {
    for _ in 0..MOST_HALVINGS {
        if (inside - outside).abs() <= PRECISION {
            break;
        }
        let middle = inside.midpoint(outside);
        match holds(middle) {
            true => inside = middle,
            false => outside = middle,
        }
    }
    (inside, outside)
}
