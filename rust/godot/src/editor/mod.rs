//! What designers see: previews, warnings and the inspector, and the aids of a debug game.
//!
//! It only reads the nodes. They call the few hooks below, and know nothing else of it.

mod canvas;
mod debug;
mod preview;
mod roster;
mod sketch;

pub(crate) use debug::{
    draw_tick, is_drawing, note_noise, set_drawing, start_debugging, stop_debugging,
};
