//! Running at the end of each physics tick, with no node of its own.
//!
//! `physics_frame` comes before every `_physics_process`, and deferred calls come after them all,
//! while the world may still be queried. So the work is a call deferred from that signal.

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};

/// Calls `work` with the root node and the tick's length, if the game has a scene tree.
pub(crate) fn at_end_of_each_tick(work: fn(&Node, Delta)) {
    let main_loop = Engine::singleton().get_main_loop();
    let Some(mut tree) = main_loop.and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok())
    else {
        return;
    };
    let Some(root) = tree.get_root() else {
        return;
    };
    let run = Callable::from_linked_fn("lightfoot_end_of_tick", &root.clone(), move |_| {
        let seconds = root.get_physics_process_delta_time();
        if let Ok(delta) = Delta::new(seconds.min(Delta::MAX)) {
            work(&root, delta);
        }
    });
    // Deferred once more, to follow what the tick itself deferred: CSG shapes and grid maps build
    // their collision that way.
    let queue = Callable::from_linked_fn("lightfoot_queue", &tree, move |_| run.call_deferred(&[]));
    tree.connect_flags("physics_frame", &queue, ConnectFlags::DEFERRED);
}
