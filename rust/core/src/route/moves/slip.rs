//! A leap with one press early or late, and whether that still works.

use super::plan::{Cue, Leap, RELEASE_TICKS};
use super::trail::Passage;
use crate::route::course::Course;
use crate::route::level::Level;
use crate::route::reading::{Reading, Support};
use crate::route::space::across;

/// Another landing counts if floor leads from it to the right one, within this many metres.
const FARTHEST_LANDING: f32 = 15.0;

/// Shifts this act and those after it. `None` if it would come before the one that precedes it,
/// or before the leap's start.
pub fn slipped(leap: &Leap, act: usize, shift: i32) -> Option<Leap> {
    let mut leap = leap.clone();
    if let (0, Cue::Tick(tick)) = (leap.acts[act].delay, &mut leap.cue) {
        *tick = tick.checked_add_signed(shift)?;
        return Some(leap);
    }
    let earliest = act
        .checked_sub(1)
        .map_or(0, |it| leap.acts[it].delay + RELEASE_TICKS);
    for later in &mut leap.acts[act..] {
        later.delay = later.delay.checked_add_signed(shift)?;
    }
    (shift >= 0 || leap.acts[act].delay > earliest).then_some(leap)
}

/// Whether a route could go on from `now` as it does from the end of `wanted`. A passage that ends
/// in the air has reached `goal`.
pub fn is_as_good<L: Level>(
    course: &mut Course<L>,
    now: &Reading,
    wanted: &Passage,
    goal: usize,
) -> bool {
    let there = match wanted.support {
        Some(_) if now.spot.carrier != wanted.end.carrier => return false,
        Some(_) => course.level.locate(wanted.end),
        None => course.level.goal(goal).nearest(now.feet),
    };
    let (offset, profile) = (there - now.feet, course.profile());
    match (now.support, wanted.support) {
        (Some(Support::Ground), Some(Support::Ground) | None) => {
            offset.length() < FARTHEST_LANDING && course.floor_runs(now.feet, there)
        }
        // It is on top of the ledge already.
        (Some(Support::Ground), Some(Support::Grip)) => {
            -offset.y > profile.height / 2.0 && across(offset).length() < 3.0
        }
        (Some(Support::Grip), Some(Support::Grip)) => offset.length() < 1.5,
        (Some(Support::Water), Some(Support::Water)) => offset.length() < 3.0,
        _ => false,
    }
}
