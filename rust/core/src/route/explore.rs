//! Searching each state of the level that events lead to.

use std::collections::{BTreeSet, HashSet};

use glam::{IVec3, Vec3};

use super::explain;
use super::finder::Finder;
use super::findings::{Reason, Verdict};
use super::search::{self, Query, Search, Subject};
use super::session::{History, World};
use super::stage::{Problem, Stage};

/// The states of a level that one round follows, and how often one event may be needed on the way.
const MOST_WORLDS: usize = 32;
const MOST_USES: usize = 2;
/// Two states of a level reach the same places if they reach the same blocks of this many metres.
const BLOCK: f32 = 2.0;
/// A guard who stays within this many metres is at a post, however he shifts or turns there.
const POST: f32 = 1.5;
const NO_FLOOR: &str = "the player never comes to stand anywhere. Put a floor under its start, on \
    a layer in its collision mask and clear of lethal zones";

/// A state of the level that has been searched, and whose events are being tried.
struct Branch {
    world: World,
    survey: Search,
    /// The events that led here, each with whether it changed the level.
    chain: Vec<(usize, bool)>,
    untried: BTreeSet<usize>,
    /// Those of its events that have changed the level.
    exits: Vec<usize>,
}

impl<S: Stage> Finder<'_, S>
where
    S::Replay: Clone,
{
    /// Searches `world` and the states that its events lead to. It tells whether a guard was in the way.
    pub(super) async fn explore(
        &mut self,
        mut world: World,
        seeks_traps: bool,
    ) -> Result<bool, Problem> {
        for goal in self.open.clone() {
            if let Some(chain) = self.chains.remove(&goal) {
                self.finish_by(&world.history, &chain, goal).await?;
            }
        }
        if self.open.is_empty() && !seeks_traps {
            return Ok(false);
        }
        self.session.revive(&mut world).await?;
        let (origin, mut count) = (world.history.clone(), 1);
        let mut branches = vec![self.branch(world, Vec::new(), &origin, seeks_traps).await?];
        let mut was_watched = false;
        while let Some(mut branch) = branches.pop() {
            was_watched |= branch
                .survey
                .obstacles
                .keys()
                .any(|it| matches!(it, Subject::Guard(_)));
            if self.open.is_empty() && !seeks_traps || self.session.is_out_of_steps() {
                break;
            }
            let change = self
                .session
                .try_events(&mut branch.world, &branch.survey, &mut branch.untried)
                .await?;
            let Some((cause, change)) = change.and_then(|it| Some((*it.touched.last()?, it)))
            else {
                if seeks_traps {
                    self.note_traps(branch).await?;
                }
                continue;
            };
            if branch.exits.contains(&cause) {
                branches.push(branch);
                continue;
            }
            let mut chain = branch.chain.clone();
            chain.extend(change.touched.iter().map(|&it| (it, false)));
            chain.last_mut().into_iter().for_each(|it| it.1 = true);
            branch.exits.push(cause);
            count += 1;
            if count > MOST_WORLDS {
                let place = explain::place_of(&branch.world.level, Subject::Mark(cause));
                self.session
                    .doubt(Subject::Mark(cause), place, Reason::TooManyOrders);
                break;
            }
            let child = self
                .branch(change.world, chain, &origin, seeks_traps)
                .await?;
            // An event that has only opened ways leaves no reason to go without it.
            if seeks_traps || !branch.untried.is_empty() && child.has_lost_ground_of(&branch) {
                branches.push(branch);
            }
            branches.push(child);
        }
        Ok(was_watched)
    }

    /// Searches `world`, and finishes a route to each goal that is found there.
    async fn branch(
        &mut self,
        mut world: World,
        chain: Vec<(usize, bool)>,
        origin: &History,
        seeks_traps: bool,
    ) -> Result<Branch, Problem> {
        let is_spent = |mark: &usize| {
            chain.last() == Some(&(*mark, true))
                || chain.iter().filter(|it| **it == (*mark, true)).count() >= MOST_USES
        };
        let events: Vec<_> = self
            .session
            .events_of(&world)
            .into_iter()
            .filter(|it| !is_spent(it))
            .collect();
        let (goals, until) = match seeks_traps {
            true => (
                self.session.request.goal_marks().collect(),
                search::Until::Exhausted,
            ),
            false => (self.open.iter().copied().collect(), search::Until::AllGoals),
        };
        let query = Query {
            goals,
            others: events.clone(),
            until,
            must_survive: self
                .open
                .first()
                .is_some_and(|&it| it < self.session.request.vias),
            ..Query::default()
        };
        let (start, steps) = (world.start.clone(), self.session.steps);
        let survey = self.session.search(&mut world, &start, &query).await?;
        if survey.graph.len() == 1
            && survey.limit.is_none()
            && world.history.track.is_empty()
            && self.session.lessons.banned.is_empty()
            && survey
                .obstacles
                .keys()
                .all(|it| !matches!(it, Subject::Guard(_)))
        {
            return Err(NO_FLOOR.into());
        }
        self.note_doubts(&world, &survey);
        if chain.is_empty() {
            self.floor.clear();
        }
        let grounds = survey
            .graph
            .nodes()
            .map(|it| &it.1.runner.reading)
            .filter(|it| it.spot.carrier.is_none());
        self.floor
            .extend(grounds.map(|it| world.level.upright.outward(it.feet)));
        let goals: Vec<_> = self.open.iter().copied().collect();
        goals
            .iter()
            .for_each(|&goal| self.note_survey(&world, &survey, goal, goal));
        let routes = goals
            .into_iter()
            .filter_map(|goal| Some((goal, survey.route_to(goal)?)));
        let routes: Vec<_> = routes.collect();
        if chain.is_empty() {
            self.finish_all(&mut world, routes, self.session.steps - steps)
                .await?;
        } else {
            for (goal, _) in routes {
                self.finish_by(origin, &chain, goal).await?;
            }
        }
        let untried = events
            .into_iter()
            .filter(|it| survey.ways.contains_key(it))
            .collect();
        Ok(Branch {
            world,
            survey,
            chain,
            untried,
            exits: Vec::new(),
        })
    }

    /// Keeps the closest that any search has come to the mark that a goal's result is `about`.
    fn note_survey(&mut self, world: &World, survey: &Search, goal: usize, about: usize) {
        let (closest, hindrance) = explain::closest(&world.level, survey, about);
        if let Some(result) = self
            .results
            .get_mut(&goal)
            .filter(|it| it.about != about || closest.1 < it.closest.1)
        {
            (result.about, result.closest, result.hindrance) = (about, closest, hindrance);
        }
    }

    fn note_doubts(&mut self, world: &World, survey: &Search) {
        let (level, geometry) = (&world.level, world.level.geometry());
        let reason = |subject| {
            let Subject::Body(body) = subject else {
                return None;
            };
            let first = geometry.first_state(body)?;
            let (solid, round) = (
                first.solid()?,
                geometry.swept(body).size() - first.bounds().size(),
            );
            let can_be_lured =
                solid.is_actor && round.length() < POST && !self.session.request.unseen;
            (solid.is_loose && level.player.pushes)
                .then_some(Reason::CanBePushed)
                .or(can_be_lured.then_some(Reason::CanBeLured))
        };
        let met: Vec<_> = survey
            .obstacles
            .keys()
            .filter_map(|&it| Some((it, reason(it)?)))
            .collect();
        for (subject, reason) in met.into_iter().chain(
            survey
                .unsettled
                .iter()
                .map(|&it| (it, Reason::NeverRepeats)),
        ) {
            self.session
                .doubt(subject, explain::place_of(level, subject), reason);
        }
    }

    /// Once all of a branch's events have been tried.
    async fn note_traps(&mut self, mut branch: Branch) -> Result<(), Problem> {
        let is_any_found = self
            .results
            .values()
            .any(|it| matches!(it.verdict, Verdict::Found(_)));
        if is_any_found && branch.survey.limit.is_none() {
            let exits: Vec<_> = self
                .session
                .request
                .goal_marks()
                .chain(branch.exits)
                .collect();
            for trap in self
                .session
                .traps(&mut branch.world, &branch.survey, &exits)
                .await?
            {
                let is_new = self.traps.iter().all(|it| it.distance(trap) > BLOCK);
                self.traps.extend(is_new.then_some(trap));
            }
        }
        Ok(())
    }
}

impl Branch {
    /// Whether the player could get somewhere in `parent` that it cannot here.
    fn has_lost_ground_of(&self, parent: &Self) -> bool {
        const LEAST_NODES: usize = 4;
        let block = |feet: Vec3| (feet / BLOCK).floor().as_ivec3();
        let own: HashSet<IVec3> = self
            .survey
            .graph
            .nodes()
            .map(|it| block(it.1.runner.feet()))
            .collect();
        let lost = parent
            .survey
            .graph
            .nodes()
            .filter(|it| !own.contains(&block(it.1.runner.feet())));
        let is_gone = |mark: &usize| {
            !self.survey.ways.contains_key(mark) && self.chain.iter().all(|it| it.0 != *mark)
        };
        lost.count() >= LEAST_NODES || parent.untried.iter().any(is_gone)
    }
}
