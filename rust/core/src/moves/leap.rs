//! A run-up and a flight, with the presses of jump and of abilities that it takes.

use glam::Vec3;

use super::steering::{self, Memory, Steer};
use crate::movement::bridge::Command;
use crate::rollout::{Gait, Level, Reading, Spot, Support, across};

/// A player has to let go of jump before pressing it again, which may cut the first jump short.
pub(crate) const RELEASE_TICKS: u32 = 2;
/// Seconds after its last press by which a leap that has not left its support is over.
const PRESS_TIME: f32 = 0.3;
/// Feet this many metres below a floor are high enough to make for it.
const HIGH_ENOUGH: f32 = 0.15;

/// With no press, it is a fall.
#[derive(Debug, Clone)]
pub(crate) struct Leap {
    /// Where it is to come down.
    pub aim: Spot,
    pub vias: Vec<Via>,
    pub gait: Gait,
    /// It runs here first, and its presses count from here. With none, they count from its start.
    pub takeoff: Option<Spot>,
    /// In order of time.
    pub presses: Vec<Press>,
    /// For a short hop, the ticks for which the first jump is held.
    pub hop: Option<u32>,
}

/// A place to pass on the way to the aim.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Via {
    /// Beside an obstacle.
    Round(Spot),
    /// Beside a floor overhead. The mover stays there until it is high enough, or can rise no more.
    Below(Spot),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Press {
    /// In ticks.
    pub delay: u32,
    pub button: Button,
    /// The stick from then on, in place of making for the aim.
    pub heading: Option<Vec3>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Button {
    Jump,
    Ability(usize),
}

impl Leap {
    pub fn to(aim: Spot, gait: Gait) -> Self {
        Self {
            aim,
            vias: Vec::new(),
            gait,
            takeoff: None,
            presses: Vec::new(),
            hop: None,
        }
    }

    pub fn with(&self, press: Press) -> Self {
        let mut longer = self.clone();
        longer.presses.push(press);
        longer
    }

    /// The ticks since its take-off. `None` until then.
    fn elapsed(&self, level: &Level, now: &Reading, memory: &mut Memory) -> Option<u32> {
        let is_there = self.takeoff.is_none_or(|spot| {
            let offset = across(steering::offset(level, now, spot));
            let bearing = *memory.bearing.get_or_insert(offset.normalize_or_zero());
            let stride = now.velocity.dot(bearing) * level.profile.delta;
            let is_blocked =
                memory.cue.is_none() && memory.is_stuck(offset.length(), &level.profile);
            offset.dot(bearing) < (stride / 2.0).max(0.005) || is_blocked
        });
        if is_there && memory.cue.is_none() {
            (memory.cue, memory.nearest) = (Some(memory.ticks), None);
        }
        Some(memory.ticks - memory.cue?)
    }

    fn stick(&self, level: &Level, now: &Reading, elapsed: u32, memory: &mut Memory) -> Vec3 {
        let (profile, to_aim) = (&level.profile, steering::offset(level, now, self.aim));
        let has_more = self.presses.last().is_some_and(|it| it.delay >= elapsed);
        let mut made = self.presses.iter().rev().filter(|it| it.delay <= elapsed);
        if let Some(heading) = made.next().and_then(|it| it.heading) {
            return heading;
        }
        while let Some(&via) = self.vias.get(memory.vias_passed) {
            let is_spent = !has_more && now.support.is_none() && now.velocity.y <= 0.0;
            match via {
                Via::Round(spot) => {
                    let offset = across(steering::offset(level, now, spot));
                    if offset.length() > 1.5 * profile.stride(self.gait) + profile.radius / 3.0 {
                        return offset.normalize();
                    }
                }
                Via::Below(spot) if to_aim.y > HIGH_ENOUGH && !is_spent => {
                    return steering::to_stop_at(
                        profile,
                        steering::offset(level, now, spot),
                        self.gait,
                    );
                }
                Via::Below(_) => {}
            }
            memory.vias_passed += 1;
        }
        // A press that is yet to come would spoil any reckoning of the flight.
        match now.support.is_none() && !has_more && to_aim.y <= 0.0 {
            true => steering::to_land_at(profile, now, to_aim, self.gait),
            false if now.support.is_none() => steering::to_stop_at(profile, to_aim, self.gait),
            false => across(to_aim).normalize_or_zero(),
        }
    }

    fn holds_jump(&self, elapsed: u32) -> bool {
        let jumps = || self.presses.iter().filter(|it| it.button == Button::Jump);
        let Some((index, last)) = jumps()
            .enumerate()
            .take_while(|it| it.1.delay <= elapsed)
            .last()
        else {
            return false;
        };
        let is_next_near = jumps()
            .nth(index + 1)
            .is_some_and(|it| it.delay - elapsed <= RELEASE_TICKS);
        let is_hop_over = index == 0 && self.hop.is_some_and(|ticks| elapsed >= last.delay + ticks);
        last.delay == elapsed || !(is_next_near || is_hop_over)
    }
}

impl Steer for Leap {
    fn command(&self, level: &Level, now: &Reading, memory: &mut Memory) -> Command {
        let Some(elapsed) = self.elapsed(level, now, memory) else {
            let offset = self
                .takeoff
                .map_or(Vec3::ZERO, |it| steering::offset(level, now, it));
            return steering::push(
                &level.profile,
                now,
                across(offset).normalize_or_zero(),
                self.gait,
            );
        };
        let stick = self.stick(level, now, elapsed, memory);
        let mut command = steering::push(&level.profile, now, stick, self.gait);
        command.input.jump_held = self.holds_jump(elapsed);
        if let Some(press) = self.presses.iter().rfind(|it| it.delay <= elapsed) {
            match press.button {
                Button::Jump => command.input.jump_pressed = press.delay == elapsed,
                Button::Ability(ability) => {
                    command.ability = Some((ability, press.delay == elapsed))
                }
            }
        }
        command
    }

    fn is_over(&self, level: &Level, now: &Reading, memory: &mut Memory) -> bool {
        let Some(cue) = memory.cue else {
            return false;
        };
        let since_press = match self.presses.last() {
            Some(press) => (memory.ticks - cue).checked_sub(press.delay + 1),
            None => Some(u32::MAX),
        };
        memory.has_flown |= since_press.is_some() && now.support.is_none();
        let Some(support) = now.support else {
            return false;
        };
        let distance = steering::offset(level, now, self.aim).length();
        let has_begun_elsewhere = *memory.first_support.get_or_insert(support) != support;
        let is_idle = || since_press.is_some_and(|it| it > level.ticks(PRESS_TIME));
        let is_under_way = now.is_driven && now.velocity.length() > 0.1;
        support == Support::Spring
            || since_press.is_some() && (memory.has_flown || has_begun_elsewhere)
            || is_idle()
                && !is_under_way
                && (distance < 0.2 || memory.is_stuck(distance, &level.profile))
    }
}
