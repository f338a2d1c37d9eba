//! Lightfoot's Godot nodes. They read and move the scene; the rules are in `lightfoot-core`.

mod support;

use godot::prelude::*;

struct LightfootExtension;

#[gdextension(entry_symbol = lightfoot_init)]
unsafe impl ExtensionLibrary for LightfootExtension {}
