//! A quick measure of a leap's windows, with the level standing still.

use crate::route::course::{Course, Runner};
use crate::route::level::{Errand, Level};
use crate::route::moves::{Move, Passage, Run, is_as_good, slipped};

/// In ticks. It stops counting at `enough`.
pub fn narrowest_window<L: Level>(
    course: &mut Course<L>,
    start: &Runner<L::Saved>,
    passage: &Passage,
    goal: usize,
    enough: u32,
) -> u32 {
    let Some(leap) = passage.plan.leap() else {
        return enough;
    };
    let far = enough as i32 - 1;
    for (act, _) in passage.plan.presses() {
        let mut works = |shift: i32| {
            let run = slipped(leap, act, shift).map(|it| Run::new(Move::Leap(it), start.clone()));
            run.is_some_and(|run| {
                course.without_guards(|course| succeeds(course, run, passage, goal))
            })
        };
        if works(-far) || works(far) {
            continue;
        }
        let early = (1..far).take_while(|&ticks| works(-ticks)).count() as i32;
        let late = (1..=far - early).take_while(|&ticks| works(ticks)).count() as i32;
        if early + late < far {
            return (1 + early + late) as u32;
        }
    }
    enough
}

fn succeeds<L: Level>(
    course: &mut Course<L>,
    mut run: Run<L::Saved>,
    wanted: &Passage,
    goal: usize,
) -> bool {
    loop {
        if let Some(verdict) = try_on(course, &mut run, wanted, goal) {
            return verdict;
        }
    }
}

/// One step of a run that stands in for `wanted`. At its end, tells whether it did as well.
pub(super) fn try_on<L: Level>(
    course: &mut Course<L>,
    run: &mut Run<L::Saved>,
    wanted: &Passage,
    goal: usize,
) -> Option<bool> {
    let Ok(is_done) = run.advance(course) else {
        return Some(false);
    };
    if course.level.errand(goal) == Errand::Arrive && run.reading().goals.contains(&goal) {
        return Some(true);
    }
    is_done.then(|| is_as_good(course, run.reading(), wanted, goal))
}
