//! Searching each state of the level that events lead to, the latest first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use glam::Vec3;

use super::events::{Change, Link};
use super::explain;
use super::finder::{Finder, STALL_GROWTH};
use super::findings::{Reason, Verdict};
use super::resorts::{Resorts, is_a_takedown};
use super::search::{self, Query, Search, Subject};
use super::session::{History, World};
use super::stage::{Problem, Stage};
use super::states::{Known, State};
use super::stops::{Stop, home};
use super::tour::Call;
use crate::moves::CELL;
use crate::rollout::{Runner, Support, compass};
use crate::stealth::bridge::Exposure;

/// The states of a level that one round follows.
const MOST_STATES: usize = 128;
/// Two states of a level reach the same places if they reach the same blocks of this many metres.
const BLOCK: f32 = 2.0;
const NO_FLOOR: &str = "the player never comes to stand anywhere. Put a floor under its start, on \
    a layer in its collision mask and clear of lethal zones";

/// A state of the level that has been searched, and whose events are being tried.
struct Branch {
    world: World,
    survey: Search,
    state: State,
    /// The events that led here, a few for each change.
    chain: Vec<Vec<Link>>,
    /// With those that only an earlier state could reach, which a route would take beforehand.
    stops: Vec<Rc<Stop>>,
    untried: Vec<Rc<Stop>>,
    resorts: Resorts,
    /// The marks that the state before it did not reach, or not with the game still to win.
    opened: BTreeSet<usize>,
    /// Those that open doors which now stand open, and are not worth shutting.
    doors: Vec<Rc<Stop>>,
    home: Runner,
    /// The changes to nothing but guards and lamps.
    put_off: Vec<Change>,
    /// For each change that it has found, the events that make it.
    exits: Vec<Vec<usize>>,
    /// The state after it has all of its ground, and is being searched.
    is_outdone: bool,
    /// That state differs only by an open door, and so stands for this one.
    is_replaced: bool,
    /// Its search has stalled, and is worth more steps if its events lead nowhere. It has whether any
    /// had stalled before.
    second_chance: Option<bool>,
}

/// What a round has come across so far.
struct Exploration {
    origin: History,
    seeks_traps: bool,
    known: Vec<Known>,
    causes: HashSet<usize>,
    was_watched: bool,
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
                self.finish_by(&world.history, chain, goal).await?;
            }
        }
        if self.open.is_empty() && !seeks_traps {
            return Ok(false);
        }
        self.session.revive(&mut world).await?;
        self.floor.clear();
        let mut found = Exploration {
            origin: world.history.clone(),
            seeks_traps,
            known: Vec::new(),
            causes: HashSet::new(),
            was_watched: false,
        };
        let state = State::first(&world.level);
        let mut branches = vec![
            self.branch(&mut found, world, state, Vec::new(), None)
                .await?,
        ];
        while let Some(mut branch) = branches.pop()
            && (seeks_traps || !self.open.is_empty())
            && !self.session.is_out_of_steps()
        {
            match self.next_change(&mut branch).await? {
                Some(change) => {
                    let child = self.follow(&mut found, &mut branch, change).await?;
                    let branch = (!branch.is_replaced).then_some(branch);
                    branches.extend(branch.into_iter().chain(child));
                }
                None if seeks_traps => self.note_traps(branch).await?,
                None if branch.second_chance.is_some() => {
                    branches.push(self.deepen(&mut found, branch).await?)
                }
                None => branch.relieve(&mut branches),
            }
        }
        Ok(found.was_watched)
    }

    /// One to nothing but guards counts only if one of them is in the way. Lamps and lures come last.
    async fn next_change(&mut self, branch: &mut Branch) -> Result<Option<Change>, Problem> {
        let Branch {
            world,
            survey,
            home,
            untried,
            put_off,
            ..
        } = branch;
        loop {
            while let Some(change) = (self.session.try_events(world, survey, home, untried)).await?
            {
                let mut marks = change.calls.iter().filter_map(|it| it.stop.mark());
                let is_of_use =
                    (change.subjects.iter()).any(|it| survey.obstacles.contains_key(it));
                if !change.is_about_guards()
                    || is_of_use && marks.any(|it| is_a_takedown(&world.level, it))
                {
                    return Ok(Some(change));
                }
                put_off.extend(is_of_use.then_some(change));
            }
            let Some(stop) = (branch.resorts).next(&world.level, survey, &self.session.losses)
            else {
                break;
            };
            untried.insert(0, stop);
        }
        (self.session)
            .try_deaths((world, home), survey, untried, &self.floor)
            .await?;
        untried.clear();
        put_off.sort_by_key(|it| Reverse(it.subjects.len()));
        Ok(put_off.pop())
    }

    async fn deepen(
        &mut self,
        found: &mut Exploration,
        mut old: Branch,
    ) -> Result<Branch, Problem> {
        let stall = self.session.stall;
        self.session.stall = stall.saturating_mul(STALL_GROWTH);
        self.session.has_stalled = old.second_chance == Some(true);
        self.session.revive(&mut old.world).await?;
        let branch = self
            .branch(
                found,
                old.world,
                old.state,
                old.chain,
                Some((&old.stops, &old.home)),
            )
            .await;
        self.session.stall = stall;
        let mut branch = Branch {
            second_chance: None,
            opened: old.opened,
            doors: old.doors,
            ..branch?
        };
        branch.drop_needless_stops();
        Ok(branch)
    }

    /// `None` if `change` leads to no new state.
    async fn follow(
        &mut self,
        found: &mut Exploration,
        parent: &mut Branch,
        mut change: Change,
    ) -> Result<Option<Branch>, Problem> {
        let links = change.links(&parent.opened);
        let Some((cause, last)) = links.last().map(|it| it.mark).zip(change.calls.last()) else {
            return Ok(None);
        };
        let stop = last.stop.clone();
        parent.exits.push(links.iter().map(|it| it.mark).collect());
        if found.causes.insert(cause) && found.seeks_traps {
            self.doubt_if_spoilable(parent, &change.calls, &stop)
                .await?;
        }
        let state = parent.state.after(&change, cause);
        if change.is_idle || found.known.iter().any(|it| it.covers(&state)) {
            return Ok(None);
        } else if found.known.len() >= MOST_STATES {
            let (level, subject) = (&parent.world.level, Subject::Mark(cause));
            self.session.doubt_at(level, subject, Reason::TooManyOrders);
            parent.untried.clear();
            return Ok(None);
        }
        self.session.revive(&mut change.world).await?;
        parent.second_chance = parent.second_chance.filter(|_| change.is_about_guards());
        let chain = [parent.chain.clone(), vec![links]].concat();
        let mut child = self
            .branch(
                found,
                change.world,
                state,
                chain,
                Some((&parent.stops, &parent.home)),
            )
            .await?;
        let level = &child.world.level;
        let is_timed = child.state.is_timed(level);
        if is_timed && (level.has_moving_terrain() || child.survey.is_watched()) {
            self.session
                .doubt_at(level, Subject::Mark(cause), Reason::DependsOnTiming);
        }
        child.doors = parent.doors.clone();
        let reached = child.survey.ways.keys().copied();
        let is_new = |it: &usize| {
            !parent.survey.ways.contains_key(it) || self.session.losses.contains_key(it)
        };
        child.opened = reached.filter(is_new).collect();
        if !child.has_lost_ground_of(parent) && !is_timed {
            let (calls, subjects) = (&change.calls, &change.subjects);
            let may_be_a_door =
                parent.is_unwatched() && child.is_unwatched() && !change.has_moved_player;
            let place = (&mut parent.world, &parent.home);
            if may_be_a_door
                && self
                    .session
                    .is_a_door(place, calls, subjects, &child.survey)
                    .await?
            {
                child.doors.push(stop);
                parent.is_replaced = calls.len() == 1;
            }
            // What is far-fetched here is tried there.
            let is_due = |it: &Rc<Stop>| {
                it.is_plain(&parent.world.level)
                    || it.mark().is_some_and(|it| found.causes.contains(&it))
            };
            parent.untried.retain(is_due);
            parent.is_outdone = true;
        }
        child.drop_needless_stops();
        Ok(Some(child))
    }

    /// `calls` change the level, and `stop` is the last of them.
    async fn doubt_if_spoilable(
        &mut self,
        branch: &mut Branch,
        calls: &[Call],
        stop: &Stop,
    ) -> Result<(), Problem> {
        let (world, session) = (&mut branch.world, &mut self.session);
        if session.request.has_scripts
            && session
                .can_be_spoilt(world, &branch.home, calls, &branch.untried)
                .await?
        {
            session.doubt_stop(stop, &[], Reason::CanBeSpoilt);
        }
        Ok(())
    }

    /// Searches `world`, and finishes a route to each goal that is found there. `earlier` are the stops
    /// and the home of the state before it.
    async fn branch(
        &mut self,
        found: &mut Exploration,
        mut world: World,
        state: State,
        chain: Vec<Vec<Link>>,
        earlier: Option<(&[Rc<Stop>], &Runner)>,
    ) -> Result<Branch, Problem> {
        let (steps, had_stalled) = (self.session.steps, self.session.has_stalled);
        let (earlier_stops, refuge) = earlier.unzip();
        let refuge = refuge.filter(|_| !chain.is_empty() && !found.seeks_traps);
        let mut survey = self.survey(&mut world, refuge, found.seeks_traps).await?;
        let effort = self.session.steps - steps;
        found.was_watched |= survey.is_watched();
        let routes = (self.open.iter()).filter_map(|&goal| Some((goal, survey.route_to(goal)?)));
        let routes: BTreeMap<_, _> = routes.collect();

        // Nothing is concluded from a search that has stalled, so it need not be thorough.
        let is_thorough = !survey.is_satisfied() && survey.is_exhausted();
        let is_claim = found.seeks_traps || self.session.request.seeks_skips;
        let mut stops = match is_thorough && is_claim {
            true => self.session.stretch(&mut world, &mut survey).await?,
            false => self.session.stops_at_events(&world, &survey),
        };
        let own: HashSet<_> = stops.iter().map(|it| it.mark()).collect();
        let carried = earlier_stops
            .into_iter()
            .flatten()
            .filter(|it| !own.contains(&it.mark()));
        stops.splice(0..0, carried.cloned());
        let mut untried = stops.clone();
        untried.retain(|it| is_thorough || it.is_plain(&world.level));
        if is_thorough && is_claim {
            untried.extend(self.session.stops_for_a_claim(&world, &survey, &stops));
        }
        let causes = Vec::from_iter(chain.iter().filter_map(|it| Some(it.last()?.mark)));
        // A claim tries all in any case.
        let resorts = match is_claim {
            true => Resorts::default(),
            false => Resorts::among(&mut untried, &world.level, &causes),
        };
        found.known.push(Known::of(&state, &world.level, &survey));

        if chain.is_empty() {
            self.finish_all(&mut world, routes, effort).await?;
        } else {
            for goal in routes.into_keys() {
                self.finish_by(&found.origin, chain.clone(), goal).await?;
            }
        }
        Ok(Branch {
            second_chance: (!survey.is_exhausted() && survey.limit.is_none())
                .then_some(had_stalled),
            home: home(&world.level, &survey, &stops),
            world,
            survey,
            state,
            chain,
            stops,
            untried,
            resorts,
            opened: BTreeSet::new(),
            doors: Vec::new(),
            put_off: Vec::new(),
            exits: Vec::new(),
            is_outdone: false,
            is_replaced: false,
        })
    }

    /// Heads for the open goals, and notes each event, doubt and piece of floor on the way.
    /// A tour may have left the player cornered, where a route would not. It then goes on from `refuge`.
    async fn survey(
        &mut self,
        world: &mut World,
        refuge: Option<&Runner>,
        seeks_traps: bool,
    ) -> Result<Search, Problem> {
        let request = self.session.request;
        let (goals, until) = match seeks_traps {
            true => (request.goal_marks().collect(), search::Until::Exhausted),
            false => (self.open.iter().copied().collect(), search::Until::AllGoals),
        };
        let query = Query {
            goals,
            others: self
                .session
                .events_of(world)
                .iter()
                .map(|it| it[0])
                .collect(),
            until,
            must_survive: self.open.first().is_some_and(|&it| it < request.vias),
            ..Query::default()
        };
        let (start, stall) = (world.start.clone(), self.session.stall);
        // With no event to try, giving up early would only mean starting again.
        if query.others.is_empty() {
            self.session.stall = u64::MAX;
        }
        let mut survey = self.session.search(world, &start, &query).await?;
        if let Some(refuge) = refuge.filter(|_| !survey.is_satisfied() && survey.is_cornered()) {
            let (level, mut mover) = (&world.level, refuge.mover.clone());
            mover.abilities = start.mover.abilities;
            survey.add_start(
                level,
                Runner::new(level, mover, Exposure::default(), level.start),
            );
            self.session.search_on(world, &mut survey).await?;
        }
        self.session.stall = stall;
        if survey.graph.len() == 1
            && survey.limit.is_none()
            && world.history.track.is_empty()
            && self.session.lessons.banned.is_empty()
            && !survey.is_watched()
        {
            return Err(NO_FLOOR.into());
        }
        self.session.note_doubts(&world.level, &survey);
        let readings = survey.graph.nodes().map(|it| &it.1.runner.reading);
        let grounds = readings.filter(|it| it.spot.carrier.is_none());
        self.floor
            .extend(grounds.map(|it| world.level.upright.outward(it.feet)));
        for &goal in &self.open {
            let (closest, hindrance) = explain::closest(&world.level, &survey, goal);
            let result = self.results.get_mut(&goal);
            if let Some(result) = result.filter(|it| it.about != goal || closest.1 < it.closest.1) {
                (result.about, result.closest, result.hindrance) = (goal, closest, hindrance);
            }
        }
        Ok(survey)
    }

    /// Once all of a branch's events have been tried.
    async fn note_traps(&mut self, mut branch: Branch) -> Result<(), Problem> {
        let mut verdicts = self.results.values().map(|it| &it.verdict);
        if verdicts.any(|it| matches!(it, Verdict::Found(_))) && branch.survey.limit.is_none() {
            let Branch {
                world,
                survey,
                exits,
                ..
            } = &mut branch;
            exits.extend(self.session.request.goal_marks().map(|it| vec![it]));
            for trap in self.session.traps(world, survey, exits).await? {
                let is_new = self.traps.iter().all(|it| it.distance(trap) > BLOCK);
                self.traps.extend(is_new.then_some(trap));
            }
        }
        Ok(())
    }
}

impl Branch {
    /// Whether all of it has been searched, with no guard in the way. Elsewhere a shut door may hide
    /// the player.
    fn is_unwatched(&self) -> bool {
        self.survey.is_exhausted() && !self.survey.is_watched()
    }

    /// Those that have gone, and those that would shut a door.
    fn drop_needless_stops(&mut self) {
        let level = &self.world.level;
        self.untried.retain(|it| {
            (it.mark()).is_none_or(|it| level.first_mark(it).is_some())
                && !self.doors.iter().any(|door| it.includes(door, level))
        });
    }

    /// Whether the player could get somewhere in `parent` that it cannot here.
    fn has_lost_ground_of(&self, parent: &Self) -> bool {
        const LEAST_NODES: usize = 4;
        fn places(branch: &Branch) -> impl Iterator<Item = Vec3> {
            let readings = branch.survey.graph.nodes().map(|it| &it.1.runner.reading);
            readings
                .filter(|it| it.is_on(Support::Ground))
                .map(|it| it.feet)
        }
        let block = |feet: Vec3| ((feet + Vec3::Y / 2.0) / BLOCK).floor().as_ivec3();
        let own: HashSet<_> = places(self).map(block).collect();
        // Two searches stop at other points of the same floor, which may be in other blocks.
        let is_near = |place: Vec3| {
            let mut sides = [Vec3::ZERO].into_iter().chain(compass());
            sides.any(|way| own.contains(&block(place + way * CELL)))
        };
        places(parent).filter(|&it| !is_near(it)).count() >= LEAST_NODES
    }

    /// For one that has nothing left to try. The events that led to it only opened ways from some
    /// `earlier` states, which so need not try them in any other order.
    fn relieve(&self, earlier: &mut [Self]) {
        let causes: HashSet<_> = self
            .chain
            .iter()
            .filter_map(|it| Some(it.last()?.mark))
            .collect();
        let outdone = earlier
            .iter_mut()
            .rev()
            .map_while(|it| std::mem::take(&mut it.is_outdone).then_some(&mut it.untried));
        for untried in outdone {
            untried.retain(|it| it.mark().is_none_or(|it| !causes.contains(&it)));
        }
    }
}
