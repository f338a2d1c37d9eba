//! Saying what was in the way of a goal that was missed.

use glam::Vec3;

use super::findings::Hindrance;
use super::search::{Search, Subject};
use crate::geometry::Body;
use crate::rollout::{Level, across};
use crate::timeline::Reach;

/// What has stopped a move within this many metres of the closest place is taken for the cause.
const NEAR: f32 = 2.5;
/// A gap is measured in steps of this many metres, up to this width.
const SPACING: f32 = 0.1;
const WIDEST_GAP: f32 = 40.0;

/// As a report writes it.
pub fn place(point: Vec3) -> String {
    place_to(point, 1)
}

pub fn place_to(point: Vec3, decimals: usize) -> String {
    let scale = 10_f32.powi(decimals as i32);
    // Adding zero takes the sign from a negative one.
    let [x, y, z] = ((point * scale).round() / scale + 0.0).to_array();
    format!("({x:.decimals$}, {y:.decimals$}, {z:.decimals$})")
}

/// Global, as it is at the start.
pub(super) fn place_of(level: &Level, subject: Subject) -> Vec3 {
    let (timeline, tick) = (&level.timeline, level.start.max(1));
    let place = match subject {
        Subject::Body(it) => level
            .geometry()
            .first_state(it)
            .map(|it| it.bounds().centre()),
        Subject::Guard(it) => timeline
            .guards
            .get(it)
            .and_then(|it| it.at(tick))
            .map(|it| it.eye.origin()),
        Subject::Mark(it) => timeline.bounds_of_mark(it, tick).map(|it| it.centre()),
        Subject::Player => None,
    };
    place.unwrap_or_default()
}

/// The global place nearest to `mark` that the player can stay at, the metres that are left, and what
/// is in the way there.
pub(super) fn closest(
    level: &Level,
    survey: &Search,
    mark: usize,
) -> ((Vec3, f32), Option<Hindrance>) {
    let goal = level.upright.inward(place_of(level, Subject::Mark(mark)));
    let places = survey.graph.nodes().map(|it| it.1.runner.feet());
    let feet = places.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
    let feet = feet.unwrap_or(survey.graph[0].runner.feet());
    let closest = (level.upright.outward(feet), feet.distance(goal));
    match level.first_mark(mark).map(|it| &it.reach) {
        Some(Reach::Off(_)) if survey.graph.len() > 1 && closest.1 < NEAR => {
            (closest, Some(Hindrance::SwitchedOff))
        }
        _ => (closest, hindrance(level, survey, feet, goal)),
    }
}

fn hindrance(level: &Level, survey: &Search, feet: Vec3, goal: Vec3) -> Option<Hindrance> {
    let is_lethal = |body| {
        level
            .geometry()
            .first_state(body)
            .and_then(Body::area)
            .is_some()
    };
    let mut stoppers = survey
        .obstacles
        .iter()
        .filter(|it| it.1.distance(feet) < NEAR);
    let stopper = stoppers.find_map(|(&subject, _)| match subject {
        Subject::Guard(_) => Some(Hindrance::Watched(subject)),
        Subject::Body(body) if is_lethal(body) => Some(Hindrance::Shut(subject)),
        _ => None,
    });
    let (way, waist) = (
        across(goal - feet).normalize_or_zero(),
        feet + Vec3::Y * level.profile.height / 2.0,
    );
    let wall = level.ray_among(
        level.start.max(1),
        waist,
        waist + way * NEAR / 2.0,
        |_, body| body.blocks(),
    );
    let is_overhead = goal.y - feet.y > level.profile.height;
    stopper.or_else(|| match wall {
        Some(wall) if !is_overhead => Some(Hindrance::Shut(Subject::Body(wall.body))),
        Some(wall) => height(level, feet, wall.point + way * SPACING, goal.y),
        None if is_overhead && across(goal - feet).length() < NEAR => {
            height(level, feet, goal, goal.y)
        }
        None => gap(level, feet, way),
    })
}

/// Of the floor over `place` that is no higher than `top`.
fn height(level: &Level, feet: Vec3, place: Vec3, top: f32) -> Option<Hindrance> {
    let floor = level.ray(
        level.start.max(1),
        place.with_y(top + 1.0),
        place.with_y(feet.y),
    );
    let floor = floor.map_or(place.with_y(top), |it| it.point);
    let excess = floor.y
        - feet.y
        - level
            .profile
            .highest_aim(level.profile.jump_speed(), level.profile.air_jumps());
    (excess > 0.0).then_some(Hindrance::Height(level.upright.outward(floor), excess))
}

fn gap(level: &Level, feet: Vec3, way: Vec3) -> Option<Hindrance> {
    let profile = &level.profile;
    let floor_at = |index: u32| {
        let point = feet + way * index as f32 * SPACING;
        level.ray(
            level.start.max(1),
            point + Vec3::Y * profile.height,
            point - Vec3::Y * profile.height,
        )
    };
    let count = (WIDEST_GAP / SPACING) as u32;
    let edge = (0..count).find(|&it| floor_at(it).is_none())?;
    let (far, floor) = (edge..count).find_map(|it| Some((it, floor_at(it)?)))?;
    let excess = (far - edge) as f32 * SPACING
        - profile.longest_leap(
            floor.point.y - feet.y,
            profile.jump_speed(),
            level.profile.air_jumps(),
        );
    let place = level.upright.outward(feet + way * edge as f32 * SPACING);
    (excess > 0.0).then_some(Hindrance::Gap(place, excess))
}
