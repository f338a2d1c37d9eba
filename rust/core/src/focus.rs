//! Where an interactable is from its user: how far, how far to the side, and whether behind a wall.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::Vec3;

use crate::bounded::Bounded;
use crate::collision::{Backend, BodyId, Hull};
use crate::geometry::{Form, Part};
use crate::movement::abilities::interaction::ApproachAngle;

/// The shares of the user's height from which lines are tried. The first is the eye.
const VIEWPOINTS: [f32; 2] = [0.9, 0.4];
/// A line goes this many metres into a shape at most, so that a pillar hides no room-sized trigger.
const DEEPEST_LINE: f32 = 1.5;
/// A thing's own solid, such as a chest, may stick out of its shape by this many metres.
const HOUSING: f32 = 0.1;
/// A line is cast back from this many metres past its end. With none, a lever whose centre is on a
/// wall's face would count as inside that wall.
const OVERSHOOT: f32 = 0.01;
/// Rounds of the search for the nearest points of two convex shapes.
const ROUNDS: usize = 4;

/// An upright capsule.
#[derive(Debug, Clone, Copy)]
pub struct User {
    pub feet: Vec3,
    pub up: Vec3,
    pub hull: Hull,
    pub facing: Vec3,
    /// Zero if it goes by `facing`.
    pub aim: Vec3,
}

/// One shape of an interactable, as a user finds it.
#[derive(Debug, Clone)]
pub struct Sighting {
    /// From the user's axis, in metres.
    pub distance: f32,
    pub is_touched: bool,
    /// What a line to it has to reach.
    heart: Vec3,
    part: Part,
}

impl User {
    pub fn sight(&self, part: Part) -> Sighting {
        let (height, radius) = (self.hull.height, self.hull.radius);
        let cap = radius.min(height / 2.0);
        let (on_axis, nearest) = self.nearest(&part, 0.0, height);
        let (in_capsule, touch) = self.nearest(&part, cap, height - cap);
        let centre = part.place.transform_point3(bounds(&part.form).0);
        Sighting {
            distance: on_axis.distance(nearest),
            is_touched: in_capsule.distance(touch) <= radius,
            heart: nearest.move_towards(centre, DEEPEST_LINE),
            part,
        }
    }

    /// In radians from straight ahead, or from the aim. `None` if it is behind the aim.
    pub fn angle_to(&self, sighting: &Sighting) -> Option<f32> {
        let way = sighting.heart - self.at(VIEWPOINTS[0]);
        let level = way.reject_from_normalized(self.up);
        if level.length() <= self.hull.radius {
            // What is carried or stood on has no side, and gives way only to what is well ahead.
            return Some(FRAC_PI_4);
        }
        match self.aim.try_normalize() {
            Some(aim) => Some(aim.angle_between(way)).filter(|&it| it <= FRAC_PI_2),
            None if self.facing == Vec3::ZERO => Some(0.0),
            None => Some(self.facing.angle_between(level)),
        }
    }

    /// Whether it stands within `angle` about the `side` of something at `origin`.
    pub fn approaches(&self, origin: Vec3, side: Vec3, angle: ApproachAngle) -> bool {
        let level = |it: Vec3| it.reject_from_normalized(self.up).try_normalize();
        let ways = level(self.feet - origin).zip(level(side));
        let off = ways.map_or(180.0, |(way, side)| way.angle_between(side).to_degrees());
        off.min(180.0) <= angle.as_f32() / 2.0
    }

    /// Whether no wall is between. `is_own` tells the bodies that are under the interactable.
    pub fn has_line_to(
        &self,
        sighting: &Sighting,
        world: &mut (impl Backend + ?Sized),
        is_own: impl Fn(BodyId) -> bool,
    ) -> bool {
        VIEWPOINTS.iter().any(|&share| {
            let eye = self.at(share);
            let Some(way) = (sighting.heart - eye).try_normalize() else {
                return true;
            };
            let is_inside = |at: Vec3| at.distance(closest_point(&sighting.part, at)) <= HOUSING;
            match world.ray(eye, sighting.heart) {
                Some(hit) if is_own(hit.body) => true,
                Some(hit) if !is_inside(hit.point) => false,
                // No ray meets the solid that it starts in, so the thing's housing lets this one out.
                _ => (world.ray(sighting.heart + way * OVERSHOOT, eye))
                    .is_none_or(|hit| is_own(hit.body)),
            }
        })
    }

    fn at(&self, share: f32) -> Vec3 {
        self.feet + self.up * self.hull.height * share
    }

    /// The nearest points of the axis between two heights, and of `part`.
    fn nearest(&self, part: &Part, low: f32, high: f32) -> (Vec3, Vec3) {
        let start = (self.feet, Vec3::from(part.place.translation));
        (0..ROUNDS).fold(start, |(_, point), _| {
            let height = (point - self.feet).dot(self.up).max(low).min(high);
            let on_axis = self.feet + self.up * height;
            (on_axis, closest_point(part, on_axis))
        })
    }
}

/// `point` itself, if that is inside. A hull counts as the box around it.
fn closest_point(part: &Part, point: Vec3) -> Vec3 {
    let local = part.place.inverse().transform_point3(point);
    let along = |half: f32| Vec3::Y * local.y.min(half).max(-half);
    part.place.transform_point3(match part.form {
        Form::Capsule {
            radius,
            half_height,
        } => along(half_height - radius).move_towards(local, radius),
        Form::Cylinder {
            radius,
            half_height,
        } => along(half_height) + local.with_y(0.0).clamp_length_max(radius),
        ref other => {
            let (centre, half) = bounds(other);
            local.min(centre + half).max(centre - half)
        }
    })
}

/// The centre and the half size of a box, or of a hull. Any other form is centred on its origin.
fn bounds(form: &Form) -> (Vec3, Vec3) {
    match form {
        Form::Box { half_size } => (Vec3::ZERO, *half_size),
        Form::Hull(points) => {
            let [low, high] = [Vec3::min, Vec3::max]
                .map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
            (low.midpoint(high), (high - low) / 2.0)
        }
        _ => (Vec3::ZERO, Vec3::ZERO),
    }
}
