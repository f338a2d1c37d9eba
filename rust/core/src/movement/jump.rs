//! What a press or a release of the jump button does: coyote time, the buffer and the cut.

use super::air_jump;
use super::event::Event;
use super::input::Input;
use super::state::{Cause, Cut, Footing, Press, State};
use super::tuning::{JumpTuning, Tuning};
use crate::time::within;

/// Acts on the button at the start of a tick. `boost` is the upward speed that the ground lends,
/// and `lands_soon` looks for ground within the buffer time.
pub(super) fn act(
    state: &mut State,
    tuning: &Tuning,
    input: &Input,
    boost: f64,
    lands_soon: impl FnOnce(&State) -> bool,
    events: &mut Vec<Event>,
) {
    let jump = &tuning.jump;
    let jumped = match state.footing {
        Footing::Grounded(ground) => {
            if input.jump_pressed {
                state.press = Some(Press::Kept);
            }
            let wanted = state.press == Some(Press::Kept) || jump.hold_to_rejump && input.jump_held;
            wanted && ground.wait == 0.0 && leave_ground(state, jump, boost, events)
        }
        Footing::Airborne(flight)
            if flight.cause == Cause::WalkedOff && is_recent(flight.clock, jump.coyote_time.0) =>
        {
            let wanted = input.jump_pressed || state.press == Some(Press::Kept);
            wanted && leave_ground(state, jump, 0.0, events)
        }
        _ => press_in_air(state, tuning, input, lands_soon, events),
    };
    // A fresh press proves a release, though no tick saw it.
    if !input.jump_held || input.jump_pressed && !jumped {
        cut(state, jump, events);
    }
}

/// Ages a waiting press at the end of a tick.
pub(super) fn age_press(state: &mut State, tuning: &JumpTuning, delta: f64) {
    let grounded = state.is_grounded();
    if let Some(Press::Buffered { age } | Press::Deferred { age }) = &mut state.press {
        *age += delta;
        if grounded {
            state.press = is_recent(*age, tuning.buffer_time.0).then_some(Press::Kept);
        }
    }
}

/// Stands in for [`act`] and [`age_press`] in a driven tick. A press waits no longer than the buffer.
pub(super) fn wait(state: &mut State, tuning: &JumpTuning, input: &Input, delta: f64) {
    let age = match state.press {
        _ if input.jump_pressed => delta,
        Some(Press::Buffered { age } | Press::Deferred { age }) => age + delta,
        Some(Press::Kept) => delta,
        None => return,
    };
    state.press = is_recent(age, tuning.buffer_time.0).then_some(Press::Buffered { age });
}

pub(super) fn is_waiting(state: &State, tuning: &JumpTuning) -> bool {
    state.press.is_some_and(|press| match press {
        Press::Buffered { age } | Press::Deferred { age } => is_recent(age, tuning.buffer_time.0),
        Press::Kept => true,
    })
}

fn is_recent(age: f64, limit: f64) -> bool {
    limit > 0.0 && within(age, limit)
}

fn leave_ground(state: &mut State, jump: &JumpTuning, boost: f64, events: &mut Vec<Event>) -> bool {
    state.press = None;
    state.take_off(Cause::Jump, jump.speed.0 + boost);
    if let Some(flight) = state.flight_mut() {
        flight.cut = Some(Cut {
            takeoff_speed: jump.speed.0,
            boost,
        });
    }
    events.push(Event::Jumped);
    true
}

/// Returns whether it made an air jump.
fn press_in_air(
    state: &mut State,
    tuning: &Tuning,
    input: &Input,
    lands_soon: impl FnOnce(&State) -> bool,
    events: &mut Vec<Event>,
) -> bool {
    let buffer_time = tuning.jump.buffer_time.0;
    let waiting = state.press.take();
    let jumps = if input.jump_pressed {
        if !state.can_air_jump(tuning) {
            state.press = Some(Press::Buffered { age: 0.0 });
            if let Some(flight) = state.flight_mut() {
                air_jump::note_miss(flight, tuning, events);
            }
        } else if buffer_time > 0.0 && lands_soon(state) {
            state.press = Some(Press::Deferred { age: 0.0 });
        }
        state.press.is_none()
    } else {
        state.press = waiting.filter(|press| match *press {
            Press::Buffered { age } | Press::Deferred { age } => is_recent(age, buffer_time),
            Press::Kept => false,
        });
        let overdue = state.press.is_none() && matches!(waiting, Some(Press::Deferred { .. }));
        overdue && state.can_air_jump(tuning)
    };
    if jumps {
        air_jump::perform(state, tuning, events);
    }
    jumps
}

fn cut(state: &mut State, jump: &JumpTuning, events: &mut Vec<Event>) {
    let Some(flight) = state.flight_mut() else {
        return;
    };
    let Some(Cut {
        takeoff_speed,
        boost,
    }) = flight.cut.take()
    else {
        return;
    };
    let speed = flight.rise - boost;
    let risen = (takeoff_speed.powi(2) - speed.powi(2)) / (2.0 * jump.gravity.0);
    let least = jump.speed_to_reach(jump.min_height.0 - risen);
    let cut_speed = (speed * jump.release_factor.0).max(least);
    if cut_speed < speed {
        flight.rise = cut_speed + boost;
        events.push(Event::JumpCut);
    }
}
