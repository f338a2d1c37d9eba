//! Straightening a route, by a race along it.
//!
//! Every few steps of the route is a stop. From each, racers make the route's next move and walk
//! straight at later stops, and the best to arrive goes on. One stays at each stop, and sets out
//! again if all before it fail: so the route waits only where it has to. The route itself runs too,
//! unchanged, so in a level that repeats itself the race has a winner.

use glam::Vec3;

use crate::route::course::{Course, Runner, Setback};
use crate::route::level::{Errand, Level, Phase, Problem};
use crate::route::moves::{Aim, Leap, Move, Passage, Run, Trail, is_as_good};
use crate::route::profile::Gait;
use crate::route::reading::Support;
use crate::route::space::Spot;

/// Metres between two stops, and between two ends of a shortcut at most.
const STOP_SPACING: f32 = 1.5;
const LONGEST_SHORTCUT: f32 = 30.0;
/// A racer has come to a passage's end within this many metres.
const NEAR: f32 = 0.6;
/// What a change of direction and a press are worth in seconds, and a press that is better timed.
const TURN_COST: f32 = 0.2;
const PRESS_COST: f32 = 1.0;
const EASE_BONUS: f32 = 0.4;
/// Seconds between two starts from one stop, and for which others may still beat the first to finish.
const RESTART_TIME: f32 = 0.15;
const GRACE_TIME: f32 = 0.75;
/// Seconds past the route's own end for which racers may still mend a route that has broken.
const OVERTIME: f32 = 5.0;
/// Racers wait at this many of the latest stops, and at this many where the route itself waited.
const WAITERS: usize = 4;

/// A state at the end of some passages.
#[derive(Clone)]
struct Standing<S> {
    runner: Runner<S>,
    trail: Trail,
    /// In seconds, beyond the time that it took.
    cost: f32,
    was_at_goal: bool,
}

struct Racer<S> {
    run: Run<S>,
    start: Standing<S>,
    /// The stop that it last left, and the number of passages that it is to have behind it.
    from: usize,
    to: usize,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Original,
    Challenger,
    Waiter,
}

struct Race<'a, L: Level> {
    course: &'a mut Course<L>,
    route: &'a [Passage],
    easier: &'a [(usize, Leap)],
    goal: usize,
    /// By the number of passages before it: whether it is a stop, how far along it is, and the least
    /// time and cost with which a racer has left it.
    is_stop: Vec<bool>,
    distances: Vec<f32>,
    records: Vec<f32>,
    racers: Vec<Racer<L::Saved>>,
    last_start: u32,
    /// With its tick, and its time and cost.
    winner: Option<(Trail, u32, f32)>,
    /// Where the original ended.
    break_point: Vec3,
}

/// `easier` are other leaps to prefer, by passage.
pub(in crate::route) async fn straighten<L: Level>(
    course: &mut Course<L>,
    route: &[Passage],
    easier: &[(usize, Leap)],
    goal: usize,
) -> Result<Result<Vec<Passage>, Setback>, Problem> {
    let start = Standing {
        runner: course.start(),
        trail: Trail::default(),
        cost: 0.0,
        was_at_goal: false,
    };
    let (is_stop, distances) = stops(&course.level, route, start.runner.reading().spot);
    let mut race = Race {
        course,
        route,
        easier,
        goal,
        is_stop,
        distances,
        records: vec![f32::INFINITY; route.len() + 1],
        racers: Vec::new(),
        last_start: 0,
        winner: None,
        break_point: start.runner.reading().feet,
    };
    race.launch(route[0].plan.clone(), &start, 0, 1, Role::Original);
    while !race.is_over() && race.course.limit_reached().is_none() {
        race.course.next_tick(Phase::Straightening).await?;
        race.advance();
    }
    let winner = race.winner.map(|(trail, ..)| trail.passages());
    Ok(winner.ok_or(race.course.setback(race.break_point)))
}

fn stops(level: &impl Level, route: &[Passage], start: Spot) -> (Vec<bool>, Vec<f32>) {
    let (mut is_stop, mut distances, mut last_stop) = (vec![false], vec![0.0], f32::NEG_INFINITY);
    let (mut from, mut distance) = (level.locate(start), 0.0);
    let is_walk = |it: &Passage| matches!(it.plan, Move::Push { .. });
    for (index, passage) in route.iter().enumerate() {
        let to = level.locate(passage.end);
        // The way to a platform depends on where that is, so it counts as short.
        distance += std::mem::replace(&mut from, to)
            .distance(to)
            .min(passage.ticks.len() as f32);
        let is_special = !is_walk(passage) || !route.get(index + 1).is_some_and(is_walk);
        let stops =
            passage.support.is_some() && (is_special || distance - last_stop >= STOP_SPACING);
        last_stop = if stops { distance } else { last_stop };
        is_stop.push(stops);
        distances.push(distance);
    }
    (is_stop, distances)
}

impl<L: Level> Race<'_, L> {
    fn is_over(&self) -> bool {
        match self.winner {
            Some((_, tick, _)) => self.course.tick() >= tick + self.course.ticks(GRACE_TIME),
            None => {
                let end = self.route.last().map_or(0, |it| it.ticks.end);
                self.racers.iter().all(|it| it.role == Role::Waiter)
                    || self.course.tick() > end + self.course.ticks(OVERTIME)
            }
        }
    }

    fn advance(&mut self) {
        let mut arrivals = Vec::new();
        for mut racer in std::mem::take(&mut self.racers) {
            let result = racer.run.advance(self.course);
            if racer.role == Role::Original {
                self.break_point = racer.run.reading().feet;
            }
            let Ok(is_done) = result else {
                continue;
            };
            let is_at_goal = racer.run.reading().goals.contains(&self.goal);
            racer.start.was_at_goal |= is_at_goal;
            if is_at_goal && self.course.level.errand(self.goal) == Errand::Arrive {
                self.finish(&self.standing(&racer));
            } else if !is_done {
                self.racers.push(racer);
            } else if racer.role == Role::Original || self.has_arrived(&racer) {
                arrivals.push((self.standing(&racer), racer.from, racer.to, racer.role));
            }
        }
        // The farthest first, since it makes those before it needless.
        arrivals.sort_by(|a, b| b.2.cmp(&a.2).then(a.0.cost.total_cmp(&b.0.cost)));
        for (standing, from, at, role) in arrivals {
            self.go_on(&standing, from, at, role);
        }
        let is_rested = self.course.tick() >= self.last_start + self.course.ticks(RESTART_TIME);
        if is_rested && self.winner.is_none() {
            self.restart();
        }
    }

    fn standing(&self, racer: &Racer<L::Saved>) -> Standing<L::Saved> {
        Standing {
            runner: racer.run.runner.clone(),
            trail: racer
                .start
                .trail
                .then(racer.run.passage(self.course.tick())),
            ..racer.start
        }
    }

    fn score(&self, standing: &Standing<L::Saved>) -> f32 {
        self.course.tick() as f32 * self.course.profile().delta + standing.cost
    }

    fn finish(&mut self, standing: &Standing<L::Saved>) {
        let (score, now) = (self.score(standing), self.course.tick());
        if self.winner.as_ref().is_none_or(|winner| score < winner.2) {
            let first_tick = self.winner.as_ref().map_or(now, |winner| winner.1);
            self.winner = Some((standing.trail.clone(), first_tick, score));
        }
    }

    fn has_arrived(&mut self, racer: &Racer<L::Saved>) -> bool {
        let (wanted, now) = (&self.route[racer.to - 1], racer.run.reading());
        match racer.run.plan {
            Move::Leap(_) => is_as_good(self.course, now, wanted, self.goal),
            Move::Visit { .. } => true,
            _ => {
                (now.support, now.spot.carrier) == (wanted.support, wanted.end.carrier)
                    && now.feet.distance(self.course.level.locate(wanted.end)) < NEAR
            }
        }
    }

    /// `at` passages are behind it.
    fn go_on(&mut self, standing: &Standing<L::Saved>, from: usize, at: usize, role: Role) {
        if at == self.route.len() {
            if standing.was_at_goal {
                self.finish(standing);
            } else if role == Role::Challenger
                && self.course.level.errand(self.goal) == Errand::Arrive
            {
                self.walk_to_goal(standing, from);
            }
            return;
        }
        if role == Role::Original {
            self.launch(self.route[at].plan.clone(), standing, at, at + 1, role);
            // This is the one moment that is known to work from here.
            if self.lead() == Some(at) {
                self.restart();
            }
            if self.lead() >= Some(at) {
                return;
            }
        } else if self.is_stop[at] && self.waiter_lead() > Some(at) {
            return;
        }
        if !self.is_stop[at] {
            if role == Role::Challenger {
                self.follow(standing, from, at);
            }
        } else if self.score(standing) < self.records[at] || role == Role::Original {
            self.racers
                .retain(|it| it.role == Role::Original || it.from != at);
            self.wait(standing, at);
            self.set_out(standing, at);
        }
    }

    /// The farthest stop that a racer has left or waits at.
    fn lead(&self) -> Option<usize> {
        let others = self.racers.iter().filter(|it| it.role != Role::Original);
        others.map(|it| it.from).max()
    }

    /// The farthest stop at which one has had to wait.
    fn waiter_lead(&self) -> Option<usize> {
        let patience = self.course.ticks(GRACE_TIME);
        let waiters =
            (self.racers.iter()).filter(|it| it.role == Role::Waiter && it.run.ticks > patience);
        waiters.map(|it| it.from).max()
    }

    /// Has the farthest waiter set out again, if nobody is on the way from there.
    fn restart(&mut self) {
        let lead = self.lead();
        let mut ahead =
            (self.racers.iter()).filter(|it| it.role != Role::Original && Some(it.from) == lead);
        if let (Some(waiter), None) = (ahead.next(), ahead.next())
            && waiter.role == Role::Waiter
            && waiter.run.ticks > 0
        {
            let (standing, at) = (self.standing(waiter), waiter.from);
            self.records[at..].fill(f32::INFINITY);
            self.last_start = self.course.tick();
            self.set_out(&standing, at);
        }
    }

    fn wait(&mut self, standing: &Standing<L::Saved>, at: usize) {
        let is_halt = |at: usize| {
            self.route
                .get(at)
                .is_some_and(|it| matches!(it.plan, Move::Wait { .. }))
        };
        let passage = &self.route[if is_halt(at) { at } else { at - 1 }];
        let gait = match passage.plan.gait() {
            Gait::Sneak => Gait::Sneak,
            Gait::Walk | Gait::Sprint => Gait::Walk,
        };
        let plan = Move::Wait {
            until: u32::MAX,
            gait,
            at: Some(passage.end),
        };
        let waiters = self.racers.iter().filter(|it| it.role == Role::Waiter);
        let mut stops: Vec<_> = waiters.map(|it| it.from).collect();
        stops.sort_unstable_by(|a, b| b.cmp(a));
        let halts = stops.iter().filter(|&&it| is_halt(it)).take(WAITERS);
        let kept: Vec<_> = stops.iter().take(WAITERS).chain(halts).collect();
        self.racers
            .retain(|it| it.role != Role::Waiter || kept.contains(&&it.from));
        self.launch(plan, standing, at, at, Role::Waiter);
    }

    fn set_out(&mut self, standing: &Standing<L::Saved>, at: usize) {
        self.records[at] = self.score(standing);
        self.follow(standing, at, at);
        let (mut next, mut gait) = (STOP_SPACING / 2.0, None);
        let usual = match self.course.rules.unseen {
            true => Gait::Walk,
            false => self.course.profile().fastest_gait(),
        };
        for to in at + 1..=self.route.len() {
            let (passage, distance) =
                (&self.route[to - 1], self.distances[to] - self.distances[at]);
            if distance > LONGEST_SHORTCUT || matches!(passage.plan, Move::Visit { .. }) {
                break;
            }
            let is_walk = matches!(passage.plan, Move::Push { .. } | Move::WalkTo { .. });
            gait = gait.or((is_walk && passage.plan.gait() != usual).then(|| passage.plan.gait()));
            let is_last = to == self.route.len();
            let ends_walk = self.route.get(to).is_none_or(|it| it.plan.leap().is_some());
            let is_end = self.is_stop[to] && passage.support == Some(Support::Ground) || is_last;
            if !is_end || distance < next && !ends_walk {
                continue;
            }
            next = next.max(2.0 * distance);
            for gait in [usual].into_iter().chain(gait) {
                let spot = if is_last {
                    self.goal_spot(standing)
                } else {
                    passage.end
                };
                self.launch(
                    Move::WalkTo { spot, gait },
                    standing,
                    at,
                    to,
                    Role::Challenger,
                );
            }
        }
    }

    /// Makes the route's own next move, but not its waits.
    fn follow(&mut self, standing: &Standing<L::Saved>, from: usize, at: usize) {
        let is_move = |&it: &usize| !matches!(self.route[it].plan, Move::Wait { .. });
        let Some(index) = (at..self.route.len()).find(is_move) else {
            return;
        };
        let (passage, level) = (&self.route[index], &self.course.level);
        let here = standing.runner.reading().spot;
        // A jump to or from something that moves is not made from farther away than it was.
        if let Some(&Leap {
            aim: Aim::Spot(spot),
            ..
        }) = passage.plan.leap()
            && spot.carrier != here.carrier
            && level.locate(spot).distance(level.locate(here)) > passage.span + NEAR / 2.0
        {
            return;
        }
        self.launch(
            passage.loose_plan(),
            standing,
            from,
            index + 1,
            Role::Challenger,
        );
        let mut eased = standing.clone();
        for (_, leap) in self.easier.iter().filter(|it| it.0 == index) {
            eased.cost -= EASE_BONUS;
            self.launch(
                Move::Leap(leap.clone()),
                &eased,
                from,
                index + 1,
                Role::Challenger,
            );
        }
    }

    /// For one that has come down beside the goal, where the route came down on it.
    fn walk_to_goal(&mut self, standing: &Standing<L::Saved>, from: usize) {
        let was_walking =
            (standing.trail.last()).is_some_and(|it| matches!(it.plan, Move::WalkTo { .. }));
        if !was_walking {
            let plan = Move::WalkTo {
                spot: self.goal_spot(standing),
                gait: Gait::Walk,
            };
            self.launch(plan, standing, from, self.route.len(), Role::Challenger);
        }
    }

    /// A little inside the goal.
    fn goal_spot(&self, standing: &Standing<L::Saved>) -> Spot {
        let goal = self.course.level.goal(self.goal);
        let nearest = goal.nearest(standing.runner.reading().feet);
        Spot::fixed(nearest.move_towards(goal.centre().with_y(nearest.y), NEAR))
    }

    fn launch(
        &mut self,
        plan: Move,
        start: &Standing<L::Saved>,
        from: usize,
        to: usize,
        role: Role,
    ) {
        let cost = start.cost + TURN_COST + PRESS_COST * plan.presses().count() as f32;
        self.racers.push(Racer {
            run: Run::new(plan, start.runner.clone()),
            start: Standing {
                cost,
                ..start.clone()
            },
            from,
            to,
            role,
        });
    }
}
