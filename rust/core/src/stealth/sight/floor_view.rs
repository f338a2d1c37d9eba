//! A guard's view as a fan on a level floor.

use glam::{Quat, Vec3};

use super::spoke::{Obstacles, Span, Spoke, edge};
use super::{Cone, Cover, Eye};

/// The degrees between spokes behind the guard, where it has only its near sense.
const NEAR_SENSE_STEP: f32 = 15.0;

pub struct FloorView<'a> {
    pub cone: &'a Cone,
    pub eye: &'a Eye,
    /// Whether the guard's range is the one for a spotted target.
    pub spotted: bool,
    /// The point of the floor under the eye.
    pub feet: Vec3,
    pub standing_height: f32,
    pub crouching_height: f32,
    pub segments: usize,
}

/// Four corners on the floor, in order round it, between which a target is seen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Patch {
    pub corners: [Vec3; 4],
    pub is_standing_only: bool,
}

struct Band {
    span: Span,
    is_standing_only: bool,
}

/// What is seen along one spoke, of a target in one posture.
struct Exposure<'a> {
    spoke: Spoke<'a>,
    seen: Vec<Span>,
    covered: Vec<Span>,
}

impl<'a> FloorView<'a> {
    pub fn patches(&self, world: &mut dyn Obstacles) -> Vec<Patch> {
        let spokes: Vec<_> = (self.bearings().into_iter())
            .map(|bearing| self.direction(bearing))
            .map(|direction| (direction, self.bands(direction, world)))
            .collect();
        let mut patches = Vec::new();
        for ((left, on_left), (right, on_right)) in spokes.iter().zip(spokes.iter().skip(1)) {
            let pairs = || on_left.iter().zip(on_right);
            if on_left.len() == on_right.len() && pairs().all(|(one, other)| one.continues(other)) {
                patches.extend(pairs().map(|(one, other)| self.patch(*left, one, *right, other)));
                continue;
            }
            let middle = (*left + *right).normalize_or(*left);
            for (side, bands) in [(*left, on_left), (*right, on_right)] {
                patches.extend(bands.iter().map(|it| self.patch(side, it, middle, it)));
            }
        }
        patches
    }

    /// In degrees from straight ahead. A view that is tipped down covers more of them than its angle.
    fn bearings(&self) -> Vec<f32> {
        let meets_view = |bearing| {
            let spoke = |height| self.spoke(self.direction(bearing), height);
            spoke(self.standing_height).meets_view() || spoke(self.crouching_height).meets_view()
        };
        let [first, last] = [-180.0, 180.0].map(|back| match meets_view(back) {
            true => back,
            false => edge(0.0, back, meets_view).0,
        });
        let steps = |from: f32, to: f32, count: usize| {
            (1..=count).map(move |index| from + (to - from) * index as f32 / count as f32)
        };
        let mut bearings = vec![first];
        bearings.extend(steps(first, last, self.segments));
        let behind = 360.0 - (last - first);
        if self.cone.has_near_sense() && behind > 1.0 {
            let (from, to) = (last + 0.1, first + 359.9);
            bearings.push(from);
            bearings.extend(steps(from, to, (behind / NEAR_SENSE_STEP).ceil() as usize));
        }
        bearings
    }

    fn direction(&self, bearing: f32) -> Vec3 {
        Quat::from_rotation_y(bearing.to_radians()) * self.eye.heading()
    }

    fn spoke(&self, direction: Vec3, height: f32) -> Spoke<'a> {
        Spoke {
            cone: self.cone,
            eye: self.eye,
            spotted: self.spotted,
            start: self.feet + Vec3::Y * height,
            direction,
        }
    }

    fn bands(&self, direction: Vec3, world: &mut dyn Obstacles) -> Vec<Band> {
        let standing = self.exposure(direction, false, world);
        let crouching = self.exposure(direction, true, world);
        let spans = [&standing, &crouching].map(|it| it.seen.iter().chain(&it.covered));
        let spans = spans.into_iter().flatten();
        let mut edges: Vec<_> = spans.flat_map(|span| [span.start, span.end]).collect();
        edges.sort_by(f32::total_cmp);
        edges.dedup();

        let mut bands: Vec<Band> = Vec::new();
        for (&from, &to) in edges.iter().zip(edges.iter().skip(1)) {
            let is_standing_only = !crouching.shows(from.midpoint(to));
            if is_standing_only && !standing.shows(from.midpoint(to)) {
                continue;
            }
            match bands.last_mut() {
                Some(last)
                    if last.span.end == from && last.is_standing_only == is_standing_only =>
                {
                    last.span.end = to;
                }
                _ => bands.push(Band {
                    span: from..to,
                    is_standing_only,
                }),
            }
        }
        bands
    }

    fn exposure(
        &self,
        direction: Vec3,
        is_crouching: bool,
        world: &mut dyn Obstacles,
    ) -> Exposure<'a> {
        let height = match is_crouching {
            true => self.crouching_height,
            false => self.standing_height,
        };
        let (spoke, mut covered) = (self.spoke(direction, height), Vec::new());
        let seen = spoke.seen(world);
        if let Some(end) = seen.iter().map(|span| span.end).reduce(f32::max) {
            for line in [&spoke, &self.spoke(direction, Cover::FOOT_HEIGHT)] {
                let covers = world.covers_along(line.at(0.0), line.at(end)).into_iter();
                let hiding = covers.filter(|(it, _)| it.visibility(is_crouching, || false) == 0.0);
                covered.extend(hiding.map(|(_, span)| span));
            }
        }
        Exposure {
            spoke,
            seen,
            covered,
        }
    }

    fn patch(&self, left: Vec3, on_left: &Band, right: Vec3, on_right: &Band) -> Patch {
        let (one, other) = (&on_left.span, &on_right.span);
        let offsets = [
            left * one.start,
            left * one.end,
            right * other.end,
            right * other.start,
        ];
        Patch {
            corners: offsets.map(|offset| self.feet + offset),
            is_standing_only: on_left.is_standing_only,
        }
    }
}

impl Band {
    /// Whether `other`, on the next spoke, is a part of the same region.
    fn continues(&self, other: &Self) -> bool {
        let gap = self.span.start.max(other.span.start) - self.span.end.min(other.span.end);
        self.is_standing_only == other.is_standing_only && gap < 0.1 * self.span.end
    }
}

impl Exposure<'_> {
    fn shows(&self, distance: f32) -> bool {
        let is_within = |spans: &[Span]| spans.iter().any(|span| span.contains(&distance));
        is_within(&self.seen) && (!is_within(&self.covered) || self.spoke.is_near(distance))
    }
}
