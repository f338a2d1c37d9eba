//! What differs in an exported game.

use godot::classes::Os;
use godot::prelude::*;

/// One library serves the editor, which needs its help texts, and exported games, where gdext
/// would warn every player about them. It reads its switch just before the `Scene` stage.
pub(crate) fn silence_help_text_warning(stage: InitStage) {
    const SWITCH: &str = "GDRUST_SUPPRESSED_WARNINGS";
    if stage == InitStage::Core && !Os::singleton().has_feature("editor") {
        let os = Os::singleton();
        let others = os.get_environment(SWITCH);
        os.set_environment(SWITCH, &format!("{others},RegisterDocsInExport"));
    }
}
