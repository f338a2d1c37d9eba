//! Trying what the player can set off: triggers to touch, and buttons to press beside things.
//!
//! Scripts cannot be read, so the real player goes round all the events in reach, and the level is
//! compared with its timeline. A key changes nothing until its door is tried, so it goes round twice.
//! Events that change nothing all share one tour, however many there are.

use std::collections::BTreeSet;

use super::drive::{End, Until, differences};
use super::explain::{closest, place_of};
use super::findings::Reason;
use super::search::{self, Query, Search, Subject};
use super::session::{Leg, Session, World};
use super::stage::{Phase, Problem, Stage};
use crate::moves::{Move, Visit};
use crate::rollout::Runner;

/// Seconds for which the player stays at the end of a tour, as on a floor that gives way.
const STAY_TIME: f32 = 1.0;
/// Of many events, this many are tried first.
const LIKELY_EVENTS: usize = 6;

/// An event has changed the level.
pub(super) struct Change {
    pub world: World,
    /// All that were set off on the way, in order. The last is taken for the cause.
    pub touched: Vec<usize>,
}

impl<S: Stage> Session<'_, S> {
    /// The marks of `world` that are events.
    pub fn events_of(&self, world: &World) -> Vec<usize> {
        let marks = &world.level.timeline.marks;
        let is_there = |&it: &usize| marks[it].from(world.level.start).next().is_some();
        (self.request.goal_marks().end..marks.len())
            .filter(is_there)
            .collect()
    }

    /// Tries the `open` events until one changes the level, and takes out those that it has dealt with.
    /// `survey` has a way to each.
    pub async fn try_events(
        &mut self,
        world: &mut World,
        survey: &Search,
        open: &mut BTreeSet<usize>,
    ) -> Result<Option<Change>, Problem> {
        // One of these may need a key from elsewhere, so those that do nothing now are tried again.
        let mut likely = likeliest(world, survey, open);
        if let Some(change) = self.tours(world, survey, &mut likely).await? {
            open.retain(|it| change.touched.last() != Some(it));
            return Ok(Some(change));
        }
        self.tours(world, survey, open).await
    }

    async fn tours(
        &mut self,
        world: &mut World,
        survey: &Search,
        open: &mut BTreeSet<usize>,
    ) -> Result<Option<Change>, Problem> {
        while !open.is_empty() && !self.is_out_of_steps() {
            self.revive(world).await?;
            let (legs, count) = (self.plan_tour(world, survey, open).await?, open.len());
            let mut killers = Vec::new();
            if let Some(change) = self.tour(world, &legs, open, &mut killers).await? {
                return Ok(Some(change));
            } else if open.len() == count {
                break;
            }
            world.avoid(killers);
        }
        if !self.is_out_of_steps() {
            for mark in std::mem::take(open).into_iter().map(Subject::Mark) {
                self.doubt(mark, place_of(&world.level, mark), Reason::Untried);
            }
        }
        Ok(None)
    }

    /// Always to the nearest that is left. Those that it cannot go on to are left for another tour.
    async fn plan_tour(
        &mut self,
        world: &mut World,
        survey: &Search,
        open: &BTreeSet<usize>,
    ) -> Result<Vec<Leg>, Problem> {
        let (mut legs, mut runner) = (Vec::new(), world.start.clone());
        let has_plain = open.iter().any(|&it| is_plain(world, it));
        let due: Vec<_> = open
            .iter()
            .copied()
            .filter(|&it| is_plain(world, it) == has_plain)
            .collect();
        let mut left: Vec<_> = due
            .iter()
            .copied()
            .filter(|it| survey.ways[it].survives)
            .collect();
        for round in 0..2 {
            while !left.is_empty() {
                let query = Query {
                    goals: left.clone(),
                    until: search::Until::AnyGoal,
                    must_survive: true,
                    ..Query::default()
                };
                let search = self.search(world, &runner, &query).await?;
                let next = left
                    .iter()
                    .enumerate()
                    .find_map(|(index, &it)| Some((index, search.route_to(it)?)));
                let Some((index, moves)) = next else {
                    break;
                };
                legs.extend(self.leg_to(world, &mut runner, moves, left.remove(index)));
            }
            // The last has come after all the others already.
            left = legs
                .iter()
                .rev()
                .skip(1)
                .map(|it| it.mark)
                .filter(|_| round == 0 && has_plain)
                .collect();
        }
        if let Some(&mark) = due.first().filter(|_| legs.is_empty()) {
            legs.extend(
                survey
                    .route_to(mark)
                    .and_then(|moves| self.leg_to(world, &mut runner, moves, mark)),
            );
        }
        self.record_patiently(world, runner.tick() + world.level.ticks(2.0 * STAY_TIME))
            .await?;
        Ok(legs)
    }

    fn leg_to(
        &mut self,
        world: &World,
        runner: &mut Runner,
        mut moves: Vec<Move>,
        mark: usize,
    ) -> Option<Leg> {
        let gait = moves
            .last()
            .map_or(world.level.profile.fastest_gait(), Move::gait);
        moves.push(Move::Visit(Visit::to(&world.level, mark, gait)));
        self.roll(&world.level, |rollout| {
            Leg::of(rollout, runner, moves, mark)
        })
    }

    /// It adds to `killers` any area in which the game has ended.
    async fn tour(
        &mut self,
        world: &World,
        legs: &[Leg],
        open: &mut BTreeSet<usize>,
        killers: &mut Vec<usize>,
    ) -> Result<Option<Change>, Problem> {
        let (mut drive, mut end, mut heading_for) =
            (self.begin_drive(world).await?, End::Finished, None);
        for leg in legs {
            self.tell(Phase::Trying(leg.mark));
            (end, heading_for) = (
                self.drive(&mut drive, leg, Until::Change).await?,
                Some(leg.mark),
            );
            if end != End::Finished {
                break;
            }
        }
        if end == End::Finished {
            end = self.stand(&mut drive, STAY_TIME, Until::Change).await?;
        }
        for &subject in &drive.unsteady {
            self.doubt(
                subject,
                place_of(&world.level, subject),
                Reason::DiffersBetweenLoads,
            );
        }
        let count = open.len();
        let touched: Vec<_> = drive.touched.iter().map(|it| it.mark).collect();
        let (cause, is_calm) = (
            touched.last().copied(),
            !self.lessons.stays_unseen || self.stage.exposure().is_some(),
        );
        let has_changed = drive.has_changed || matches!(end, End::Teleported(_));
        let missed = match end {
            // Those before it are tried again, without it.
            End::Over(_) | End::Stopped | End::Teleported(_) if cause.is_some() => Vec::new(),
            End::Finished => legs
                .iter()
                .map(|it| it.mark)
                .filter(|it| !touched.contains(it))
                .collect(),
            _ if has_changed && cause.is_some() => Vec::new(),
            _ => heading_for.into_iter().collect(),
        };
        for mark in missed {
            open.remove(&mark);
            self.doubt(
                Subject::Mark(mark),
                place_of(&world.level, Subject::Mark(mark)),
                Reason::Untried,
            );
        }
        let Some(cause) = cause.filter(|_| has_changed || !matches!(end, End::Strayed(_))) else {
            return Ok(None);
        };
        let has_lost = matches!(end, End::Over(_)) || !is_calm;
        // One that lies on the way to another would otherwise end every tour there.
        if !open.remove(&cause)
            && let Some(mark) =
                heading_for.filter(|it| (has_lost || has_changed) && open.remove(it))
            && has_lost
        {
            let subject = Subject::Mark(mark);
            self.doubt(subject, place_of(&world.level, subject), Reason::Untried);
        }
        if has_lost {
            killers.extend(
                drive
                    .present_areas()
                    .filter(|_| matches!(end, End::Over(_))),
            );
            return Ok(None);
        }
        let unsteady = drive.unsteady;
        let Ok(mut next) = self.take_over(drive.timeline, drive.history).await? else {
            return Ok(None);
        };
        if !has_changed {
            let start = next.level.start;
            self.record_patiently(&mut next, start).await?;
        }
        let ticks = (next.level.start..next.level.timeline.end().min(world.level.timeline.end()))
            .step_by(10);
        let mut later =
            ticks.flat_map(|tick| differences(&world.level, &next.level.timeline, tick));
        if has_changed || later.any(|it| !unsteady.contains(&it)) {
            drop(later);
            // Each change takes an event off the list, so that the tours come to an end.
            if open.len() == count {
                legs.iter().for_each(|it| _ = open.remove(&it.mark));
            }
            return Ok(Some(Change {
                world: next,
                touched,
            }));
        }
        // What has gone at a touch, as a coin does, is not there to be tried in any other way.
        let timeline = &next.level.timeline;
        open.retain(|&it| !touched.contains(&it) && timeline.mark(it, timeline.end()).is_some());
        Ok(None)
    }
}

/// Those nearest to where the search came closest to its goal. None, if all make one short tour.
fn likeliest(world: &World, survey: &Search, open: &BTreeSet<usize>) -> BTreeSet<usize> {
    let goal = survey
        .query
        .goals
        .iter()
        .find(|it| !survey.ways.contains_key(it));
    let Some(&goal) =
        goal.filter(|_| open.iter().filter(|&&it| is_plain(world, it)).count() > 2 * LIKELY_EVENTS)
    else {
        return BTreeSet::new();
    };
    let (dead_end, mut marks) = (
        closest(&world.level, survey, goal).0.0,
        Vec::from_iter(open.iter().copied()),
    );
    let distance = |&mark: &usize| place_of(&world.level, Subject::Mark(mark)).distance(dead_end);
    marks.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    marks.retain(|&it| is_plain(world, it));
    marks.into_iter().take(LIKELY_EVENTS).collect()
}

fn is_plain(world: &World, mark: usize) -> bool {
    let mut states = world.level.timeline.marks[mark].from(world.level.start);
    states.any(|it| !it.1.is_far_fetched)
}
