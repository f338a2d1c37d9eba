//! Lightfoot's Godot nodes. They read and move the scene; the rules are in `lightfoot-core`.

#![deny(unsafe_code)]

mod diagnostics;
mod editor;
mod exported;
#[allow(unsafe_code)]
mod ffi;
mod movers;
#[allow(unsafe_code)]
mod physics;
mod replay;
mod stealth;
mod support;

use godot::prelude::*;

ffi::entry_point!(start, stop);

fn start(stage: InitStage) {
    exported::silence_help_text_warning(stage);
    stealth::schedule_sweeps(stage);
    editor::start_debugging(stage);
}

fn stop(stage: InitStage) {
    editor::stop_debugging(stage);
}
