//! A move in the making.

use glam::Vec3;

use super::plan::{Aim, Cue, Leap, Move};
use super::steering;
use super::trail::Passage;
use crate::route::course::{Course, Mishap, Runner};
use crate::route::level::{Command, Level};
use crate::route::profile::Gait;
use crate::route::reading::{Reading, Support};
use crate::route::space::{Spot, across};

/// A walk has arrived within this many metres across, and this many up or down.
const NEAR: f32 = 0.2;
const LEVEL: f32 = 0.5;
/// Seconds after which a walk that comes no nearer is stuck.
const STUCK_TIME: f32 = 0.4;
/// Seconds after its last act by which a leap that never left the ground is over.
const GROUND_ACT_TIME: f32 = 0.3;
/// No move but a wait takes more seconds than this. A zip line may come near.
const LONGEST_MOVE: f32 = 40.0;
/// A visit's seconds: stepping up, then standing before and after the press.
const APPROACH_TIME: f32 = 0.5;
const SETTLING_TIME: f32 = 0.15;
const PRESS_TICKS: u32 = 3;

#[derive(Clone)]
pub struct Run<S> {
    pub plan: Move,
    pub runner: Runner<S>,
    /// How many steps it has made, and the input of the last.
    pub ticks: u32,
    pub command: Command,
    /// The steps that it had made at its cue, and where it was.
    cued: Option<(u32, Spot)>,
    /// From its start to its aim.
    span: f32,
    has_flown: bool,
    /// The nearest that a walk has been to its end, and when.
    nearest: (f32, u32),
}

impl<S: Clone> Run<S> {
    pub fn new(plan: Move, runner: Runner<S>) -> Self {
        Self {
            plan,
            runner,
            ticks: 0,
            command: Command::default(),
            cued: None,
            span: 0.0,
            has_flown: false,
            nearest: (f32::INFINITY, 0),
        }
    }

    pub fn reading(&self) -> &Reading {
        self.runner.reading()
    }

    /// The steps since a leap's cue.
    pub fn since_cue(&self) -> Option<u32> {
        self.cued.map(|(tick, _)| self.ticks - tick)
    }

    /// Where a leap's cue came.
    pub fn mark(&self) -> Option<Spot> {
        self.cued.map(|(_, spot)| spot)
    }

    pub fn leap_mut(&mut self) -> Option<&mut Leap> {
        match &mut self.plan {
            Move::Leap(leap) => Some(leap),
            _ => None,
        }
    }

    /// Turns a push whose last step began at `edge`, and ended in the air, into a fall.
    pub fn fall_from(&mut self, edge: Spot) {
        if let Move::Push { stick, gait, .. } = self.plan {
            let cue = self.ticks - 1;
            self.plan = Move::Leap(Leap::new(Aim::Heading(stick), gait, Cue::Tick(cue), None));
            (self.cued, self.has_flown) = (Some((cue, edge)), true);
        }
    }

    /// Makes one step, and tells whether the move is done. A mishap leaves the runner as it was.
    pub fn advance<L: Level<Saved = S>>(
        &mut self,
        course: &mut Course<L>,
    ) -> Result<bool, Mishap<S>> {
        self.take_cue(&course.level);
        self.command = self.next_command(course);
        self.runner = course.step(&self.runner, self.command)?;
        self.ticks += 1;
        self.has_flown |= self.cued.is_some() && self.reading().support.is_none();
        self.is_done(course).ok_or(Mishap::Lost)
    }

    /// The move as it was made, so that the same start gives the same steps again.
    pub fn passage(&self, tick: u32) -> Passage {
        let mut plan = self.plan.clone();
        match &mut plan {
            Move::Push { ticks, .. } => *ticks = self.ticks,
            Move::Wait { until, .. } => *until = tick,
            Move::Leap(leap) => {
                leap.cue = self.cued.map_or(Cue::Open, |(tick, _)| Cue::Tick(tick));
                (leap.acts).retain(|act| Some(act.delay) < self.since_cue());
            }
            Move::WalkTo { .. } | Move::Visit { .. } => {}
        }
        Passage {
            mark: self.mark(),
            span: self.span,
            ..Passage::new(plan, self.reading(), tick - self.ticks..tick)
        }
    }

    fn take_cue(&mut self, level: &impl Level) {
        let (Move::Leap(leap), None, now) = (&self.plan, self.cued, self.runner.reading()) else {
            return;
        };
        if let (0, Aim::Spot(spot)) = (self.ticks, leap.aim) {
            self.span = level.locate(spot).distance(level.locate(now.spot));
        }
        let is_due = match leap.cue {
            Cue::Open => false,
            Cue::Tick(tick) => self.ticks >= tick,
            Cue::Mark(spot, latest) => {
                let way = steering::bearing(level, now, leap.aim).normalize_or_zero();
                let left = (level.locate(spot) - level.locate(now.spot)).dot(way);
                let stride = now.velocity.dot(way) * level.profile().delta;
                left < (stride - 1e-3).max(1e-3) || self.ticks >= latest
            }
        };
        self.cued = is_due.then_some((self.ticks, now.spot));
    }

    fn next_command<L: Level>(&self, course: &mut Course<L>) -> Command {
        let (level, now, gait) = (&course.level, self.reading(), self.plan.gait());
        let offset_of = |spot| level.locate(spot) - level.locate(now.spot);
        let wanted = match self.plan {
            Move::Push { stick, .. } => stick,
            Move::Wait { at: Some(spot), .. } if now.support == Some(Support::Ground) => {
                steering::to_stop_at(level.profile(), offset_of(spot), gait)
            }
            Move::Wait { .. } => Vec3::ZERO,
            Move::WalkTo { spot, .. } => steering::bearing(level, now, Aim::Spot(spot)),
            Move::Leap(ref leap) => match self.since_cue() {
                Some(elapsed) => return steering::fly(level, now, leap, elapsed),
                None => steering::bearing(level, now, leap.aim) * leap.pace,
            },
            Move::Visit { goal, press } => return self.visit(course, goal, press),
        };
        steering::push(level.profile(), now, wanted, gait)
    }

    fn visit<L: Level>(
        &self,
        course: &mut Course<L>,
        goal: usize,
        press: Option<usize>,
    ) -> Command {
        let (now, pressed_at) = (self.reading(), press_tick(course));
        let mut wanted = Vec3::ZERO;
        if self.ticks < course.ticks(APPROACH_TIME) {
            let offset = across(course.level.goal(goal).centre() - now.feet);
            let ahead =
                now.feet + offset.clamp_length_max(course.profile().radius) + Vec3::Y * LEVEL;
            let below = course.level.surface_below(ahead, 2.0 * LEVEL);
            if below.is_some_and(|it| it.is_floor) {
                wanted = steering::to_stop_at(course.profile(), offset, Gait::Walk);
            }
        }
        let is_held = (pressed_at..pressed_at + PRESS_TICKS).contains(&self.ticks);
        Command {
            ability: (press.filter(|_| is_held)).map(|it| (it, self.ticks == pressed_at)),
            ..steering::push(course.profile(), now, wanted, Gait::Walk)
        }
    }

    /// `None` if it never will be.
    fn is_done<L: Level>(&mut self, course: &Course<L>) -> Option<bool> {
        let now = self.runner.reading();
        let is_supported = now.support.is_some();
        let is_done = match self.plan {
            Move::Push { ticks, .. } => return Some(self.ticks >= ticks),
            Move::Wait { until, .. } => return Some(course.tick() >= until),
            Move::WalkTo { spot, .. } => {
                let offset = course.level.locate(spot) - now.feet;
                if offset.length() < self.nearest.0 - 0.01 {
                    self.nearest = (offset.length(), self.ticks);
                }
                let patience = course.ticks(STUCK_TIME) + course.profile().turnaround();
                (self.ticks - self.nearest.1 <= patience).then_some(())?;
                let near = NEAR.max(now.velocity.length() * course.profile().delta * 0.6);
                is_supported && across(offset).length() < near && offset.y.abs() < LEVEL
            }
            Move::Leap(ref leap) => {
                let last_act = leap.acts.last().map_or(0, |act| act.delay);
                let is_spent = self.since_cue() > Some(last_act + course.ticks(GROUND_ACT_TIME));
                let is_under_way = now.is_driven && now.velocity.length() > 0.1;
                is_supported && (self.has_flown || is_spent && !is_under_way)
            }
            Move::Visit { goal, press } => {
                let pressed_at = press_tick(course);
                let is_pressing = press.is_some() && self.ticks == pressed_at;
                (is_supported && (!is_pressing || now.goals.contains(&goal))).then_some(())?;
                self.ticks >= pressed_at + PRESS_TICKS + course.ticks(SETTLING_TIME)
            }
        };
        (is_done || self.ticks < course.ticks(LONGEST_MOVE)).then_some(is_done)
    }
}

fn press_tick<L: Level>(course: &Course<L>) -> u32 {
    course.ticks(APPROACH_TIME + SETTLING_TIME)
}
