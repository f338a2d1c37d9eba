//! What differs in an exported game.

use godot::classes::{ClassDb, Os};
use godot::prelude::*;

use crate::ffi;

/// The classes that Lightfoot extends or makes, and that a template can be built without.
const NEEDED_CLASSES: [&str; 21] = [
    "Area3D",
    "ArrayMesh",
    "BoxShape3D",
    "CharacterBody3D",
    "CylinderShape3D",
    "Expression",
    "Label3D",
    "MeshInstance3D",
    "Node3D",
    "PhysicsPointQueryParameters3D",
    "PhysicsRayQueryParameters3D",
    "PhysicsServer3D",
    "PhysicsShapeQueryParameters3D",
    "PhysicsTestMotionParameters3D",
    "PhysicsTestMotionResult3D",
    "RayCast3D",
    "Shader",
    "ShaderMaterial",
    "SphereShape3D",
    "StandardMaterial3D",
    "SubViewport",
];

/// On the web with no threads, gdext looks up each method at its first call, and so misses no other.
const HAS_LAZY_TABLES: bool = cfg!(all(target_family = "wasm", not(target_feature = "atomics")));

/// gdext loads a stage's engine methods just before it reports the stage.
pub(crate) fn start(stage: InitStage) {
    if Os::singleton().has_feature("editor") {
        return;
    }
    match stage {
        InitStage::Core if !HAS_LAZY_TABLES => {
            silence_help_text_warning();
            ffi::allow_missing_methods();
        }
        InitStage::Scene => {
            report_changed_methods(&ffi::take_missing_methods());
            report_missing_classes();
        }
        _ => {}
    }
}

/// One library serves the editor, which needs its help texts, and exported games, where gdext
/// would warn every player about them. It reads its switch just before the `Scene` stage.
fn silence_help_text_warning() {
    const SWITCH: &str = "GDRUST_SUPPRESSED_WARNINGS";
    let os = Os::singleton();
    let others = os.get_environment(SWITCH);
    os.set_environment(SWITCH, &format!("{others},RegisterDocsInExport"));
}

fn report_missing_classes() {
    let mut missing = NEEDED_CLASSES.to_vec();
    missing.retain(|&class| !ClassDb::singleton().class_exists(class));
    if !missing.is_empty() {
        godot_error!(
            "Lightfoot needs classes that this export template was built without: {}. \
             Keep them in its build profile, or export with a standard template.",
            missing.join(", ")
        );
    }
}

/// A method that is there under another hash has changed since Godot 4.5, and Lightfoot may use it.
fn report_changed_methods(misses: &[ffi::Miss]) {
    let has_changed = |it: &ffi::Miss| ClassDb::singleton().class_has_method(&it.class, &it.method);
    if misses.iter().any(has_changed) {
        godot_error!(
            "Lightfoot needs Godot's compatibility methods, which this export template was built \
             without. Build it with deprecated=yes, or export with a standard template."
        );
    }
}
