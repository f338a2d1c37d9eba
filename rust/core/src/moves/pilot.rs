//! Making moves, step by step.

use super::steering::{Memory, Steer};
use super::{Leap, Push, Visit, Wait, Walk};
use crate::movement::bridge::Command;
use crate::rollout::{Fault, Gait, Level, Reading, Rollout, Runner};

/// No move but a wait takes more seconds than this. A zip line may come near.
const LONGEST_MOVE: f32 = 40.0;

#[derive(Debug, Clone)]
pub(crate) enum Move {
    Wait(Wait),
    Walk(Walk),
    Push(Push),
    Leap(Leap),
    Visit(Visit),
}

/// The hands of a player who is making one move, on the copy or on the real mover.
pub(crate) struct Pilot<'a> {
    steer: &'a dyn Steer,
    memory: Memory,
}

impl Move {
    pub fn gait(&self) -> Gait {
        match *self {
            Self::Wait(Wait { gait, .. })
            | Self::Walk(Walk { gait, .. })
            | Self::Push(Push { gait, .. })
            | Self::Leap(Leap { gait, .. })
            | Self::Visit(Visit { gait, .. }) => gait,
        }
    }

    pub fn pilot(&self) -> Pilot<'_> {
        Pilot {
            steer: match self {
                Self::Wait(it) => it,
                Self::Walk(it) => it,
                Self::Push(it) => it,
                Self::Leap(it) => it,
                Self::Visit(it) => it,
            },
            memory: Memory::default(),
        }
    }

    /// Whether it takes no step from `now`.
    pub fn is_moot(&self, now: &Reading) -> bool {
        matches!(self, Self::Wait(it) if it.until <= now.tick)
    }

    pub fn make(&self, rollout: &mut Rollout, runner: &mut Runner) -> Result<(), Fault> {
        self.make_while(rollout, runner, |_, _, _| true)
    }

    /// `goes_on` sees each step but those of a wait, with the ticks since the move's take-off.
    pub fn make_while(
        &self,
        rollout: &mut Rollout,
        runner: &mut Runner,
        mut goes_on: impl FnMut(&Rollout, &Runner, Option<u32>) -> bool,
    ) -> Result<(), Fault> {
        if let Self::Wait(wait) = self {
            return wait.make(rollout, runner);
        }
        let (level, mut pilot) = (rollout.level, self.pilot());
        for _ in 0..level.ticks(LONGEST_MOVE) {
            let command = pilot.command(level, &runner.reading);
            let elapsed = pilot.memory.cue.map(|cue| pilot.memory.ticks - cue);
            rollout.step(runner, command)?;
            if !goes_on(rollout, runner, elapsed) || pilot.is_over(level, &runner.reading) {
                return Ok(());
            }
        }
        Err(Fault::Lost)
    }
}

impl Pilot<'_> {
    /// Upright.
    pub fn command(&mut self, level: &Level, now: &Reading) -> Command {
        self.steer.command(level, now, &mut self.memory)
    }

    /// Call it once after each step.
    pub fn is_over(&mut self, level: &Level, now: &Reading) -> bool {
        self.memory.ticks += 1;
        self.steer.is_over(level, now, &mut self.memory)
    }
}
