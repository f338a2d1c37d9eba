//! Stepping up to a mark that the player has just reached, and doing there what the mark asks.

use std::ops::Range;

use glam::Vec3;

use super::steering::{self, Memory, Steer};
use crate::movement::bridge::Command;
use crate::rollout::{Gait, Level, Reading, across};
use crate::timeline::{Manner, Reach};

/// In seconds: stepping up at most, then standing before a press, and after it.
const APPROACH_TIME: f32 = 0.4;
const SETTLING_TIME: f32 = 0.15;
const PRESS_TICKS: u32 = 3;
/// The seconds of a stay in which the player holds jump, and crouch.
const HOP: Range<f32> = 0.0..0.5;
const CROUCH: Range<f32> = 1.1..1.4;
/// An Area3D tells of a body within this many ticks, and a deferred change follows.
const NOTICE_TICKS: u32 = 4;
/// It has stepped up within this many metres.
const NEAR: f32 = 0.2;

#[derive(Debug, Clone)]
pub(crate) struct Visit {
    pub mark: usize,
    pub manner: Manner,
    pub gait: Gait,
    press: Option<usize>,
    /// For a stay or a held button, the ticks of the whole visit.
    ticks: u32,
    /// Its button is aimed at the mark from where the player is.
    is_aimed: bool,
    /// It may end in the air.
    is_in_passing: bool,
}

impl Visit {
    pub fn to(level: &Level, mark: usize, gait: Gait) -> Self {
        let found = level.first_mark(mark);
        Self {
            mark,
            manner: found.map_or(Manner::Plain, |it| it.manner),
            gait,
            press: found.and_then(|it| it.press),
            ticks: 0,
            is_aimed: found
                .is_some_and(|it| matches!(it.reach, Reach::Usable { .. } | Reach::Throw(_))),
            is_in_passing: false,
        }
    }

    pub fn lasting(self, ticks: u32) -> Self {
        Self { ticks, ..self }
    }

    /// As long as one that was made from inside the mark and took `ticks`.
    pub fn outlasting(self, level: &Level, ticks: u32) -> Self {
        self.lasting(ticks + level.ticks(APPROACH_TIME))
    }

    pub fn in_passing(self) -> Self {
        Self {
            is_in_passing: true,
            ..self
        }
    }

    fn settling_ticks(&self, level: &Level) -> u32 {
        if self.is_aimed {
            0
        } else {
            level.ticks(SETTLING_TIME)
        }
    }

    fn hold_ticks(&self, level: &Level) -> u32 {
        match self.manner {
            Manner::Plain | Manner::FarFetched | Manner::Thrown => PRESS_TICKS,
            Manner::Held(seconds) => level.ticks(seconds) + PRESS_TICKS,
            Manner::Lasting { .. } => u32::MAX,
        }
    }
}

impl Steer for Visit {
    fn command(&self, level: &Level, now: &Reading, memory: &mut Memory) -> Command {
        let profile = &level.profile;
        let aim = level.aim_for_mark(self.mark, now.feet, now.tick);
        let offset = aim.map_or(Vec3::ZERO, |it| across(it - now.feet));
        let ahead = now.feet + offset.clamp_length_max(profile.radius);
        let has_floor = level
            .ray(now.tick, ahead + Vec3::Y / 2.0, ahead - Vec3::Y / 2.0)
            .is_some();
        if self.is_aimed
            || offset.length() < NEAR
            || !has_floor
            || memory.ticks >= level.ticks(APPROACH_TIME)
        {
            memory.cue.get_or_insert(memory.ticks);
        }
        let Some(cue) = memory.cue else {
            let stick = steering::to_stop_at(profile, offset, self.gait);
            return steering::push(profile, now, stick, self.gait);
        };
        let mut command = steering::push(profile, now, Vec3::ZERO, self.gait);
        let Some(ticks) = (memory.ticks - cue).checked_sub(self.settling_ticks(level)) else {
            return command;
        };
        match (self.press, self.manner) {
            (Some(ability), _) => {
                command.ability = (ticks < self.hold_ticks(level)).then_some((ability, ticks == 0));
                let eye = now.feet + Vec3::Y * profile.height * 0.9;
                let target = level
                    .bounds_of_mark(self.mark, now.tick)
                    .filter(|_| self.is_aimed);
                command.aim = target.map_or(Vec3::ZERO, |it| it.centre() - eye);
            }
            (None, Manner::Lasting { .. }) => {
                let (input, seconds) = (&mut command.input, ticks as f32 * profile.delta);
                input.jump_held = profile.may.jump && HOP.contains(&seconds);
                input.jump_pressed = input.jump_held && ticks == 0;
                input.crouch |= profile.may.crouch && CROUCH.contains(&seconds);
            }
            (None, _) => {}
        }
        command
    }

    fn is_over(&self, level: &Level, now: &Reading, memory: &mut Memory) -> bool {
        let end = |cue| match (self.manner, self.press) {
            (Manner::Lasting { .. }, _) => self.ticks,
            (_, Some(_)) => {
                cue + self.settling_ticks(level)
                    + self.hold_ticks(level)
                    + level.ticks(SETTLING_TIME)
            }
            (_, None) => cue,
        };
        let is_due = (memory.cue).is_some_and(|cue| memory.ticks >= end(cue).max(NOTICE_TICKS));
        is_due && (self.is_in_passing || now.support.is_some())
    }
}
