//! The aids of a running debug game: `Lightfoot.debug_draw`, and the debugger's monitors.

mod monitors;
mod overlay;
mod senses;
mod trail;

use std::cell::{Cell, RefCell};

use godot::classes::{Os, World3D};
use godot::prelude::*;
use lightfoot_core::stealth::Noise;
use overlay::Overlay;
use senses::Ripple;

use crate::support::in_editor;

thread_local! {
    static IS_DRAWING: Cell<bool> = const { Cell::new(false) };
    /// Taken out while it draws, since adding a node runs scripts.
    static OVERLAY: Cell<Option<Box<Overlay>>> = const { Cell::new(None) };
    static NEW_NOISES: RefCell<Vec<Ripple>> = const { RefCell::new(Vec::new()) };
}

fn is_debug_game() -> bool {
    Os::singleton().is_debug_build() && !in_editor()
}

pub(crate) fn start_debugging(stage: InitStage) {
    if stage == InitStage::MainLoop && is_debug_game() {
        monitors::add();
    }
}

/// The engine must hold none of the library's closures once that is unloaded.
pub(crate) fn stop_debugging(stage: InitStage) {
    if stage == InitStage::MainLoop && is_debug_game() {
        set_drawing(false);
        monitors::remove();
    }
}

pub(crate) fn is_drawing() -> bool {
    IS_DRAWING.get()
}

/// It stays off in the editor and in a release export.
pub(crate) fn set_drawing(is_on: bool) {
    IS_DRAWING.set(is_on && is_debug_game());
    if !is_on {
        OVERLAY.take();
        NEW_NOISES.take();
    }
}

/// Runs at the end of each tick, while the world may be queried.
pub(crate) fn draw_tick(root: &Node, seconds: f64) {
    if !is_drawing() {
        return;
    }
    let mut overlay = OVERLAY
        .take()
        .unwrap_or_else(|| Box::new(Overlay::new(root.get_tree())));
    overlay.draw(NEW_NOISES.take(), seconds as f32);
    OVERLAY.set(is_drawing().then_some(overlay));
}

pub(crate) fn note_noise<K>(world: &Gd<World3D>, noise: &Noise<K>) {
    if is_drawing() {
        NEW_NOISES.with_borrow_mut(|noises| noises.push(Ripple::new(world.instance_id(), noise)));
    }
}
