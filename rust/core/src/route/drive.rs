//! Making planned moves with the real mover, and noticing where the level is not as it was planned on.

use std::collections::BTreeSet;

use glam::Vec3;

use super::changes::differences;
use super::findings::Step;
use super::search::Subject;
use super::session::{History, Leg, Session, World};
use super::stage::{Problem, Rejection, Remedy, Stage, Tick};
use crate::geometry::Bounds;
use crate::movement::bridge::Command;
use crate::moves::Move;
use crate::navigation::CROWD_RANGE;
use crate::rollout::{Reading, Rollout, Runner, Support, across};
use crate::stealth::bridge::Exposure;
use crate::timeline::{Reach, SETTLING_TICKS, Timeline};

/// A move has gone wrong if it ends this many metres from where it did on the copy. So has a step
/// that goes this much farther than its speed explains.
const ASTRAY: f32 = 1.0;
/// No move of the real mover's takes more seconds than this, beyond its waiting.
const LONGEST_MOVE: f32 = 45.0;
/// An area is blamed for a break that comes within this many seconds of being in it.
const BLAME_TIME: f32 = 1.5;
/// Two loads are compared once in this many ticks.
const COMPARISON_TICKS: u32 = 3;
/// A mover has fallen if it is in the air this many metres below both ends of its move.
const LEAST_FALL: f32 = 0.2;
/// A guard whose eyes come within this many metres of the player may go round it. They are farther
/// from it than his feet are.
const JOSTLING_RANGE: f32 = CROWD_RANGE + 1.0;
/// In metres a second: what a script has to add to the player's speed, to have thrown it.
const LEAST_THROW: f32 = 1.0;
/// A route depends on a body that comes within this many metres of it.
const BODY_RANGE: f32 = 1.0;

/// A load in which the real player is on its way.
pub(super) struct Drive<'w> {
    world: &'w World,
    pub timeline: Timeline,
    pub history: History,
    /// The real mover, as if it were in the level that was planned on.
    pub runner: Runner,
    probe: Rollout<'w>,
    /// Where something last held it.
    footing: Vec3,
    /// Whether it is below the move that it is making, where its copy never was.
    has_fallen: bool,
    /// When and where it has set off the mark that it is heading for.
    pub arrival: Option<Step>,
    /// For each trigger that it has been in, the last tick of that.
    areas: Vec<(usize, u32)>,
    /// Whether it may have set anything off. Until then, what is not as planned is unsteady, and
    /// afterwards a change.
    has_begun: bool,
    unsteady: BTreeSet<Subject>,
    pub changes: Vec<Subject>,
    pub jostled: BTreeSet<usize>,
    pub was_thrown: bool,
    /// The area that it had last been in when the level changed.
    culprit: Option<usize>,
}

/// How the real mover's moves have ended.
#[derive(PartialEq)]
pub(super) enum End {
    Finished,
    /// At the goal.
    Stopped,
    /// From this global place.
    Strayed(Vec3),
    Teleported(Vec3),
    /// By a script.
    Thrown(Vec3),
    /// With how the game has ended.
    Over(String),
}

/// What cuts a drive short.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    End,
    Goal,
}

impl<'a, S: Stage> Session<'a, S> {
    pub async fn begin_drive<'w>(&mut self, world: &'w World) -> Result<Drive<'w>, Problem> {
        Ok(Drive {
            timeline: self.load(&world.history).await?,
            history: world.history.clone(),
            runner: world.start.clone(),
            probe: Rollout::new(&world.level, None, 0),
            footing: world.start.mover.position,
            has_fallen: false,
            world,
            arrival: None,
            areas: Vec::new(),
            has_begun: false,
            unsteady: BTreeSet::new(),
            changes: Vec::new(),
            jostled: BTreeSet::new(),
            was_thrown: false,
            culprit: None,
        })
    }

    pub async fn drive(
        &mut self,
        drive: &mut Drive<'_>,
        leg: &Leg,
        until: Until,
    ) -> Result<End, Problem> {
        let level = &drive.world.level;
        for (step, &end) in leg.moves.iter().zip(&leg.ends) {
            let (mut pilot, from) = (step.pilot(), drive.runner.mover.position);
            let waiting = if let Move::Wait(wait) = step {
                wait.until
            } else {
                0
            };
            let deadline = waiting.max(drive.runner.tick()) + level.ticks(LONGEST_MOVE);
            let start = &drive.runner.reading;
            let bottom = start.feet.y.min(level.locate(end, start.tick).y) - LEAST_FALL;
            let mut is_over = step.is_moot(start);
            while !is_over {
                let command = level.outward(pilot.command(level, &drive.runner.reading));
                if let Some(end) = self.take_step(drive, command, Some(leg.mark)).await? {
                    let last = &drive.runner.reading;
                    drive.has_fallen = last.feet.y < bottom && !last.is_on(Support::Ground);
                    return Ok(end);
                }
                let now = &drive.runner.reading;
                if until == Until::Goal && self.stage.is_at_goal(leg.mark) {
                    return Ok(End::Stopped);
                } else if now.tick > deadline || !level.bounds.holds(Bounds::at(now.feet)) {
                    return Ok(End::Strayed(drive.footing));
                }
                is_over = pilot.is_over(level, now);
            }
            let now = &drive.runner.reading;
            if level.locate(end, now.tick).distance(now.feet) > ASTRAY
                && !matches!(step, Move::Visit(_))
            {
                let is_walk = matches!(step, Move::Walk(_))
                    && now.support.is_some()
                    && from.y - drive.runner.mover.position.y < ASTRAY;
                return Ok(End::Strayed(if is_walk {
                    drive.runner.mover.position
                } else {
                    drive.footing
                }));
            }
        }
        Ok(End::Finished)
    }

    /// Lets go of the controls for a while.
    pub async fn stand(&mut self, drive: &mut Drive<'_>, ticks: u32) -> Result<End, Problem> {
        for _ in 0..ticks {
            if let Some(end) = self.take_step(drive, drive.idle(), None).await? {
                return Ok(end);
            }
        }
        Ok(End::Finished)
    }

    /// Puts the real mover where `runner` is, or where its ground or else `mark` has gone since.
    pub fn place(&mut self, drive: &mut Drive, runner: &Runner, mark: Option<usize>) {
        let (level, now, then) = (&drive.world.level, drive.timeline.end(), &runner.reading);
        let centre = |tick| Some(level.bounds_of_mark(mark?, tick)?.centre());
        let shift = match (then.spot.carrier, centre(now).zip(centre(then.tick))) {
            (None, Some((now, then))) => now - then,
            _ => level.locate(then.spot, now) - then.feet,
        };
        let mut mover = runner.mover.clone();
        mover.position += level.upright.outward(shift.with_y(match then.support {
            Some(_) if then.spot.carrier.is_none() => 0.0,
            _ => shift.y,
        }));
        // The same body has another id in each load.
        mover.state.rebind_platform(None);
        self.stage.place(&mover);
        (drive.history.placings).insert(drive.history.track.len(), mover.clone());
        drive.runner = Runner::new(level, mover, Exposure::default(), now);
    }

    /// `mark` is what the step is on its way to.
    pub async fn take_step(
        &mut self,
        drive: &mut Drive<'_>,
        command: Command,
        mark: Option<usize>,
    ) -> Result<Option<End>, Problem> {
        if let Err(why) = self.advance(Some(command), &mut drive.timeline).await? {
            return Ok(Some(End::Over(why)));
        }
        let (level, mover, before) = (
            &drive.world.level,
            self.stage.mover(),
            drive.runner.mover.position,
        );
        let ground = mover
            .state
            .platform()
            .and_then(|it| drive.timeline.geometry.index_of(it));
        let speed = mover
            .state
            .velocity()
            .length()
            .max(drive.runner.reading.velocity.length());
        let has_jumped = mover.position.distance(before) > ASTRAY + speed * level.profile.delta;
        drive.history.track.push(Tick {
            command,
            checkpoint: mover.position,
        });
        let reading = Reading::of(level, &mover, ground, &drive.runner.reading);
        let last = std::mem::replace(&mut drive.runner.reading, reading);
        drive.runner.mover = mover;
        if drive.runner.reading.support.is_some() {
            drive.footing = drive.runner.mover.position;
        }
        drive.note_triggers(self.request.goal_marks().end);
        mark.into_iter()
            .for_each(|it| drive.note_arrival(it, command));
        // A guard who has noticed the player is no sign of a level that differs between loads.
        drive.has_begun =
            drive.has_begun || self.lessons.stays_unseen && self.stage.exposure().is_none();
        drive.compare();
        drive.was_thrown = drive.has_gained_speed(&last);
        let thrown = drive.was_thrown.then_some(End::Thrown(before));
        Ok(has_jumped.then_some(End::Teleported(before)).or(thrown))
    }

    /// For a drive that has not got to its mark.
    pub fn blame(&self, drive: &Drive, end: End) -> Rejection {
        let (place, reason) = match end {
            End::Over(why) if drive.has_fallen => (drive.footing, format!("{why} after a fall")),
            End::Over(why) => (drive.runner.mover.position, why),
            End::Teleported(place) => (place, "the game put the player elsewhere".into()),
            End::Thrown(place) => (place, "the game threw the player".into()),
            End::Strayed(place) => (place, "the real mover did not go where its copy had".into()),
            End::Finished | End::Stopped => (
                drive.runner.mover.position,
                "its goal was no longer where it ends".into(),
            ),
        };
        let rejection = Rejection::at(
            place,
            format!("{reason} at {}", super::explain::place(place)),
        );
        self.reject_if_unsteady(drive, true)
            .unwrap_or_else(|| self.blame_areas(drive, rejection))
    }

    /// Adds to a rejection the areas that the player had just been in, which the next search avoids.
    pub fn blame_areas(&self, drive: &Drive, rejection: Rejection) -> Rejection {
        let track = &drive.history.track;
        let is_there = |tick: &Tick| tick.checkpoint.distance(rejection.place) < 0.1;
        let tick = track.iter().rposition(is_there).unwrap_or(track.len()) as u32;
        let window = drive.world.level.ticks(BLAME_TIME);
        let is_recent =
            |&&(_, last): &&(usize, u32)| last + window >= tick && last <= tick + window;
        let recent = drive.areas.iter().filter(is_recent).map(|it| it.0);
        let areas = Vec::from_iter(BTreeSet::from_iter(recent.chain(drive.culprit)));
        if areas.is_empty() || rejection.remedy != Some(Remedy::AvoidPlace) {
            return rejection;
        }
        let names: Vec<_> = areas
            .iter()
            .map(|&it| self.stage.name(Subject::Body(it)))
            .collect();
        Rejection {
            reason: format!(
                "{}, just after it entered {}",
                rejection.reason,
                names.join(" and ")
            ),
            remedy: Some(Remedy::AvoidAreas(areas)),
            ..rejection
        }
    }

    /// A route that passes something which differs from load to load may have held by luck.
    pub fn reject_if_unsteady(&self, drive: &Drive, has_broken: bool) -> Option<Rejection> {
        let (planned, live) = (&drive.world.level.timeline, &drive.timeline);
        let range = if has_broken {
            3.0 * BODY_RANGE
        } else {
            BODY_RANGE
        } + drive.world.level.profile.radius;
        let mut unsteady = drive
            .unsteady
            .iter()
            .filter(|&&it| !self.stage.is_ignored(it));
        unsteady.find_map(|&subject| {
            let is_near = |place: Vec3| match subject {
                Subject::Body(it) => [planned, live]
                    .iter()
                    .any(|timeline| timeline.geometry.swept(it).distance(place) < range),
                Subject::Guard(it) => planned
                    .guards_near(Bounds::at(place))
                    .any(|near| near == it),
                Subject::Mark(_) | Subject::Player => false,
            };
            let place = drive
                .history
                .track
                .iter()
                .map(|it| it.checkpoint)
                .find(|&it| is_near(it))?;
            Some(Rejection {
                remedy: None,
                ..Rejection::at(place, self.complaint(subject))
            })
        })
    }
}

impl Drive<'_> {
    /// From now on all is a change that is not `unsteady`.
    pub fn expect_changes(&mut self, unsteady: &BTreeSet<Subject>) {
        (self.has_begun, self.unsteady) = (true, unsteady.clone());
    }

    pub fn triggers_touched(&self) -> usize {
        self.areas.len()
    }

    pub fn idle(&self) -> Command {
        let mut command = Command::default();
        command.input.crouch = self.runner.mover.state.stance().is_crouched();
        command
    }

    /// Marks from `first_event` on are events.
    fn note_triggers(&mut self, first_event: usize) {
        let (timeline, tick) = (&self.world.level.timeline, self.runner.tick());
        for index in first_event..timeline.marks.len() {
            let touch = timeline
                .mark(index, tick)
                .filter(|it| it.press.is_none() && it.is_plain());
            if let Some(mark) = touch.filter(|_| self.probe.finds_at(&self.runner, index)) {
                self.has_begun = true;
                if let Reach::Area(body) = mark.reach {
                    self.areas.retain(|it| it.0 != body);
                    self.areas.push((body, tick));
                }
            }
        }
    }

    fn note_arrival(&mut self, mark: usize, command: Command) {
        let (tick, place) = (self.runner.tick(), self.runner.mover.position);
        let press = self
            .world
            .level
            .timeline
            .mark(mark, tick)
            .and_then(|it| it.press);
        // The copy counts on less than the real reach, so a press may work from just outside that.
        let has_arrived = match press {
            Some(ability) => command.ability == Some((ability, true)),
            None => self.probe.finds_at(&self.runner, mark),
        };
        if has_arrived {
            self.has_begun = true;
            self.arrival.get_or_insert(Step { mark, tick, place });
        }
    }

    /// Since the `last` step, in a trigger, and with nothing that the copy has to explain it.
    fn has_gained_speed(&self, last: &Reading) -> bool {
        let (level, now) = (&self.world.level, &self.runner.reading);
        let top = across(last.velocity)
            .length()
            .max(level.profile.top_speed(level.profile.fastest_gait()));
        let has_gained = now.velocity.y > last.velocity.y.max(LEAST_THROW / 2.0)
            || across(now.velocity).length() > top + LEAST_THROW;
        let is_explained = || {
            let mut has_zone = false;
            let around = self.probe.reach_of(&self.runner);
            level.geometry().areas_in(around, |it| {
                has_zone |= level
                    .geometry()
                    .first_state(it)
                    .and_then(|it| it.area()?.zone)
                    .is_some();
            });
            let is_driven = |it: &Reading| it.is_driven || it.spot.carrier.is_some();
            has_zone || is_driven(now) || is_driven(last) || self.is_pressing()
        };
        let is_in_a_trigger = self
            .areas
            .last()
            .is_some_and(|it| it.1 + COMPARISON_TICKS >= now.tick);
        has_gained && is_in_a_trigger && !is_explained()
    }

    /// Whether a press may still be at work: a buffered jump, or an ability of which nothing is known.
    fn is_pressing(&self) -> bool {
        const LATELY: f32 = 0.25;
        let ticks = self.history.track.iter().rev();
        let mut commands = ticks
            .take(self.world.level.ticks(LATELY) as usize)
            .map(|it| it.command);
        let movers = &self.world.level.profile.movers;
        commands
            .any(|it| it.input.jump_pressed || it.ability.is_some_and(|it| movers.contains(&it.0)))
    }

    fn compare(&mut self) {
        let (tick, level) = (self.timeline.end(), &self.world.level);
        if tick < SETTLING_TICKS || !tick.is_multiple_of(COMPARISON_TICKS) {
            return;
        }
        let guards = self.timeline.guards.iter().enumerate();
        let eyes = guards.filter_map(|(index, it)| Some((index, it.at(tick)?.eye.origin())));
        let near = eyes.filter(|it| it.1.distance(self.runner.mover.position) < JOSTLING_RANGE);
        self.jostled.extend(near.map(|it| it.0));
        let mut found = differences(level, &self.timeline, tick, &self.jostled);
        found.retain(|it| !self.unsteady.contains(it));
        if !self.has_begun {
            self.unsteady.extend(found);
        } else if self.changes.is_empty() && !found.is_empty() {
            (self.changes, self.culprit) = (found, self.areas.last().map(|it| it.0));
        }
    }
}
