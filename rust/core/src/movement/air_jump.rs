//! Jumps in the air, and the window in which a press is one.

use std::ops::Range;

use super::event::{Event, Miss};
use super::state::{Cause, Cut, Flight, State};
use super::tuning::{AirJumpMode, Tuning};
use crate::time::{reached, within};

enum Verdict {
    Jump,
    Miss(Miss),
    /// There is no air jump to take or to miss.
    Nothing,
}

/// The seconds that a phase of 1 stands for.
fn phase_length(tuning: &Tuning) -> f64 {
    let length = tuning
        .air_jump
        .clip_length
        .map_or_else(|| tuning.jump.flight_time(), |clip| clip.0);
    // A jump may have no speed, or never come down.
    length.clamp(1e-3, 1e9)
}

pub(super) fn phase(flight: &Flight, tuning: &Tuning) -> f64 {
    if flight.cause.is_timed() {
        flight.clock / phase_length(tuning)
    } else {
        0.0
    }
}

/// `flight` is `None` on the ground.
pub(super) fn left(flight: Option<&Flight>, tuning: &Tuning) -> u8 {
    let count = tuning.air_jump.count.0 as u8;
    match flight {
        Some(flight) if flight.locked_out => 0,
        Some(flight) => count.saturating_sub(flight.air_jumps_used),
        None => count,
    }
}

pub(super) fn set_left(flight: &mut Flight, tuning: &Tuning, count: u8) {
    flight.air_jumps_used = left(None, tuning).saturating_sub(count);
    flight.locked_out = false;
}

fn judge(flight: &Flight, tuning: &Tuning) -> Verdict {
    let air = &tuning.air_jump;
    if left(Some(flight), tuning) == 0 {
        return Verdict::Nothing;
    }
    if !air.timed {
        return Verdict::Jump;
    }
    if !flight.cause.is_timed() {
        return Verdict::Nothing;
    }
    let length = phase_length(tuning);
    if !reached(flight.clock, air.window_start.0 * length) {
        Verdict::Miss(Miss::TooEarly)
    } else if !within(flight.clock, air.window_end.0 * length) {
        Verdict::Miss(Miss::TooLate)
    } else {
        Verdict::Jump
    }
}

pub(super) fn is_allowed(flight: &Flight, tuning: &Tuning) -> bool {
    matches!(judge(flight, tuning), Verdict::Jump)
}

/// Handles a press that is no air jump.
pub(super) fn note_miss(flight: &mut Flight, tuning: &Tuning, events: &mut Vec<Event>) {
    if let Verdict::Miss(reason) = judge(flight, tuning) {
        flight.locked_out = tuning.air_jump.miss_locks_out;
        events.push(Event::AirJumpMissed(reason));
    }
}

pub(super) fn perform(state: &mut State, tuning: &Tuning, events: &mut Vec<Event>) {
    let Some(flight) = state.flight_mut() else {
        return;
    };
    let air = &tuning.air_jump;
    let kept = match air.mode {
        AirJumpMode::Set => 0.0,
        AirJumpMode::Add if air.timed => flight.rise,
        AirJumpMode::Add => flight.rise.max(0.0),
    };
    flight.rise = kept + air.speed.0;
    flight.cause = Cause::AirJump;
    flight.clock = 0.0;
    flight.cut = Some(Cut {
        takeoff_speed: flight.rise,
        boost: 0.0,
    });
    flight.air_jumps_used += 1;
    events.push(Event::AirJumped);
    // The next jump has a window of its own, even if that one opens at once.
    set_window(state, false, events);
}

/// Announces whether a press on the next tick falls in a window.
pub(super) fn update_window(state: &mut State, tuning: &Tuning, events: &mut Vec<Event>) {
    set_window(
        state,
        tuning.air_jump.timed && state.can_air_jump(tuning),
        events,
    );
}

fn set_window(state: &mut State, open: bool, events: &mut Vec<Event>) {
    if std::mem::replace(&mut state.window_open, open) != open {
        events.push(if open {
            Event::WindowOpened
        } else {
            Event::WindowClosed
        });
    }
}

impl State {
    pub fn jump_phase(&self, tuning: &Tuning) -> f64 {
        self.flight().map_or(0.0, |flight| phase(flight, tuning))
    }

    /// Whether the rules for air jumps would take a press on the next tick.
    pub fn can_air_jump(&self, tuning: &Tuning) -> bool {
        self.flight()
            .is_some_and(|flight| is_allowed(flight, tuning))
    }

    pub(crate) fn air_jumps_left(&self, tuning: &Tuning) -> u8 {
        left(self.flight(), tuning)
    }

    /// The seconds from now in which a press would be an air jump. It may have begun, or be over.
    pub(crate) fn air_jump_window(&self, tuning: &Tuning) -> Option<Range<f32>> {
        let flight = self.flight().filter(|_| self.air_jumps_left(tuning) > 0)?;
        let air = &tuning.air_jump;
        if !air.timed {
            return Some(-flight.clock as f32..f32::INFINITY);
        }
        let from_now = |phase: f64| (phase * phase_length(tuning) - flight.clock) as f32;
        let window = from_now(air.window_start.0)..from_now(air.window_end.0);
        flight.cause.is_timed().then_some(window)
    }
}
