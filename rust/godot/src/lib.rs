//! Lightfoot's Godot nodes. They read and move the scene; the rules are in `lightfoot-core`.

mod diagnostics;
mod editor;
mod exported;
mod movers;
mod physics;
mod replay;
mod stealth;
mod support;

use godot::prelude::*;

struct LightfootExtension;

#[gdextension(entry_symbol = lightfoot_init)]
unsafe impl ExtensionLibrary for LightfootExtension {
    fn on_stage_init(stage: InitStage) {
        exported::silence_help_text_warning(stage);
        stealth::schedule_sweeps(stage);
        editor::start_debugging(stage);
    }

    fn on_stage_deinit(stage: InitStage) {
        editor::stop_debugging(stage);
    }
}
