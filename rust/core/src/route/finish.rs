//! From the moves that a search has found to a route that the real game has played.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::drive::{End, Until};
use super::events::Link;
use super::explain;
use super::finder::{Finder, STALL_GROWTH};
use super::findings::{Proof, Step, Verdict};
use super::polish::Timing;
use super::search::{Limit, Query, Search, Subject};
use super::session::{History, Leg, World};
use super::stage::{Phase, Problem, Rejection, Stage};
use crate::moves::Move;
use crate::rollout::Level;
use crate::timeline::{Mark, Reach};

/// It looks for an easier route this many times, while one has a window of fewer seconds than this.
const EASING_TRIES: usize = 2;
const EASY_WINDOW: f32 = 0.3;
const LEAST_EASING_STEPS: u64 = 100_000;
/// The seconds for which an event's place has to stay safe, once the player has been cornered there.
const GRACE: f32 = 3.0;

/// A route's last leg, in the level as its events leave it.
struct Plan {
    world: World,
    leg: Leg,
}

/// The events of a route.
#[derive(Clone, PartialEq)]
struct Order {
    links: Vec<Link>,
    /// It keeps off its other triggers, and off each like the one that it is heading for, as on the
    /// plates of a lock.
    is_careful: bool,
    /// The marks that the player must come to with time to get away.
    unhurried: Vec<usize>,
}

enum Failure<R> {
    /// With the index of the event that there is no way to. Past the last is the goal.
    NoWay(usize),
    /// The same, since a guard is about to see the player wherever it goes.
    Cornered(usize),
    /// A way was found, and will not do.
    Refused(Verdict<R>),
}

impl<S: Stage> Finder<'_, S>
where
    S::Replay: Clone,
{
    /// All are polished first, since that may need the scripts of the present load.
    pub(super) async fn finish_all(
        &mut self,
        world: &mut World,
        routes: BTreeMap<usize, Vec<Move>>,
        effort: u64,
    ) -> Result<(), Problem> {
        let mut legs = Vec::new();
        for (goal, moves) in routes {
            let leg = match self.polished(world, moves, goal) {
                Ok(leg) => Ok(self.eased(world, leg, effort).await?),
                Err(verdict) => Err(verdict),
            };
            legs.push((goal, leg));
        }
        for (goal, leg) in legs {
            match leg {
                Ok(leg) => self.finish(world, &leg).await?,
                Err(verdict) => self.conclude(goal, verdict),
            }
        }
        Ok(())
    }

    /// Makes a route of as few of the changes in `chain` as will do.
    pub(super) async fn finish_by(
        &mut self,
        origin: &History,
        mut chain: Vec<Vec<Link>>,
        goal: usize,
    ) -> Result<(), Problem> {
        // This is expected to work, and so gets more steps than the tries to do with less.
        let stall = self.session.stall;
        self.session.stall = stall.saturating_mul(STALL_GROWTH);
        let mut order = Order {
            links: chain.concat(),
            is_careful: false,
            unhurried: Vec::new(),
        };
        let mut best = self.plan_in_some_order(origin, &mut order, goal).await?;
        self.session.stall = stall;
        // The last is always needed.
        for index in (0..chain.len().saturating_sub(1)).rev() {
            if chain[index + 1].iter().any(|it| it.needs_the_last) {
                continue;
            }
            let fewer = order.without(&chain[index]);
            if let Ok(plan) = self.plan_by(origin, &fewer, goal).await? {
                (best, order) = (Ok(plan), fewer);
                chain.remove(index);
            }
        }
        let verdict = match best {
            Ok(Plan { world, leg }) => {
                self.chains.insert(goal, chain);
                return self.finish(&world, &leg).await;
            }
            Err(Failure::Refused(verdict)) => verdict,
            Err(_) if self.session.has_stalled => return Ok(()),
            Err(_) => {
                let name = |it: &Link| self.session.stage.name(Subject::Mark(it.mark));
                let names = Vec::from_iter(chain.iter().flatten().map(name)).join(", then ");
                let reason = format!(
                    "the way opens by {names}, but no walk was found that does all that and gets through"
                );
                Verdict::Unproven(Rejection {
                    remedy: None,
                    ..Rejection::at(Vec3::ZERO, reason)
                })
            }
        };
        self.conclude(goal, verdict);
        Ok(())
    }

    /// A tour goes by no way back, so an event that cannot be reached after another goes before it.
    async fn plan_in_some_order(
        &mut self,
        origin: &History,
        order: &mut Order,
        goal: usize,
    ) -> Result<Result<Plan, Failure<S::Replay>>, Problem> {
        let (mut tried, count) = (Vec::new(), order.links.len());
        loop {
            tried.push(order.clone());
            let plan = self.plan_by(origin, order, goal).await?;
            match plan {
                Err(Failure::Cornered(index)) if order.slow_down_before(index) => {}
                Err(Failure::NoWay(index) | Failure::Cornered(index))
                    if (1..count).contains(&index) =>
                {
                    order.links.swap(index - 1, index)
                }
                Err(Failure::NoWay(_) | Failure::Cornered(_)) if count > 1 => {
                    order.is_careful = true
                }
                _ => return Ok(plan),
            }
            if tried.contains(order) || tried.len() > 2 * count + order.unhurried.len() {
                return Ok(plan);
            }
        }
    }

    /// The first route that a search finds is seldom the easiest. It takes about `effort` steps more.
    async fn eased(
        &mut self,
        world: &mut World,
        mut leg: Leg,
        effort: u64,
    ) -> Result<Leg, Problem> {
        let (least, start) = (world.level.rules.least_window, world.start.clone());
        for _ in 0..EASING_TRIES {
            let is_tight =
                |it: &Timing| it.landing.is_some() && it.window < world.level.ticks(EASY_WINDOW);
            let Some(tightest) = leg
                .tightest
                .filter(is_tight)
                .filter(|_| !self.session.request.seeks_skips)
            else {
                break;
            };
            world.level.rules.least_window = tightest.window + (tightest.window / 2).max(3);
            let query = Query {
                goals: vec![leg.mark],
                ..Query::default()
            };
            let spare = (self.session.request.step_limit - self.session.steps) / 4;
            let mut search = Search::new(&world.level, start.clone(), query);
            let most_steps = (effort + LEAST_EASING_STEPS).min(spare);
            self.session
                .search_within(world, &mut search, most_steps)
                .await?;
            let other = search
                .route_to(leg.mark)
                .and_then(|moves| self.session.polish(world, moves, leg.mark)?.ok());
            match other.filter(|it| it.tightest.is_none_or(|it| it.window > tightest.window)) {
                Some(easier) => leg = easier,
                None => break,
            }
        }
        world.level.rules.least_window = least;
        Ok(leg)
    }

    async fn plan_by(
        &mut self,
        origin: &History,
        Order {
            links,
            is_careful,
            unhurried,
        }: &Order,
        goal: usize,
    ) -> Result<Result<Plan, Failure<S::Replay>>, Problem> {
        let mut world = self.session.open(origin.clone()).await?;
        for (index, link) in links.iter().enumerate() {
            // The player may have picked it up on the way to another.
            if world.level.first_mark(link.mark).is_none() {
                let (mark, tick, place) =
                    (link.mark, world.level.start, world.start.mover.position);
                world.history.events.push(Step { mark, tick, place });
                continue;
            }
            if *is_careful {
                let last = index.checked_sub(1).map(|it| links[it].mark);
                let others = triggers_like(&world.level, link.mark, last, links);
                world.level.rules.avoided.extend(others);
            }
            if unhurried.contains(&link.mark) {
                world.level.rules.grace = world.level.ticks(GRACE);
            }
            let mut leg = match self.plan(&mut world, index, link.mark).await? {
                Ok(leg) => leg,
                Err(failure) => return Ok(Err(failure)),
            };
            if let Some(Move::Visit(visit)) = leg.moves.last_mut() {
                *visit = visit.clone().outlasting(&world.level, link.ticks);
            }
            let pause = links.get(index + 1).map_or(0, |it| it.pause);
            world = match self.go_by(&world, &leg, pause).await? {
                Ok(next) => next,
                Err(rejection) => return Ok(Err(Failure::Refused(Verdict::Unproven(rejection)))),
            };
        }
        let leg = self.plan(&mut world, links.len(), goal).await?;
        Ok(leg.map(|leg| Plan { world, leg }))
    }

    /// `index` is that of the leg.
    async fn plan(
        &mut self,
        world: &mut World,
        index: usize,
        mark: usize,
    ) -> Result<Result<Leg, Failure<S::Replay>>, Problem> {
        let (start, goes_on) = (
            world.start.clone(),
            !self.session.request.goal_marks().contains(&mark),
        );
        let query = Query {
            goals: vec![mark],
            must_survive: goes_on,
            ..Query::default()
        };
        let survey = self.session.search(world, &start, &query).await?;
        Ok(match survey.route_to(mark) {
            Some(moves) => self.polished(world, moves, mark).map_err(Failure::Refused),
            None if survey.is_cornered() => Err(Failure::Cornered(index)),
            None => Err(Failure::NoWay(index)),
        })
    }

    /// Takes the real player to a via or an event, and returns the level as that leaves it after
    /// `pause` ticks more.
    async fn go_by(
        &mut self,
        world: &World,
        leg: &Leg,
        pause: u32,
    ) -> Result<Result<World, Rejection>, Problem> {
        self.session.tell(Phase::Trying(leg.mark));
        let mut drive = self.session.begin_drive(world).await?;
        let end = match self.session.drive(&mut drive, leg, Until::End).await? {
            End::Finished => self.session.stand(&mut drive, pause).await?,
            end => end,
        };
        let (Some(step), false) = (drive.arrival, matches!(end, End::Over(_))) else {
            return Ok(Err(self.session.blame(&drive, end)));
        };
        let mut history = drive.history;
        history
            .events
            .extend((leg.mark >= self.session.request.vias).then_some(step));
        history.tightest = tightest(world, leg);
        let next = self.session.take_over(drive.timeline, history).await?;
        Ok(next.map_err(|why| {
            Rejection::at(
                step.place,
                format!("{why} at {}", explain::place(step.place)),
            )
        }))
    }

    /// For the last leg to a via or a goal.
    async fn finish(&mut self, world: &World, leg: &Leg) -> Result<(), Problem> {
        let verdict = match leg.mark < self.session.request.vias {
            false => self.prove(world, leg).await?,
            true => match self.go_by(world, leg, 0).await? {
                Err(rejection) => Verdict::Unproven(rejection),
                Ok(next) => {
                    (self.passed, self.open) = (Some(next), BTreeSet::new());
                    return Ok(());
                }
            },
        };
        self.conclude(leg.mark, verdict);
        Ok(())
    }

    fn polished(
        &mut self,
        world: &World,
        moves: Vec<Move>,
        mark: usize,
    ) -> Result<Leg, Verdict<S::Replay>> {
        let leg = self
            .session
            .polish(world, moves, mark)
            .ok_or(Verdict::CutShort(Limit::Steps))?;
        let leg = leg.map_err(|feet| {
            let place = world.level.upright.outward(feet);
            Verdict::Unproven(Rejection::at(
                place,
                format!("it did not hold at {}", explain::place(place)),
            ))
        })?;
        match leg
            .tightest
            .filter(|it| it.window < world.level.rules.least_window)
        {
            Some(timing) => Err(Verdict::TooTight(Timing {
                feet: world.level.upright.outward(timing.feet),
                ..timing
            })),
            None => Ok(leg),
        }
    }

    /// Has the real mover make the last leg, and the judge play all of the route.
    async fn prove(&mut self, world: &World, leg: &Leg) -> Result<Verdict<S::Replay>, Problem> {
        self.session.tell(Phase::Playing);
        let mut drive = self.session.begin_drive(world).await?;
        let end = self.session.drive(&mut drive, leg, Until::Goal).await?;
        let rejection = match end {
            End::Stopped => self.session.reject_if_unsteady(&drive, false),
            end => Some(self.session.blame(&drive, end)),
        };
        if let Some(rejection) = rejection {
            return Ok(Verdict::Unproven(rejection));
        }
        Ok(
            match self.session.prove(&drive.history.track, leg.mark).await? {
                Ok(replay) => Verdict::Found(Proof {
                    replay,
                    track: drive.history.track,
                    events: drive.history.events,
                    tightest: tightest(world, leg),
                }),
                Err(rejection) => Verdict::Unproven(self.session.blame_areas(&drive, rejection)),
            },
        )
    }
}

impl Order {
    /// False if there is no event before the one at `index`, or if that is unhurried already.
    fn slow_down_before(&mut self, index: usize) -> bool {
        let last = self.links[..index].last().map(|it| it.mark);
        let hurried = last.filter(|it| !self.unhurried.contains(it));
        self.unhurried.extend(hurried);
        hurried.is_some()
    }

    fn without(&self, dropped: &[Link]) -> Self {
        let mut fewer = self.clone();
        for link in dropped {
            let index = fewer.links.iter().position(|it| it == link);
            index.into_iter().for_each(|it| _ = fewer.links.remove(it));
        }
        fewer
    }
}

/// The areas of `links` and those whose script is that of `mark`, but for its own and that of `last`.
fn triggers_like(level: &Level, mark: usize, last: Option<usize>, links: &[Link]) -> Vec<usize> {
    let area = |mark| match level.first_mark(mark)? {
        &Mark {
            reach: Reach::Area(body),
            family,
            ..
        } => Some((body, family)),
        _ => None,
    };
    let (own, last) = (area(mark), last.and_then(area));
    let alike = (0..level.timeline.marks.len()).filter_map(area);
    let alike = alike.filter(|it| own.is_some_and(|own| own.1 == it.1));
    let others = alike.chain(links.iter().filter_map(|it| area(it.mark)));
    let others = others.filter(|&it| ![own, last].contains(&Some(it)));
    others.map(|it| it.0).collect()
}

/// Of a route that goes on from `world` by `leg`. Its place is global.
fn tightest(world: &World, leg: &Leg) -> Option<Timing> {
    let own = leg.tightest.map(|it| Timing {
        feet: world.level.upright.outward(it.feet),
        ..it
    });
    [world.history.tightest, own]
        .into_iter()
        .flatten()
        .min_by_key(|it| it.window)
}
