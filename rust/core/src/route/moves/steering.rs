//! A player's hands: the stick and buttons that each move takes.

use glam::Vec3;

use super::plan::{Act, Aim, Button, Leap, RELEASE_TICKS};
use crate::bounded::Bounded;
use crate::movement::Input;
use crate::route::level::{Command, Level};
use crate::route::profile::{Gait, Profile};
use crate::route::reading::Reading;
use crate::route::space::across;

/// It means to be over its target by this share of the flight.
pub const EARLINESS: f32 = 0.92;
/// How hard the stick works against a wrong speed. At 1 a nimble mover would shake.
const CORRECTION: f32 = 0.5;

/// `wanted` is a share of the top speed.
pub fn push(profile: &Profile, now: &Reading, wanted: Vec3, gait: Gait) -> Command {
    let input = Input {
        direction: profile.stick(wanted, now.velocity, gait),
        crouch: gait == Gait::Sneak && profile.can_crouch,
        sprint: gait == Gait::Sprint,
        ..Input::default()
    };
    Command {
        input,
        ability: None,
    }
}

/// The stick that stops it `offset` from where it is.
pub fn to_stop_at(profile: &Profile, offset: Vec3, gait: Gait) -> Vec3 {
    let seconds = profile.delta + profile.tuning.walk.braking_time.as_f32();
    across(offset) / (profile.top_speed(gait) * seconds)
}

/// Where `aim` lies, as a stick.
pub fn bearing(level: &impl Level, now: &Reading, aim: Aim) -> Vec3 {
    match aim {
        Aim::Heading(stick) => stick,
        Aim::Spot(spot) => across(level.locate(spot) - level.locate(now.spot)).normalize_or_zero(),
    }
}

/// For the step that is `elapsed` ticks after the leap's cue.
pub fn fly(level: &impl Level, now: &Reading, leap: &Leap, elapsed: u32) -> Command {
    let profile = level.profile();
    let latest = leap.acts_by(elapsed).find(|act| act.button.is_some());
    let is_pressing = latest.is_some_and(|act| act.delay == elapsed);
    let wanted = match leap.aim_at(elapsed) {
        Aim::Spot(spot) if !is_pressing && now.support.is_none() => {
            home_in(profile, now, level.locate(spot) - now.feet, leap.gait)
        }
        aim if now.support.is_some() => bearing(level, now, aim) * leap.pace,
        aim => bearing(level, now, aim),
    };
    let mut command = push(profile, now, wanted, leap.gait);
    command.input.jump_held = holds_jump(leap, elapsed);
    match latest.and_then(|act| act.button) {
        Some(Button::Jump) => command.input.jump_pressed = is_pressing,
        Some(Button::Ability(ability)) => command.ability = Some((ability, is_pressing)),
        None => {}
    }
    command
}

/// The stick that brings it down at `offset`, or as near as it can.
fn home_in(profile: &Profile, now: &Reading, offset: Vec3, gait: Gait) -> Vec3 {
    let rise = now.velocity.y;
    let air_jumps = if rise > 0.0 { now.air_jumps_left } else { 0 };
    let arc = profile.arc_to(offset.y, rise, profile.usable_air_jumps(air_jumps));
    if !arc.is_high_enough {
        return across(offset).normalize_or_zero();
    }
    let needed = across(offset) / (arc.seconds * EARLINESS).max(3.0 * profile.delta);
    let error = needed - across(now.velocity);
    (needed - across(now.momentum) + error * CORRECTION) / profile.top_speed(gait)
}

fn holds_jump(leap: &Leap, elapsed: u32) -> bool {
    let is_jump = |act: &&Act| act.button == Some(Button::Jump);
    let Some(last) = leap.acts_by(elapsed).find(is_jump) else {
        return false;
    };
    let mut later = leap.acts.iter().filter(|act| act.delay > elapsed);
    let is_next_near = (later.find(is_jump)).is_some_and(|it| it.delay - elapsed <= RELEASE_TICKS);
    let is_hop_over = last.delay == 0 && leap.hold.is_some_and(|ticks| elapsed >= ticks);
    last.delay == elapsed || !(is_next_near || is_hop_over)
}
