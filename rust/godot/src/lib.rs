//! Lightfoot's Godot nodes. They read and move the scene; the rules are in `lightfoot-core`.

#![deny(unsafe_code)]
// The web has no editor, so nothing there uses what other modules offer to that one.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod check;
mod copy;
mod debug_draw;
mod diagnostics;
#[cfg(not(target_family = "wasm"))]
mod editor;
mod exported;
#[allow(unsafe_code)]
mod ffi;
mod judge;
mod movers;
mod navigation;
mod physics;
mod quick_save;
mod replay;
mod route;
mod stealth;
mod support;

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;

use crate::diagnostics::{Monitor, Work, mean};

const MONITORS: [Monitor; 4] = [
    ("Lightfoot/Guards", || stealth::guard_count() as f64),
    ("Lightfoot/Rays per tick", || stealth::ray_count() as f64),
    ("Lightfoot/Guard microseconds", || mean(Work::Guards)),
    ("Lightfoot/Mover microseconds", || mean(Work::Movers)),
];

ffi::entry_point!(start, stop, between_frames);

fn start(stage: InitStage) {
    exported::start(stage);
    if stage != InitStage::MainLoop || support::in_editor() {
        return;
    }
    support::at_end_of_each_tick(|root, delta| {
        physics::placing::end_tick(root);
        stealth::sweep(delta);
        if !route::is_out_of_sight() {
            stealth::draw_cones();
        }
        debug_draw::draw_tick(root, delta.get());
    });
    if diagnostics::is_debug_game() {
        diagnostics::add_monitors(&MONITORS);
    }
}

fn between_frames() {
    route::between_frames();
}

fn stop(stage: InitStage) {
    if stage != InitStage::MainLoop {
        return;
    }
    stealth::shut_down();
    if diagnostics::is_debug_game() {
        debug_draw::clear();
        diagnostics::remove_monitors(&MONITORS);
    }
}
