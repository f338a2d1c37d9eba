//! The `Lightfoot` singleton's methods for saves.

use godot::global::Error;
use godot::prelude::*;

use super::{capture, load};
use crate::stealth::{Lightfoot, accept, if_on_main_thread};
use crate::support::files;

#[godot_api(secondary)]
impl Lightfoot {
    /// A quick save of every mover, guard, interactable and piece of evidence under `root`, by where it is under
    /// that node. A node in the group `lightfoot_saved` takes part too, through two methods of its
    /// script: `capture_state() -> Dictionary` and `restore_state(state: Dictionary)`. The bytes
    /// are empty after an error.
    #[func(gd_self)]
    fn capture_level(this: Gd<Self>, root: Option<Gd<Node>>) -> PackedByteArray {
        let capture = || capture::capture(&level_root("capture_level(root)", root)?);
        let bytes = if_on_main_thread(&this, "capture_level", capture);
        bytes.unwrap_or_default().into()
    }

    /// Returns the nodes under `root` to what `capture_level` saved, and emits no signal. If the
    /// bytes are damaged, a saved node is missing or a script fails, it gives an error and nothing
    /// changes. Nodes that were added since the save stay as they are.
    #[func(gd_self)]
    fn restore_level(this: Gd<Self>, root: Option<Gd<Node>>, bytes: PackedByteArray) -> Error {
        let restore = || {
            let root = level_root("restore_level(root)", root).ok_or(Error::ERR_INVALID_PARAMETER);
            let outcome = root.and_then(|root| load::load(&root, bytes.as_slice()));
            Some(outcome.err().unwrap_or(Error::OK))
        };
        if_on_main_thread(&this, "restore_level", restore).unwrap_or(Error::ERR_UNAVAILABLE)
    }

    /// Writes `bytes` to the file at `path`, and makes its folder. The old file is replaced only
    /// once the new one has been read back, so a full disk or a crash does not cost it. Empty
    /// `bytes`, which a failed `capture_level` gives, are refused. Any thread may call it.
    #[func(gd_self)]
    fn save_file(_this: Gd<Self>, path: GString, bytes: PackedByteArray) -> Error {
        let problem = "they are empty, as after a capture that failed. Mend that error first";
        let bytes = Some(bytes).filter(|it| !it.is_empty()).ok_or(problem);
        let Some(bytes) = accept("save_file(bytes)", bytes) else {
            return Error::ERR_INVALID_PARAMETER;
        };
        let written = files::write(&path, bytes.as_slice());
        let written = written.inspect_err(|why| godot_error!("Lightfoot: {why}."));
        written.map_or_else(|why| why.code(), |()| Error::OK)
    }
}

fn level_root(name: &str, root: Option<Gd<Node>>) -> Option<Gd<Node>> {
    let root = root.filter(|root| root.is_inside_tree());
    accept(name, root.ok_or("it must be a node in the scene tree"))
}
