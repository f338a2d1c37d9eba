//! Stepping up to a mark that the player has just reached, and pressing its button if it has one.

use glam::Vec3;

use super::steering::{self, Memory, Steer};
use crate::movement::bridge::Command;
use crate::rollout::{Gait, Level, Reading, across};

/// In seconds: stepping up at most, then standing before a press, and after it.
const APPROACH_TIME: f32 = 0.4;
const SETTLING_TIME: f32 = 0.15;
const STAY_TIME: f32 = 5.0;
const PRESS_TICKS: u32 = 3;
/// An Area3D tells of a body within this many ticks, and a deferred change follows.
const NOTICE_TICKS: u32 = 4;
/// It has stepped up within this many metres.
const NEAR: f32 = 0.2;

#[derive(Debug, Clone)]
pub(crate) struct Visit {
    pub mark: usize,
    press: Option<usize>,
    /// It stays for a while, and then jumps on the spot.
    stays: bool,
    pub gait: Gait,
}

impl Visit {
    pub fn to(level: &Level, mark: usize, gait: Gait) -> Self {
        let found = level
            .timeline
            .marks
            .get(mark)
            .and_then(|it| it.from(level.start).next());
        let (press, is_far_fetched) =
            found.map_or((None, false), |it| (it.1.press, it.1.is_far_fetched));
        Self {
            mark,
            press,
            stays: is_far_fetched && press.is_none(),
            gait,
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
        if offset.length() < NEAR || !has_floor || memory.ticks >= level.ticks(APPROACH_TIME) {
            memory.cue.get_or_insert(memory.ticks);
        }
        let Some(cue) = memory.cue else {
            return steering::push(
                profile,
                now,
                steering::to_stop_at(profile, offset, self.gait),
                self.gait,
            );
        };
        let since_press = (memory.ticks - cue).checked_sub(level.ticks(SETTLING_TIME));
        let mut command = steering::push(profile, now, Vec3::ZERO, self.gait);
        command.ability = (self.press.zip(since_press.filter(|&it| it < PRESS_TICKS)))
            .map(|(it, ticks)| (it, ticks == 0));
        let since_jump = (memory.ticks - cue)
            .checked_sub(level.ticks(STAY_TIME))
            .filter(|_| self.stays && profile.may.jump);
        (command.input.jump_held, command.input.jump_pressed) =
            (since_jump.is_some(), since_jump == Some(0));
        command
    }

    fn is_over(&self, level: &Level, now: &Reading, memory: &mut Memory) -> bool {
        let pressing = match self.press {
            Some(_) => 2 * level.ticks(SETTLING_TIME) + PRESS_TICKS,
            None if self.stays => level.ticks(STAY_TIME + SETTLING_TIME),
            None => 0,
        };
        let is_due = memory
            .cue
            .is_some_and(|cue| memory.ticks >= (cue + pressing).max(NOTICE_TICKS));
        is_due && now.support.is_some()
    }
}
