//! Putting the real player at one stop after another, in one load, until the level reacts.
//!
//! The player is put there, and does not walk, so a stop costs a few ticks however far away it is.
//! That leans towards finding too much, and only a route that is walked in the end counts.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec3;

use super::changes::{differences, new_marks};
use super::drive::{Drive, End};
use super::findings::Reason;
use super::memory::{Scope, Variables};
use super::search::Subject;
use super::session::{Session, World};
use super::stage::{Phase, Problem, Stage};
use super::stops::{Purpose, Stop};
use crate::movement::bridge::Command;
use crate::moves::{Move, Visit};
use crate::rollout::{Gait, Level, Profile, Runner};
use crate::timeline::Manner;

/// An area tells of a body that has come or gone within this many ticks.
pub(super) const NOTICE_TICKS: u32 = 3;
/// A stay lasts this many seconds, which its hop takes, and then for as long as some script counts them.
const LEAST_STAY: f32 = 2.0;
/// In seconds, of a pebble.
const FLIGHT_TIME: f32 = 1.5;
/// A game puts a dead player back within this many seconds, and it lands within as many more.
const RESPAWN_TIME: f32 = 3.0;
/// At a place with no mark, no button is pressed within this many metres of a mark that has one.
const PRESS_RANGE: f32 = 3.0;

/// A stop, as a tour has made it.
#[derive(Clone)]
pub(super) struct Call {
    pub stop: Rc<Stop>,
    /// How long a stay or a held button lasted, and how long the tour had waited before.
    pub ticks: u32,
    pub pause: u32,
}

/// Why a tour goes no farther.
pub(super) enum Halt {
    Changed,
    /// The game is over, or a guard has been disturbed who must not be.
    Lost,
    /// It has come to the end of the timeline of a level that changes by itself.
    OutOfPlan,
    Problem(Problem),
}

/// What a tour has done to the level.
pub(super) struct Reaction {
    pub calls: Vec<Call>,
    /// The level as it goes on from there. `None` if the game is lost.
    pub world: Option<World>,
    /// What differs, and by which tick.
    pub subjects: Vec<Subject>,
    pub tick: u32,
    pub has_moved_player: bool,
    pub jostled: BTreeSet<usize>,
}

pub(super) enum Outcome {
    Nothing,
    OutOfPlan,
    Reaction(Box<Reaction>),
}

pub(super) struct Tour<'t, 'a, S> {
    pub session: &'t mut Session<'a, S>,
    world: &'t World,
    drive: Drive<'t>,
    home: &'t Runner,
    calls: Vec<Call>,
    /// The ticks for which it has waited on purpose since the last call.
    pause: u32,
    has_moved_player: bool,
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl<'t, 'a, S: Stage> Tour<'t, 'a, S> {
    pub async fn begin(
        session: &'t mut Session<'a, S>,
        world: &'t World,
        home: &'t Runner,
    ) -> Result<Self, Problem> {
        let mut drive = session.begin_drive(world).await?;
        drive.expect_changes(&session.unsteady);
        Ok(Self {
            drive,
            session,
            world,
            home,
            calls: Vec::new(),
            pause: 0,
            has_moved_player: false,
        })
    }

    pub fn level(&self) -> &'t Level {
        &self.world.level
    }

    pub fn triggers_touched(&self) -> usize {
        self.drive.triggers_touched()
    }

    /// Whether its mark has not gone, as a coin does.
    pub fn has(&self, stop: &Stop) -> bool {
        let (live, plan) = (&self.drive.timeline, &self.world.level.timeline);
        stop.mark().is_none_or(|it| {
            live.bounds_of_mark(it, live.end()).is_some()
                || plan.bounds_of_mark(it, live.end()).is_none()
        })
    }

    /// With no `ticks`, a stay lasts for as long as there is a point in it.
    pub async fn call(&mut self, stop: &Rc<Stop>, ticks: Option<u32>) -> Result<(), Halt> {
        let level = &self.world.level;
        if let Some(mark) = stop.mark() {
            self.session.tell(Phase::Trying(mark));
            self.rest(NOTICE_TICKS).await?;
            // It may come and go.
            while self.now() < stop.runner.tick()
                && level.bounds_of_mark(mark, self.now()).is_none()
            {
                self.rest(NOTICE_TICKS).await?;
            }
        }
        let visit = match stop.purpose {
            Purpose::Event(mark) => Some(Visit::to(level, mark, gait_of(&stop.runner))),
            Purpose::Slam(_) | Purpose::Place => None,
        };
        let manner = visit.as_ref().map(|it| it.manner);
        let idle = match (ticks, manner) {
            (None, Some(Manner::Lasting { is_timed: false })) => {
                Some(self.changing(Scope::Scripts, 2).await?)
            }
            _ => None,
        };
        let most = level
            .ticks(LEAST_STAY + self.session.request.patience)
            .min(ticks.unwrap_or(u32::MAX));
        self.calls.push(Call {
            stop: stop.clone(),
            ticks: 0,
            pause: std::mem::take(&mut self.pause),
        });
        self.session
            .place(&mut self.drive, &stop.runner, stop.mark());
        match visit {
            Some(visit) => self.visit(visit.lasting(most).in_passing(), idle).await,
            None if stop.mark().is_some() => self.stand(NOTICE_TICKS).await,
            None => self.fidget().await,
        }?;
        // The next throw would take this one's pebble out of the air.
        if ticks.is_none() && manner == Some(Manner::Thrown) {
            self.stand(level.ticks(FLIGHT_TIME)).await?;
        }
        let player = self.session.stage.player();
        let profile = Profile::of(&player, &self.drive.runner.mover, level.upright);
        match profile.can_do_more_than(&level.profile) {
            true => Err(Halt::Changed),
            false => Ok(()),
        }
    }

    /// Puts the player in a hazard. It tells the global place at which the game then lets it stand.
    pub async fn die(&mut self, runner: &Runner) -> Result<Option<Vec3>, Halt> {
        let (level, mut is_back) = (self.level(), false);
        self.rest(NOTICE_TICKS).await?;
        self.session.place(&mut self.drive, runner, None);
        let mut deadline = self.now() + level.ticks(RESPAWN_TIME);
        while self.now() < deadline {
            match self.step(self.drive.idle()).await {
                Err(Halt::Changed) if self.drive.changes.is_empty() => {
                    deadline += level.ticks(RESPAWN_TIME) * u32::from(!is_back);
                    is_back = true;
                }
                Err(halt) => return Err(halt),
                Ok(()) if is_back && self.drive.runner.reading.support.is_some() => {
                    return Ok(Some(level.upright.outward(self.drive.runner.feet())));
                }
                Ok(()) => {}
            }
        }
        Ok(None)
    }

    /// Lands, crouches, presses each button that a script may heed, and jumps.
    async fn fidget(&mut self) -> Result<(), Halt> {
        let (level, feet, now) = (self.level(), self.drive.runner.feet(), self.now());
        let has_a_button =
            |&mark: &usize| level.first_mark(mark).is_some_and(|it| it.press.is_some());
        let is_near = |mark| {
            (level.bounds_of_mark(mark, now)).is_some_and(|it| it.distance(feet) < PRESS_RANGE)
        };
        let heeded = &self.session.request.heeded;
        let may_press = !heeded.is_empty()
            && !(0..level.timeline.marks.len())
                .filter(has_a_button)
                .any(is_near);
        let mut command = self.drive.idle();
        command.input.crouch |= level.profile.may.crouch;
        self.step(command).await?;
        for &ability in heeded.iter().filter(|_| may_press) {
            command.ability = Some((ability, true));
            self.step(command).await?;
        }
        let mut jump = Command::default();
        (jump.input.jump_pressed, jump.input.jump_held) = (level.profile.may.jump, true);
        self.step(jump).await
    }

    /// A stay ends early once nothing changes but what is `idle`.
    async fn visit(&mut self, visit: Visit, idle: Option<BTreeSet<u64>>) -> Result<(), Halt> {
        let (level, step) = (&self.world.level, Move::Visit(visit));
        let mut pilot = step.pilot();
        for ticks in 1.. {
            self.calls
                .last_mut()
                .into_iter()
                .for_each(|it| it.ticks = ticks);
            let is_due =
                ticks % level.ticks(LEAST_STAY) == 0 && self.drive.runner.reading.support.is_some();
            let check = (idle.as_ref().filter(|_| is_due))
                .map(|it| (it, self.session.stage.variables(Scope::Scripts)));
            let command = level.outward(pilot.command(level, &self.drive.runner.reading));
            self.step(command).await?;
            let is_pointless = check.is_some_and(|(idle, before)| {
                let after = self.session.stage.variables(Scope::Scripts);
                after.changed_since(&before).all(|it| idle.contains(&it))
            });
            if is_pointless || pilot.is_over(level, &self.drive.runner.reading) {
                break;
            }
        }
        Ok(())
    }

    /// Until the level has no more one-off changes to make, and for `seconds` more. It learns which
    /// variables are not the player's doing.
    pub async fn settle(&mut self, seconds: f32) -> Result<(), Halt> {
        let level = &self.world.level;
        let ticks = level.rest_tick().unwrap_or(0).saturating_sub(self.now());
        self.rest(ticks + NOTICE_TICKS).await?;
        self.learn_noise(Scope::Scripts, level.ticks(seconds)).await
    }

    /// Halts if a trigger has come, or been switched on.
    pub fn look_for_marks(&mut self) -> Result<(), Halt> {
        let goals = self.session.request.goal_marks().end;
        self.drive.changes = new_marks(&self.world.level, &self.drive.timeline, goals);
        self.drive
            .changes
            .retain(|it| !self.session.unsteady.contains(it));
        self.drive
            .changes
            .is_empty()
            .then_some(())
            .ok_or(Halt::Changed)
    }

    /// What the scripts remember of the player, once it has left the last stop.
    pub async fn memory(&mut self) -> Result<Variables, Halt> {
        self.rest(NOTICE_TICKS).await?;
        self.learn_noise(self.session.scope, 1).await?;
        Ok(self.variables(self.session.scope))
    }

    /// But for those that change by themselves.
    pub fn variables(&mut self, scope: Scope) -> Variables {
        (self.session.stage.variables(scope)).without(&self.session.noise)
    }

    /// Noise changes in each of two spans of `ticks`. What changes only once is the late effect of a call.
    pub async fn learn_noise(&mut self, scope: Scope, ticks: u32) -> Result<(), Halt> {
        let first = self.changing(scope, ticks).await?;
        if !first.is_empty() {
            let second = self.changing(scope, ticks).await?;
            self.session.noise.extend(first.intersection(&second));
        }
        Ok(())
    }

    /// The variables that change while the player stands for `ticks`.
    async fn changing(&mut self, scope: Scope, ticks: u32) -> Result<BTreeSet<u64>, Halt> {
        let before = self.session.stage.variables(scope);
        self.stand(ticks).await?;
        let after = self.session.stage.variables(scope);
        Ok(after.changed_since(&before).collect())
    }

    /// A rest that the next call needs, and that a repeat of it so makes too.
    pub async fn pause(&mut self, ticks: u32) -> Result<(), Halt> {
        self.pause += ticks;
        self.rest(ticks).await
    }

    pub async fn rest(&mut self, ticks: u32) -> Result<(), Halt> {
        self.session.place(&mut self.drive, self.home, None);
        self.stand(ticks).await
    }

    async fn stand(&mut self, ticks: u32) -> Result<(), Halt> {
        for _ in 0..ticks {
            self.step(self.drive.idle()).await?;
        }
        Ok(())
    }

    async fn step(&mut self, command: Command) -> Result<(), Halt> {
        let level = &self.world.level;
        let end = self
            .session
            .take_step(&mut self.drive, command, None)
            .await?;
        self.has_moved_player = matches!(end, Some(End::Teleported(_) | End::Thrown(_)));
        if matches!(end, Some(End::Over(_))) || !self.session.is_calm() {
            Err(Halt::Lost)
        } else if self.has_moved_player || !self.drive.changes.is_empty() {
            Err(Halt::Changed)
        } else if self.now() >= level.timeline.end() && level.is_lively()
            || self.now() >= level.ticks(self.session.request.time_limit)
        {
            Err(Halt::OutOfPlan)
        } else {
            Ok(())
        }
    }

    pub fn now(&self) -> u32 {
        self.drive.timeline.end()
    }

    /// A script that throws the player on every tick is a force of which the copy knows nothing.
    pub async fn doubt_lasting_push(&mut self) -> Result<(), Problem> {
        let mark = self.calls.last().and_then(|it| it.stop.mark());
        let Some(mark) = mark.filter(|_| self.drive.was_thrown) else {
            return Ok(());
        };
        let rise = |tour: &Self| tour.drive.runner.reading.velocity.y;
        let before = rise(self);
        if let Err(Halt::Problem(problem)) = self.step(self.drive.idle()).await {
            return Err(problem);
        } else if before > 0.0 && rise(self) >= before {
            let (level, subject) = (&self.world.level, Subject::Mark(mark));
            self.session.doubt_at(level, subject, Reason::Pushes);
        }
        self.has_moved_player = true;
        Ok(())
    }

    /// Takes the player out, and watches the level until the tick `horizon` at least.
    pub async fn end(self, toured: Result<(), Halt>, horizon: u32) -> Result<Outcome, Problem> {
        let (planned, session, drive) = (&self.world.level, self.session, self.drive);
        let mut reaction = Reaction {
            calls: self.calls,
            world: None,
            subjects: drive.changes,
            jostled: drive.jostled,
            tick: drive.timeline.end(),
            has_moved_player: self.has_moved_player,
        };
        let has_changed = match toured {
            Err(Halt::Problem(problem)) => return Err(problem),
            Err(Halt::OutOfPlan) => return Ok(Outcome::OutOfPlan),
            Err(Halt::Lost) => return Ok(Outcome::Reaction(reaction.into())),
            Err(Halt::Changed) => true,
            Ok(()) => false,
        };
        let next = session.take_over(drive.timeline, drive.history).await?;
        let Some(mut next) = next.ok().filter(|_| session.is_calm()) else {
            return Ok(Outcome::Reaction(reaction.into()));
        };
        if !has_changed && next.level.profile == planned.profile {
            session.record_until(&mut next, horizon).await?;
            let (live, goals) = (&next.level.timeline, session.request.goal_marks().end);
            let at = |tick| (tick, differences(planned, live, tick, &reaction.jostled));
            let mut later = (next.level.start..live.end()).step_by(10).map(at);
            let is_news = |it: &[Subject]| it.iter().any(|it| !session.unsteady.contains(it));
            let later = later.find(|it| is_news(&it.1));
            (reaction.tick, reaction.subjects) =
                later.unwrap_or_else(|| (0, new_marks(planned, live, goals)));
            if !is_news(&reaction.subjects) {
                return Ok(Outcome::Nothing);
            }
        }
        reaction.world = Some(next);
        Ok(Outcome::Reaction(reaction.into()))
    }
}

fn gait_of(runner: &Runner) -> Gait {
    match runner.mover.state.stance().is_crouched() {
        true => Gait::Sneak,
        false => Gait::Walk,
    }
}
