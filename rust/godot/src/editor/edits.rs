//! Notices edits, undos and redos, any of which may have moved a wall.

use godot::classes::EditorInterface;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
pub(super) struct LightfootEdits {
    has_changed: bool,
}

#[godot_api]
impl LightfootEdits {
    pub fn listen() -> Gd<Self> {
        let edits = Self::new_gd();
        if let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo() {
            for signal in ["history_changed", "version_changed"] {
                history.connect(signal, &edits.callable("notice"));
            }
        }
        edits
    }

    /// Whether there has been one since the last call.
    pub fn take(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    #[func]
    fn notice(&mut self) {
        self.has_changed = true;
    }
}
