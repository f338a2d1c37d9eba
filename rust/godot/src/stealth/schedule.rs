//! Running the sweep at the end of each physics tick, with no node of its own.
//!
//! `physics_frame` comes before every `_physics_process`, and deferred calls come after them all,
//! while the world may still be queried. So the sweep is a call deferred from that signal.

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};

use super::watch;
use crate::editor;
use crate::support::in_editor;

/// Starts sweeping once a game has its scene tree.
pub(crate) fn schedule_sweeps(stage: InitStage) {
    if stage != InitStage::MainLoop || in_editor() {
        return;
    }
    let main_loop = Engine::singleton().get_main_loop();
    let Some(mut tree) = main_loop.and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok())
    else {
        return;
    };
    let Some(root) = tree.get_root() else {
        return;
    };
    let sweep = Callable::from_linked_fn("lightfoot_sweep", &root.clone(), move |_| {
        let seconds = root.get_physics_process_delta_time();
        if let Ok(delta) = Delta::new(seconds.min(Delta::MAX)) {
            watch::sweep(delta);
            editor::draw_tick(&root, delta.get());
        }
    });
    // Deferred once more, to follow what the tick itself deferred: CSG shapes and grid maps build
    // their collision that way.
    let queue =
        Callable::from_linked_fn("lightfoot_queue", &tree, move |_| sweep.call_deferred(&[]));
    tree.connect_flags("physics_frame", &queue, ConnectFlags::DEFERRED);
}
