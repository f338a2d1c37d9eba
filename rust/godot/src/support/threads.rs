//! Lightfoot's nodes belong to the main thread once they are in the tree.

use godot::prelude::*;

/// Whether `what` may go ahead on this thread. If not, reports why.
pub(crate) fn on_main_thread(node: &Object, what: &str) -> bool {
    let is_main = godot::init::is_main_thread();
    if !is_main {
        godot_error!(
            "{}: {what} works only on the main thread, and nothing was changed. Use \
             call_deferred, or set the node's process_thread_group to Main Thread.",
            node.get_class()
        );
    }
    is_main
}
