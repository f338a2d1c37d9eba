//! Making planned moves with the real mover, and noticing where the level is not as it was planned on.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;

use super::findings::Step;
use super::search::Subject;
use super::session::{History, Leg, Session, World};
use super::stage::{Problem, Rejection, Remedy, Stage, Tick};
use crate::geometry::{Body, Bounds};
use crate::movement::bridge::Command;
use crate::moves::Move;
use crate::rollout::{Level, Reading, Rollout, Runner};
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
/// In two loads that are alike, a body may be this many metres off and turned by this many radians.
const BODY_TOLERANCE: (f32, f32) = (0.05, 0.02);
const GUARD_TOLERANCE: (f32, f32) = (0.5, 0.25);
/// A route depends on a body that comes within this many metres of it.
const BODY_RANGE: f32 = 1.0;

/// A load in which the real player is on its way.
pub(super) struct Drive<'w> {
    world: &'w World,
    pub timeline: Timeline,
    pub history: History,
    /// The real mover, as if it were in the level that was planned on.
    runner: Runner,
    probe: Rollout<'w>,
    /// Where something last held it.
    footing: Vec3,
    /// The events that it has set off, and for each area that it has been in, the last tick of that.
    pub touched: Vec<Step>,
    areas: Vec<(usize, u32)>,
    /// The marks that its last step ended at.
    inside: Vec<usize>,
    /// What was not as planned before the player had set anything off.
    pub unsteady: BTreeSet<Subject>,
    pub has_changed: bool,
    /// The area that it had last been in when the level changed.
    culprit: Option<usize>,
}

/// How the real mover's moves have ended.
#[derive(PartialEq)]
pub(super) enum End {
    Finished,
    /// At the goal, or where the level has changed.
    Stopped,
    /// From this global place.
    Strayed(Vec3),
    Teleported(Vec3),
    /// With how the game has ended.
    Over(String),
}

/// What cuts a drive short.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    End,
    Goal,
    Change,
}

impl<'a, S: Stage> Session<'a, S> {
    pub async fn begin_drive<'w>(&mut self, world: &'w World) -> Result<Drive<'w>, Problem> {
        Ok(Drive {
            timeline: self.load(&world.history).await?,
            history: world.history.clone(),
            runner: world.start.clone(),
            probe: Rollout::new(&world.level, None, 0),
            footing: world.start.mover.position,
            world,
            touched: Vec::new(),
            areas: Vec::new(),
            inside: Vec::new(),
            unsteady: BTreeSet::new(),
            has_changed: false,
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
            let mut is_over = step.is_moot(&drive.runner.reading);
            while !is_over {
                let command = level.outward(pilot.command(level, &drive.runner.reading));
                if let Some(end) = self.take_step(drive, command, leg.mark).await? {
                    return Ok(end);
                }
                let now = &drive.runner.reading;
                let stops = match until {
                    Until::End => false,
                    Until::Goal => self.stage.is_at_goal(leg.mark),
                    Until::Change => drive.has_changed && now.support.is_some(),
                };
                if stops {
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
    pub async fn stand(
        &mut self,
        drive: &mut Drive<'_>,
        seconds: f32,
        until: Until,
    ) -> Result<End, Problem> {
        let mut command = Command::default();
        command.input.crouch = drive.runner.mover.state.stance().is_crouched();
        for _ in 0..drive.world.level.ticks(seconds) {
            if until == Until::Change && drive.has_changed {
                return Ok(End::Stopped);
            } else if let Some(end) = self.take_step(drive, command, usize::MAX).await? {
                return Ok(end);
            }
        }
        Ok(End::Finished)
    }

    /// `mark` is what the step is on its way to.
    async fn take_step(
        &mut self,
        drive: &mut Drive<'_>,
        command: Command,
        mark: usize,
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
        drive.runner.reading = Reading::of(level, &mover, ground, &drive.runner.reading);
        drive.runner.mover = mover;
        if drive.runner.reading.support.is_some() {
            drive.footing = drive.runner.mover.position;
        }
        drive.note_events(self.request.goal_marks().end, command, mark);
        drive.compare();
        Ok(has_jumped.then_some(End::Teleported(before)))
    }

    /// For a drive that has not got to its mark.
    pub fn blame(&self, drive: &Drive, end: End) -> Rejection {
        let (place, reason) = match end {
            End::Over(why) => (drive.runner.mover.position, why),
            End::Teleported(place) => (place, "the game put the player elsewhere".into()),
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
                Subject::Mark(_) => false,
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
    /// Those that it is in, or has only just left.
    pub fn present_areas(&self) -> impl Iterator<Item = usize> {
        let since = self.runner.tick().saturating_sub(2 * COMPARISON_TICKS);
        self.areas
            .iter()
            .filter(move |it| it.1 >= since)
            .map(|it| it.0)
    }

    /// Marks from `first_event` on are events. A press counts for the mark that it was made for, and
    /// then for one there that is likelier to have heard it.
    fn note_events(&mut self, first_event: usize, command: Command, own_mark: usize) {
        let (timeline, tick) = (&self.world.level.timeline, self.runner.tick());
        let pressed = timeline
            .mark(own_mark, tick)
            .and_then(|it| it.press)
            .filter(|&it| command.ability == Some((it, true)));
        let (mut candidates, was_inside) = (Vec::new(), std::mem::take(&mut self.inside));
        for index in 0..timeline.marks.len() {
            let Some(mark) = timeline.mark(index, tick) else {
                continue;
            };
            if mark.is_far_fetched && index != own_mark
                || !(mark.press.is_none() || mark.press == pressed)
                || !self.probe.finds_at(&self.runner, index)
            {
                continue;
            } else if mark.press.is_some() && index != own_mark {
                candidates
                    .extend((own_mark >= first_event && index >= first_event).then_some(index));
                continue;
            }
            if let Reach::Area(body) = mark.reach
                && index >= first_event
            {
                self.areas.retain(|it| it.0 != body);
                self.areas.push((body, tick));
            }
            self.inside.push(index);
            if !was_inside.contains(&index) && (index >= first_event || index == own_mark) {
                self.touched.push(Step {
                    mark: index,
                    tick,
                    place: self.runner.mover.position,
                });
            }
        }
        let has_script = |&mark: &usize| timeline.mark(mark, tick).is_some_and(|it| it.has_script);
        if let Some(mark) = candidates
            .into_iter()
            .find(has_script)
            .filter(|_| !has_script(&own_mark))
        {
            self.touched.push(Step {
                mark,
                tick,
                place: self.runner.mover.position,
            });
        }
    }

    fn compare(&mut self) {
        let tick = self.timeline.end();
        if tick < SETTLING_TICKS
            || !tick.is_multiple_of(COMPARISON_TICKS)
            || tick > self.world.level.timeline.end()
        {
            return;
        }
        let found = differences(&self.world.level, &self.timeline, tick);
        match self.touched.is_empty() {
            true => self.unsteady.extend(found),
            false => self.has_changed |= found.iter().any(|it| !self.unsteady.contains(it)),
        }
        if self.has_changed && self.culprit.is_none() {
            self.culprit = self.areas.last().map(|it| it.0);
        }
    }
}

/// What is not as it is in `planned`, of all that a route has to mind.
pub(super) fn differences(planned: &Level, live: &Timeline, tick: u32) -> Vec<Subject> {
    let (old, new, minds_guards) = (
        planned.geometry(),
        &live.geometry,
        planned.rules.calm_share.is_some(),
    );
    let matters = |body: &&Body| {
        let is_own_will = body.solid().is_some_and(|it| it.is_loose || it.is_actor);
        !is_own_will
            && (body.shapes_the_way()
                || minds_guards && body.area().is_none_or(|it| it.cover.is_some()))
    };
    let body_differs = |&index: &usize| match [old, new]
        .map(|it| it.body(index, tick).filter(matters))
    {
        [Some(one), Some(other)] => {
            !Arc::ptr_eq(&one.shape, &other.shape)
                || one.settings() != other.settings()
                || one.pose != other.pose
                    && (one.pose.origin.distance(other.pose.origin) > BODY_TOLERANCE.0
                        || one.pose.rotation.angle_between(other.pose.rotation) > BODY_TOLERANCE.1)
        }
        [one, other] => one.is_some() != other.is_some(),
    };
    let bodies = 0..old.indices().end.max(new.indices().end);
    let mut found: Vec<_> = bodies.filter(body_differs).map(Subject::Body).collect();
    if minds_guards {
        let guards = [&planned.timeline.guards, &live.guards];
        let is_lit_alike = planned.timeline.has_lamps_of(live, tick);
        let guard_differs = |&index: &usize| match guards.map(|it| it.get(index)?.at(tick)) {
            [Some(one), Some(other)] => {
                !is_lit_alike || !one.is_like(other, GUARD_TOLERANCE.0, GUARD_TOLERANCE.1)
            }
            [one, other] => one.is_some() != other.is_some(),
        };
        found.extend(
            (0..guards[0].len().max(guards[1].len()))
                .filter(guard_differs)
                .map(Subject::Guard),
        );
    }
    found
}
