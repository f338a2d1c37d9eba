//! Making a link's move, on the copy or on the real mover.

use glam::Vec3;

use super::link::Link;
use super::shimmy::LONGEST_SHIMMY;
use crate::movement::abilities::BuiltIn;
use crate::movement::bridge::{Command, Mover};
use crate::moves::steering::{self, Memory, Steer};
use crate::rollout::{Level, Reading, Spot, Support, across};

/// It has come down within this many metres of the height that it aimed for. A swimmer plunges.
const LEVEL: f32 = 0.45;
const PLUNGE: f32 = 1.5;
/// It has arrived this many metres short of its aim, or this many past it.
const SHORT: f32 = 0.3;
const PAST: f32 = 1.5;
/// Seconds in which a climber has to get on, and that a whole move may take.
const PATIENCE: f32 = 2.0;
const LONGEST: f32 = 60.0;
/// Seconds between two tries at pulling itself up.
const PULL_TIME: f32 = 0.8;

#[derive(Debug, Clone)]
pub(in crate::navigation) struct Crossing {
    pub link: Link,
    pub stage: Stage,
    /// Of this stage.
    pub memory: Memory,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::navigation) enum Stage {
    Leaping,
    Shimmying,
    /// On a ladder or a ledge.
    Climbing,
    Landing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::navigation) enum Progress {
    UnderWay,
    Done,
    Missed,
}

impl Crossing {
    pub fn new(link: Link) -> Self {
        Self {
            link,
            stage: Stage::Leaping,
            memory: Memory::default(),
        }
    }

    /// Whether it is still running up, and could stop short of the edge.
    pub fn can_abort(&self, now: &Reading, stopping_distance: f32) -> bool {
        let is_far = |it: Spot| across(it.local - now.feet).length() > stopping_distance;
        self.stage == Stage::Leaping
            && self.memory.cue.is_none()
            && self.link.leap.takeoff.is_some_and(is_far)
    }

    /// Upright, for the next step.
    pub fn command(&mut self, level: &Level, mover: &Mover, now: &Reading) -> Command {
        let (profile, gait, now) = (&level.profile, self.link.leap.gait, &thrown(now));
        match (self.stage, self.link.shimmy) {
            (Stage::Leaping, _) => self.link.leap.command(level, now, &mut self.memory),
            (Stage::Shimmying, Some(shimmy)) => shimmy.command(level, mover, now),
            // It lets go, over a floor that is below it.
            (Stage::Climbing, Some(shimmy)) if self.link.to.y < shimmy.exit.y + LEVEL => {
                let mut command = Command::default();
                command.input.crouch = true;
                command
            }
            (Stage::Shimmying | Stage::Climbing, shimmy) => {
                let stick = shimmy.map_or(self.heading(), |_| Vec3::ZERO);
                let mut command = steering::push(profile, now, stick, gait);
                let pulls =
                    is_hanging(mover) && self.memory.ticks % level.ticks(PULL_TIME).max(2) == 1;
                (command.input.jump_held, command.input.jump_pressed) = (pulls, pulls);
                command
            }
            (Stage::Landing, _) => {
                let stick = steering::to_stop_at(profile, self.link.to - now.feet, gait);
                steering::push(profile, now, stick, gait)
            }
        }
    }

    /// Call it once after each step.
    pub fn advance(&mut self, level: &Level, now: &Reading) -> Progress {
        let now = &thrown(now);
        self.memory.ticks += 1;
        if self.stage == Stage::Leaping && !self.link.leap.is_over(level, now, &mut self.memory) {
            return self.unless_late(level, LONGEST);
        }
        let is_early = matches!(self.stage, Stage::Leaping | Stage::Shimmying);
        let shimmies = is_early && self.link.shimmy.is_some_and(|it| !it.is_over(level, now));
        let stage = match now.support {
            Some(Support::Grip) if shimmies => Stage::Shimmying,
            Some(Support::Grip) => Stage::Climbing,
            _ if shimmies => return Progress::Missed,
            _ => Stage::Landing,
        };
        if std::mem::replace(&mut self.stage, stage) != stage {
            self.memory = Memory::default();
        }
        let offset = self.link.to - now.feet;
        let (ahead, aside) = (offset.dot(self.heading()), across(offset).length());
        let leeway = if now.is_on(Support::Water) {
            PLUNGE
        } else {
            LEVEL
        };
        match now.support {
            None => self.unless_late(level, LONGEST),
            Some(Support::Grip) if shimmies => self.unless_late(level, LONGEST_SHIMMY),
            Some(Support::Grip) => self.unless_stalled(level, offset.length()),
            // From above, as on a window's sill, it can still walk on and drop.
            Some(_) if offset.y > leeway + aside => Progress::Missed,
            Some(_)
                if (ahead > SHORT || now.is_driven)
                    && self.unless_stalled(level, offset.length()) == Progress::UnderWay =>
            {
                Progress::UnderWay
            }
            // Somebody may stand on the very spot.
            Some(_)
                if offset.y.abs() < leeway + aside / 4.0 && aside < PAST && ahead < PAST / 2.0 =>
            {
                Progress::Done
            }
            Some(_) => Progress::Missed,
        }
    }

    fn heading(&self) -> Vec3 {
        across(self.link.to - self.link.from).normalize_or_zero()
    }

    fn unless_late(&self, level: &Level, seconds: f32) -> Progress {
        match self.memory.ticks < level.ticks(seconds) {
            true => Progress::UnderWay,
            false => Progress::Missed,
        }
    }

    fn unless_stalled(&mut self, level: &Level, distance: f32) -> Progress {
        let is_stuck = self.memory.is_stuck(distance, &level.profile);
        let since = self.memory.ticks - self.memory.nearest.map_or(0, |it| it.1);
        match is_stuck && (self.stage == Stage::Landing || since > level.ticks(PATIENCE)) {
            true => Progress::Missed,
            false => Progress::UnderWay,
        }
    }
}

pub(in crate::navigation) fn is_hanging(mover: &Mover) -> bool {
    (mover.abilities.iter())
        .any(|it| it.status.active && matches!(it.rules, Some(BuiltIn::LedgeGrab(_))))
}

/// A spring is only a part of the flight.
fn thrown(now: &Reading) -> Reading {
    let mut now = now.clone();
    now.support.take_if(|it| *it == Support::Spring);
    now
}
