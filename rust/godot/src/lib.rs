//! Lightfoot's Godot nodes. They read and move the scene; the rules are in `lightfoot-core`.

use godot::prelude::*;

struct LightfootExtension;

#[allow(unsafe_code)]
#[gdextension(entry_symbol = lightfoot_init)]
unsafe impl ExtensionLibrary for LightfootExtension {}
