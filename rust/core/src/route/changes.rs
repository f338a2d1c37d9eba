//! Telling where a load of the level is not as it was planned on.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::search::Subject;
use crate::geometry::Body;
use crate::rollout::Level;
use crate::timeline::{Reach, Timeline};

/// In two loads that are alike, a body may be this many metres off and turned by this many radians.
const BODY_TOLERANCE: (f32, f32) = (0.05, 0.02);
const GUARD_TOLERANCE: (f32, f32) = (0.5, 0.25);
/// A goal may be this many metres off, since many a coin bobs in step with the frames.
pub(super) const GOAL_TOLERANCE: f32 = 0.5;

/// Of the bodies and guards that a route has to mind. Past the end of the plan, only what never
/// changed in it is compared. The `jostled` guards may be anywhere.
pub(super) fn differences(
    planned: &Level,
    live: &Timeline,
    tick: u32,
    jostled: &BTreeSet<usize>,
) -> Vec<Subject> {
    let (old, new) = (planned.geometry(), &live.geometry);
    let minds_guards = planned.rules.calm_share.is_some();
    let is_planned = tick <= planned.timeline.end();
    let matters = |body: &&Body| {
        let is_own_will = body.solid().is_some_and(|it| it.is_loose || it.is_actor);
        !is_own_will
            && (body.shapes_the_way()
                || minds_guards && body.area().is_none_or(|it| it.cover.is_some()))
    };
    let body_differs = |&index: &usize| {
        let differs = match [old, new].map(|it| it.body(index, tick).filter(matters)) {
            [Some(one), Some(other)] => !is_alike(one, other),
            [one, other] => one.is_some() != other.is_some(),
        };
        differs && (is_planned || !old.changing().contains(&index))
    };
    let bodies = 0..old.indices().end.max(new.indices().end);
    let mut found: Vec<_> = bodies.filter(body_differs).map(Subject::Body).collect();
    if minds_guards && is_planned {
        let guards = [&planned.timeline.guards, &live.guards];
        let is_lit_alike = planned.timeline.has_lamps_of(live, tick);
        let guard_differs = |index: &usize| match guards.map(|it| it.get(*index)?.at(tick)) {
            [Some(one), Some(other)] => {
                !is_lit_alike
                    || one.is_calm != other.is_calm
                    || one.senses.tuning != other.senses.tuning
                    || !jostled.contains(index) && !one.is_near(other, GUARD_TOLERANCE)
            }
            [one, other] => one.is_some() != other.is_some(),
        };
        let indices = 0..guards[0].len().max(guards[1].len());
        found.extend(indices.filter(guard_differs).map(Subject::Guard));
    }
    found
}

/// The marks that have come or been switched on by the end of `live`, and those of the first `goals`
/// that are elsewhere.
pub(super) fn new_marks(planned: &Level, live: &Timeline, goals: usize) -> Vec<Subject> {
    let (tick, plan) = (live.end(), &planned.timeline);
    let bounds_at = |timeline: &Timeline, mark, tick| {
        let is_off = matches!(timeline.mark(mark, tick)?.reach, Reach::Off(_));
        timeline.bounds_of_mark(mark, tick).filter(|_| !is_off)
    };
    let is_new = |&mark: &usize| {
        let Some(bounds) = bounds_at(live, mark, tick) else {
            return false;
        };
        let ticks = (planned.start.max(1)..=plan.end()).rev().step_by(5);
        let mut known = ticks.filter_map(|it| bounds_at(plan, mark, it));
        !known.any(|it| mark >= goals || it.centre().distance(bounds.centre()) <= GOAL_TOLERANCE)
    };
    let marks = 0..live.marks.len();
    marks.filter(is_new).map(Subject::Mark).collect()
}

fn is_alike(one: &Body, other: &Body) -> bool {
    let (here, there) = (one.pose, other.pose);
    Arc::ptr_eq(&one.shape, &other.shape)
        && one.settings() == other.settings()
        && (here == there
            || here.origin.distance(there.origin) <= BODY_TOLERANCE.0
                && here.rotation.angle_between(there.rotation) <= BODY_TOLERANCE.1)
}
