//! The events that a route seldom needs: taking a guard down, and undoing an earlier event.
//!
//! Each leads to a state that is dear to search, so they are tried one by one, once no other event does
//! anything.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;

use super::explain::place_of;
use super::search::{Search, Subject};
use super::stops::Stop;
use crate::rollout::Level;
use crate::timeline::Reach;

/// A guard may be posted at something that is within this many metres of him. A metre of height
/// counts for three, since there may be a floor between.
const POST_RANGE: f32 = 10.0;
const STOREYS: Vec3 = Vec3::new(1.0, 3.0, 1.0);
/// A mark that was missed counts as this many metres farther off than an event that lost the game.
const MISSED_HANDICAP: f32 = 4.0;

#[derive(Default)]
pub(super) struct Resorts {
    takedowns: Vec<Rc<Stop>>,
    repeats: Vec<Rc<Stop>>,
}

impl Resorts {
    /// Takes them out of `stops`. `causes` are the events that have led to `level`.
    pub fn among(stops: &mut Vec<Rc<Stop>>, level: &Level, causes: &[usize]) -> Self {
        let mut take = |test: &dyn Fn(usize) -> bool| {
            Vec::from_iter(stops.extract_if(.., |it| it.mark().is_some_and(test)))
        };
        Self {
            takedowns: take(&|it| is_a_takedown(level, it)),
            repeats: take(&|it| causes.contains(&it)),
        }
    }

    /// First comes the guard who is nearest to a place in `losses`, or to a mark that `survey` has
    /// missed. The far-fetched ones wait until it has nowhere left to search.
    pub fn next(
        &mut self,
        level: &Level,
        survey: &Search,
        losses: &BTreeMap<usize, Vec3>,
    ) -> Option<Rc<Stop>> {
        let is_missed = |&&mark: &&usize| {
            let found = level.first_mark(mark);
            found.is_some_and(|it| !it.is_takedown && !matches!(it.reach, Reach::Off(_)))
                && !survey.ways.contains_key(&mark)
        };
        let marks = survey.query.goals.iter().chain(&survey.query.others);
        let missed = marks
            .filter(is_missed)
            .map(|&it| (place_of(level, Subject::Mark(it)), MISSED_HANDICAP));
        let places = Vec::from_iter(missed.chain(losses.values().map(|&it| (it, 0.0))));
        let distance = |stop: &Rc<Stop>| {
            let offset = |it| level.upright.inward(it - stop.runner.mover.position);
            let distances = places
                .iter()
                .map(|it| (offset(it.0) * STOREYS).length() + it.1);
            distances.fold(f32::MAX, f32::min)
        };
        (self.takedowns).sort_by(|one, other| distance(other).total_cmp(&distance(one)));
        match survey.is_exhausted() {
            true => self.takedowns.pop().or_else(|| self.repeats.pop()),
            false => (self.takedowns).pop_if(|it| distance(it) < POST_RANGE + MISSED_HANDICAP),
        }
    }
}

pub(super) fn is_a_takedown(level: &Level, mark: usize) -> bool {
    level.first_mark(mark).is_some_and(|it| it.is_takedown)
}
