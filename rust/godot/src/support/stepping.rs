//! When a node may advance or query the world, and how it tells of what happened.

use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};

use crate::ffi::Direct;

/// The switches that decide whether a node advances by itself.
#[derive(Clone, Copy)]
pub(crate) struct Stepping {
    pub auto_step: bool,
    pub authority_only: bool,
}

impl Default for Stepping {
    fn default() -> Self {
        Self {
            auto_step: true,
            authority_only: true,
        }
    }
}

impl Stepping {
    /// Pause and `process_mode` are left to the caller.
    pub fn is_automatic(self, node: &Direct<Node3D>) -> bool {
        self.auto_step && (!self.authority_only || is_authority(node))
    }
}

/// A game with no multiplayer peer, or with one that has closed, is its own authority.
fn is_authority(node: &Direct<Node3D>) -> bool {
    super::local_peer(node).is_none_or(|id| i64::from(id) == node.get_multiplayer_authority())
}

pub(crate) fn in_editor() -> bool {
    godot::init::is_editor_hint()
}

/// Whether this thread may do `what` to `node`. If not, reports why. Any thread may set up a node
/// that is outside the tree.
pub(crate) fn may_call(node: &Node, what: &str) -> bool {
    godot::init::is_main_thread() || !node.is_inside_tree() || super::on_main_thread(node, what)
}

/// Whether `method` may query `node`'s physics world now. If not, reports why.
pub(crate) fn may_query(node: &Node, method: &str) -> bool {
    if !super::on_main_thread(node, method) {
        return false;
    }
    let problem = if !node.is_inside_tree() {
        "needs the node to be in the scene tree. Add it to the tree first"
    } else if world_is_locked() {
        "queries the world, which threaded physics allows only during the physics step. \
         Call it from _physics_process"
    } else {
        return true;
    };
    super::error(node, &format!("{method}() {problem}."));
    false
}

/// Whether the physics thread may be using the world now.
pub(crate) fn world_is_locked() -> bool {
    !Engine::singleton().is_in_physics_frame() && physics_is_threaded()
}

fn physics_is_threaded() -> bool {
    let setting =
        ProjectSettings::singleton().get_setting_with_override("physics/3d/run_on_separate_thread");
    !in_editor() && setting.booleanize()
}

/// Checks a script's call to `step(delta)`, and reports why it cannot run.
pub(crate) fn manual_delta(node: &Node, delta: f64) -> Option<Delta> {
    let delta = Delta::new(delta)
        .inspect_err(|why| super::refuse(node, "step(delta)", &why.to_string()))
        .ok()?;
    may_query(node, "step").then_some(delta)
}

/// Emits a signal unless an earlier handler freed the emitter.
///
/// Handlers may call back, so the emitter must be unbound or behind a `base_mut()` guard.
pub(crate) fn emit<T: Inherits<Object>>(emitter: &Gd<T>, signal: &str, arguments: &[Variant]) {
    if emitter.is_instance_valid() {
        emitter
            .clone()
            .upcast::<Object>()
            .emit_signal(signal, arguments);
    }
}
