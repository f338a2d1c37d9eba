//! Whether `Lightfoot.debug_draw` is on, and the noises that it has yet to draw.

use std::cell::{Cell, RefCell};

use godot::classes::Os;
use godot::prelude::*;
use lightfoot_core::stealth::Noise;
use lightfoot_core::stealth::bridge::Way;

use crate::support::in_editor;

/// With the world that it was made in.
type PlacedNoise = (InstanceId, Noise<Option<InstanceId>>);

thread_local! {
    static IS_DRAWING: Cell<bool> = const { Cell::new(false) };
    static NEW_NOISES: RefCell<Vec<PlacedNoise>> = const { RefCell::new(Vec::new()) };
    static NEW_WAYS: RefCell<Vec<(InstanceId, Way)>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn is_debug_game() -> bool {
    Os::singleton().is_debug_build() && !in_editor()
}

pub(crate) fn is_drawing() -> bool {
    IS_DRAWING.get()
}

/// It stays off in the editor and in a release export.
pub(crate) fn set_drawing(is_on: bool) {
    IS_DRAWING.set(is_on && is_debug_game());
    if !is_on {
        NEW_NOISES.take();
        NEW_WAYS.take();
    }
}

pub(crate) fn note_noise(noise: PlacedNoise) {
    if is_drawing() {
        NEW_NOISES.with_borrow_mut(|noises| noises.push(noise));
    }
}

pub(crate) fn take_noises() -> Vec<PlacedNoise> {
    NEW_NOISES.take()
}

/// The way by which a guard in `world` heard a noise.
pub(crate) fn note_way(world: InstanceId, way: Way) {
    if is_drawing() {
        NEW_WAYS.with_borrow_mut(|ways| ways.push((world, way)));
    }
}

pub(crate) fn take_ways() -> Vec<(InstanceId, Way)> {
    NEW_WAYS.take()
}
