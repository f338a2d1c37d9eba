//! The places that a tour puts the player in, to see what the level does.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use glam::Vec3;

use super::explain::place_of;
use super::findings::Reason;
use super::search::{Search, Subject};
use super::session::{Session, World};
use super::stage::Stage;
use crate::movement::bridge::Command;
use crate::moves::Move;
use crate::rollout::{Level, Rollout, Runner, Support};
use crate::timeline::{Manner, Mark, Reach};

/// A stop is this many ticks into its mark, since the copy is not quite the engine.
const DEPTH_TICKS: u32 = 4;
/// In metres a second: as after a jump, and after a very long fall.
const LANDING_SPEED: f32 = 7.0;
const SLAM_SPEED: f32 = 50.0;
/// Metres between the places at which a script that watches the player gets to see it.
const PLACE_SPACING: f32 = 1.0;
/// A mark that is more than this many metres across may well hold another.
const WIDE: f32 = 4.0;
/// In metres, of a pebble.
const EARSHOT: f32 = 8.0;

pub(super) struct Stop {
    pub purpose: Purpose,
    /// The player, as it comes there.
    pub runner: Runner,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// With the mark. A route can do as the tour does.
    Event(usize),
    /// The player crashes into this mark. No route does, so what comes of it is a doubt.
    Slam(usize),
    /// The same for a place that has no mark.
    Place,
}

impl Stop {
    pub fn mark(&self) -> Option<usize> {
        match self.purpose {
            Purpose::Event(mark) | Purpose::Slam(mark) => Some(mark),
            Purpose::Place => None,
        }
    }

    /// Whether it does all that the event `other` does, as a stay does that of a touch.
    pub fn includes(&self, other: &Self, level: &Level) -> bool {
        let marks = [self, other].map(|it| level.first_mark(it.mark()?));
        let [Some(own), Some(plain)] = marks else {
            return false;
        };
        other.is_plain(level)
            && own.reach == plain.reach
            && plain.press.is_none_or(|it| own.press == Some(it))
    }

    /// Whether all that the player does is to enter an area.
    pub fn is_a_touch(&self, level: &Level) -> bool {
        self.mark().is_some_and(|it| is_a_trigger(level, it))
    }

    /// Whether it is tried before the others.
    pub fn is_plain(&self, level: &Level) -> bool {
        matches!(self.purpose, Purpose::Event(it) if level.first_mark(it).is_some_and(Mark::is_plain))
    }
}

impl<S: Stage> Session<'_, S> {
    /// The marks of `world` that are events, in groups that are at one place.
    pub fn events_of(&self, world: &World) -> Vec<Vec<usize>> {
        let level = &world.level;
        let reach = |mark| level.first_mark(mark).map(|it| &it.reach);
        let marks = self.request.goal_marks().end..level.timeline.marks.len();
        let marks: Vec<_> = marks.filter(|&it| reach(it).is_some()).collect();
        let groups = marks.chunk_by(|&one, &other| reach(one) == reach(other));
        groups.map(<[_]>::to_vec).collect()
    }

    /// One for each event that `survey` has reached. The likeliest to open the way come first.
    pub fn stops_at_events(&mut self, world: &World, survey: &Search) -> Vec<Rc<Stop>> {
        let (level, mut stops) = (&world.level, Vec::new());
        for group in self.events_of(world) {
            let Some(way) = survey
                .ways
                .get(&group[0])
                .filter(|_| is_of_use(level, survey, group[0]))
            else {
                continue;
            };
            let start = &survey.graph[way.from].runner;
            match self.roll(level, |it| entering(it, start, &way.moves, group[0])) {
                Some(Some(runner)) => stops.extend(group.into_iter().map(|mark| Stop {
                    purpose: Purpose::Event(mark),
                    runner: runner.clone(),
                })),
                Some(None) => self.doubt_at(level, Subject::Mark(group[0]), Reason::Untried),
                None => break,
            }
        }
        let goal = (survey.query.goals.first()).map(|&it| place_of(level, Subject::Mark(it)));
        // What is found first gets the credit. A touch of a small thing is also one of a wide area
        // around it, and a press in a wide area may also be one at a small thing.
        let rank = |stop: &Stop| {
            let index = stop.mark().unwrap_or_default();
            let is_press = level.first_mark(index).is_some_and(|it| it.press.is_some());
            let bounds = level.bounds_of_mark(index, stop.runner.tick());
            let is_wide = bounds.is_some_and(|it| it.size().length() > WIDE);
            (is_press, is_wide == is_press)
        };
        let (mut ranked, mut sorted) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        stops
            .into_iter()
            .for_each(|it| ranked.entry(rank(&it)).or_default().push(it));
        for ((is_press, _), stops) in ranked {
            let start = goal
                .filter(|_| is_press)
                .unwrap_or(world.start.mover.position);
            sorted.extend(each_to_the_nearest(start, stops));
        }
        sorted
    }

    /// What else a script may be waiting for, once `events` have done nothing.
    pub fn stops_for_a_claim(
        &self,
        world: &World,
        survey: &Search,
        events: &[Rc<Stop>],
    ) -> Vec<Rc<Stop>> {
        let level = &world.level;
        let slams = events.iter().filter_map(|stop| {
            let mark = stop.mark()?;
            matches!(
                level.first_mark(mark)?,
                Mark {
                    press: None,
                    manner: Manner::Lasting { .. },
                    ..
                }
            )
            .then_some(())?;
            Some(Stop {
                purpose: Purpose::Slam(mark),
                runner: falling(level, &stop.runner, SLAM_SPEED),
            })
        });
        let (mut probe, mut cells) = (Rollout::new(level, None, 0), HashSet::new());
        let runners = survey.graph.nodes().map(|it| &it.1.runner);
        let places = runners.filter(|runner| {
            self.request.has_watchers
                && cells.insert((runner.feet() / PLACE_SPACING).floor().as_ivec3())
                && !is_in_a_trigger(&mut probe, runner, events)
                && !(self.request.goal_marks()).any(|it| probe.finds_at(runner, it))
        });
        let places = places.map(|runner| Stop {
            purpose: Purpose::Place,
            runner: match runner.reading.is_on(Support::Ground) {
                true => falling(level, runner, LANDING_SPEED),
                false => runner.clone(),
            },
        });
        slams.chain(places).map(Rc::new).collect()
    }
}

fn falling(level: &Level, runner: &Runner, speed: f32) -> Runner {
    let mut runner = runner.clone();
    runner.mover.state.teleport();
    (runner.mover.state).launch(level.upright.outward(Vec3::NEG_Y * speed), 0.0);
    runner
}

/// So that a route which needs them all is a short one.
fn each_to_the_nearest(mut place: Vec3, mut stops: Vec<Stop>) -> impl Iterator<Item = Rc<Stop>> {
    std::iter::from_fn(move || {
        let distance = |index: &usize| stops[*index].runner.mover.position.distance(place);
        let nearest = (0..stops.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        place = stops[nearest].runner.mover.position;
        Some(stops.remove(nearest).into())
    })
}

/// A lure is of use only near a guard who is in the way.
fn is_of_use(level: &Level, survey: &Search, mark: usize) -> bool {
    let Some(&Mark {
        reach: Reach::Throw(place),
        ..
    }) = level.first_mark(mark)
    else {
        return true;
    };
    let mut guards = survey
        .obstacles
        .keys()
        .filter(|it| matches!(it, Subject::Guard(_)));
    guards.any(|&it| place_of(level, it).distance(place) < EARSHOT)
}

/// Where the player waits between two stops, and sets nothing off.
pub(super) fn home(level: &Level, survey: &Search, stops: &[Rc<Stop>]) -> Runner {
    let mut probe = Rollout::new(level, None, 0);
    let nodes = || survey.graph.nodes().map(|it| it.1);
    let mut floor = nodes().filter(|it| it.runner.reading.is_on(Support::Ground));
    let quiet = floor.find(|it| {
        it.safe_until == u32::MAX
            && it.runner.reading.spot.carrier.is_none()
            && !is_in_a_trigger(&mut probe, &it.runner, stops)
    });
    let node = quiet.or(nodes().next()).unwrap_or(&survey.graph[0]);
    let mut runner = node.runner.clone();
    runner.mover.state.teleport();
    runner
}

fn is_in_a_trigger(probe: &mut Rollout, runner: &Runner, stops: &[Rc<Stop>]) -> bool {
    let (level, mut marks) = (probe.level, stops.iter().filter_map(|it| it.mark()));
    marks.any(|it| is_a_trigger(level, it) && probe.finds_at(runner, it))
}

fn is_a_trigger(level: &Level, mark: usize) -> bool {
    (level.first_mark(mark))
        .is_some_and(|it| it.press.is_none() && matches!(it.reach, Reach::Area(_)))
}

/// The player, a little way into `mark`.
fn entering(rollout: &mut Rollout, start: &Runner, moves: &[Move], mark: usize) -> Option<Runner> {
    let (mut runner, mut depth) = (start.clone(), 0);
    let mut inside = rollout.finds_at(start, mark).then(|| start.clone());
    for step in moves {
        let made = step.make_while(rollout, &mut runner, |rollout, runner, _| {
            if rollout.is_at(runner, mark) {
                (inside, depth) = (Some(runner.clone()), depth + 1);
            }
            depth < DEPTH_TICKS
        });
        inside = inside.or_else(|| rollout.finds_at(&runner, mark).then(|| runner.clone()));
        if made.is_err() || depth >= DEPTH_TICKS {
            break;
        }
    }
    let (level, mut runner) = (rollout.level, inside?);
    if let Some(standing) = standing_in(rollout, &runner, mark) {
        return Some(standing);
    }
    let bounds = level.bounds_of_mark(mark, runner.tick())?;
    // It has only grazed it, which the real mover might not.
    if depth < DEPTH_TICKS && matches!(level.first_mark(mark)?.reach, Reach::Area(_)) {
        let way = bounds.centre() - runner.feet() - Vec3::Y * level.profile.height / 2.0;
        let nudge = way.with_y(if runner.reading.support.is_some() {
            0.0
        } else {
            way.y
        });
        runner.mover.position += level
            .upright
            .outward(nudge.clamp_length_max(level.profile.radius / 2.0));
        runner.mover.state.teleport();
    }
    Some(runner)
}

/// For a `runner` that has flown through `mark`, and might not live if the search went on from there:
/// the player on the floor under the mark's middle, if that is in it too.
fn standing_in(rollout: &mut Rollout, runner: &Runner, mark: usize) -> Option<Runner> {
    let (level, tick) = (rollout.level, runner.tick());
    let middle = level
        .aim_for_mark(mark, runner.feet(), tick)
        .filter(|_| runner.reading.support.is_none())?;
    let [top, bottom] = [1.0, -1.0].map(|it| middle + Vec3::Y * it * level.profile.height);
    level
        .lasting_ray(runner.feet().with_y(top.y), top)
        .is_none()
        .then_some(())?;
    let floor = level.lasting_ray(top, bottom)?;
    let mut standing = runner.clone();
    standing.mover.state.teleport();
    standing.mover.position += level
        .upright
        .outward(floor.point - runner.feet() + Vec3::Y * 0.01);
    rollout.step(&mut standing, Command::default()).ok()?;
    (standing.reading.support.is_some() && rollout.is_at(&standing, mark)).then_some(standing)
}
