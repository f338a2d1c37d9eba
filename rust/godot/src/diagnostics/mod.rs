//! What a debug game records about itself, for the debugger's monitors and the debug drawing.

mod debug_switch;
mod monitors;
mod stopwatch;
#[cfg(debug_assertions)]
mod unlisted;

pub(crate) use debug_switch::{
    is_debug_game, is_drawing, note_noise, note_way, set_drawing, take_noises, take_ways,
};
pub(crate) use monitors::{Monitor, add_monitors, remove_monitors};
pub(crate) use stopwatch::{Work, mean, stopwatch};
#[cfg(debug_assertions)]
pub(crate) use unlisted::read_unlisted;
