//! From a request to routes that the real game has played.
//!
//! A round goes through the vias, and then through the states of the level that events lead to, until
//! each goal has been found in one. A route that does not hold teaches a lesson for the next round.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use glam::Vec3;

use super::events::Link;
use super::findings::{Findings, GoalResult, Verdict};
use super::search::Limit;
use super::session::{History, Lessons, Session, World};
use super::stage::{Problem, Rejection, Remedy, Request, Stage};
use crate::moves::CELL;

const MOST_ROUNDS: usize = 6;
/// A round in which a search has stalled does not count, and the next bears this many times as much.
pub(super) const STALL_GROWTH: u64 = 10;

pub(super) struct Finder<'a, S: Stage> {
    pub session: Session<'a, S>,
    pub results: BTreeMap<usize, GoalResult<S::Replay>>,
    /// The goals that this round has yet to find a route to, and those that the next is to try again.
    pub open: BTreeSet<usize>,
    retries: BTreeSet<usize>,
    /// For a via or a goal, the events that have once led to it.
    pub chains: BTreeMap<usize, Vec<Vec<Link>>>,
    /// The level as the last via has left it.
    pub passed: Option<World>,
    /// The way through all the vias.
    origin: Option<History>,
    pub traps: Vec<Vec3>,
    pub floor: Vec<Vec3>,
}

pub async fn find<S: Stage>(
    stage: &mut S,
    request: &Request,
) -> Result<Findings<S::Replay>, Problem>
where
    S::Replay: Clone,
{
    let unknown = |about| GoalResult {
        verdict: Verdict::NotFound,
        about,
        closest: (Vec3::ZERO, f32::INFINITY),
        hindrance: None,
    };
    let mut finder = Finder {
        session: Session::new(stage, request)?,
        results: (0..request.goal_marks().end)
            .map(|it| (it, unknown(it)))
            .collect(),
        open: BTreeSet::new(),
        retries: request.goal_marks().collect(),
        chains: BTreeMap::new(),
        passed: None,
        origin: None,
        traps: Vec::new(),
        floor: Vec::new(),
    };
    let mut round = 0;
    while round < MOST_ROUNDS && !finder.retries.is_empty() && !finder.session.is_out_of_steps() {
        finder.open = std::mem::take(&mut finder.retries);
        let stall = finder.session.stall;
        finder.round().await?;
        round += usize::from(finder.session.stall == stall);
        finder.session.has_stalled = false;
    }
    // Those that it had yet to try again have not been shown to be out of reach.
    if finder.session.is_out_of_steps() {
        for goal in std::mem::take(&mut finder.retries) {
            finder.conclude(goal, Verdict::CutShort(Limit::Steps));
        }
    }
    if request.traps && !finder.session.is_out_of_steps() {
        finder.seek_traps().await?;
    }
    // States of a level have most of their floor in common.
    let mut cells = HashSet::new();
    finder
        .floor
        .retain(|&it| cells.insert((it / CELL).floor().as_ivec3()));
    Ok(Findings {
        goals: finder.results.into_values().skip(request.vias).collect(),
        traps: finder.traps,
        floor: finder.floor,
        doubts: finder.session.doubts.into_values().collect(),
        steps: finder.session.steps,
        limit: finder.session.limit,
    })
}

impl<S: Stage> Finder<'_, S>
where
    S::Replay: Clone,
{
    async fn round(&mut self) -> Result<(), Problem> {
        if let Some(world) = self.pass_vias().await? {
            let was_watched = self.explore(world, false).await?;
            self.give_up(was_watched);
        }
        Ok(())
    }

    /// A player goes where routes have learnt not to, so their lessons are left out.
    async fn seek_traps(&mut self) -> Result<(), Problem> {
        if let Some(history) = self.origin.take() {
            self.session.lessons = Lessons::first(self.session.request);
            self.session.stall = u64::MAX;
            let world = self.session.open(history).await?;
            self.explore(world, true).await?;
        }
        Ok(())
    }

    /// `None` if one was not reached, which is then the result of every open goal.
    async fn pass_vias(&mut self) -> Result<Option<World>, Problem> {
        let mut world = self.session.open(History::default()).await?;
        let goals = std::mem::take(&mut self.open);
        for via in 0..self.session.request.vias {
            self.open = [via].into();
            let was_watched = self.explore(world, false).await?;
            self.give_up(was_watched);
            let Some(next) = self.passed.take() else {
                let result = self.results[&via].clone();
                self.results
                    .extend(goals.iter().map(|&it| (it, result.clone())));
                self.retries = if self.retries.is_empty() {
                    BTreeSet::new()
                } else {
                    goals
                };
                return Ok(None);
            };
            world = next;
        }
        (self.open, self.origin) = (goals, Some(world.history.clone()));
        Ok(Some(world))
    }

    /// Takes a goal out of this round, and learns what its route has to teach.
    pub(super) fn conclude(&mut self, goal: usize, verdict: Verdict<S::Replay>) {
        if let Verdict::Unproven(rejection) = &verdict {
            self.session.stage.tell_why(rejection);
        }
        let lessons = &mut self.session.lessons;
        let has_learnt = match &verdict {
            Verdict::TooTight(timing) => timing
                .landing
                .inspect(|&it| lessons.tight_landings.push(it))
                .is_some(),
            Verdict::Unproven(Rejection {
                remedy: Some(remedy),
                place,
                ..
            }) => {
                match remedy {
                    Remedy::StayUnseen if !lessons.stays_unseen => lessons.stays_unseen = true,
                    Remedy::WidenMargins if !lessons.is_wary && !lessons.is_bold => {
                        lessons.is_wary = true
                    }
                    Remedy::AvoidAreas(areas)
                        if !areas.iter().all(|it| lessons.avoided.contains(it)) =>
                    {
                        lessons.avoided.extend(areas)
                    }
                    _ => lessons.banned.push(*place),
                }
                true
            }
            _ => false,
        };
        self.open.remove(&goal);
        self.retries.extend(has_learnt.then_some(goal));
        if let Some(result) = self.results.get_mut(&goal) {
            if let Verdict::Found(proof) = &verdict {
                (result.about, result.hindrance) = (goal, None);
                result.closest = (
                    proof.track.last().map_or(Vec3::ZERO, |it| it.checkpoint),
                    0.0,
                );
            }
            result.verdict = verdict;
        }
    }

    /// For the goals that a round has found no route to.
    fn give_up(&mut self, was_watched: bool) {
        let (limit, open) = (self.session.limit, std::mem::take(&mut self.open));
        if self.session.has_stalled && !self.session.is_out_of_steps() && !open.is_empty() {
            let session = &mut self.session;
            (session.limit, session.doubts, session.unsteady) = Default::default();
            self.session.stall = self.session.stall.saturating_mul(STALL_GROWTH);
            return self.retries.extend(open);
        } else if was_watched
            && limit.is_none()
            && !open.is_empty()
            && !std::mem::replace(&mut self.session.lessons.is_bold, true)
        {
            return self.retries.extend(open);
        }
        for result in self
            .results
            .iter_mut()
            .filter(|it| open.contains(it.0))
            .map(|it| it.1)
        {
            result.verdict = match (
                limit,
                std::mem::replace(&mut result.verdict, Verdict::NotFound),
            ) {
                (Some(limit), _) => Verdict::CutShort(limit),
                (None, Verdict::Unproven(rejection)) if rejection.is_defeat => {
                    Verdict::Defeated(rejection)
                }
                (None, earlier) => earlier,
            };
        }
    }
}
