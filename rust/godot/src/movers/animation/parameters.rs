//! An AnimationTree's parameters.

use godot::classes::AnimationTree;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

const PREFIX: &str = "parameters/";

/// The inspector copies a parameter's path with its prefix, and people type it without.
pub(crate) fn parameter_path(name: &StringName) -> String {
    format!("{PREFIX}{}", name.to_string().trim_start_matches(PREFIX))
}

pub(crate) struct Parameter {
    pub path: String,
    pub kind: VariantType,
    /// For a transition's request, its inputs with commas between them.
    pub hint: String,
}

/// Those that the inspector shows.
pub(crate) fn parameters(tree: &AnimationTree) -> Vec<Parameter> {
    let read = |info: VarDictionary| {
        let path = info.get("name")?.to_string();
        let usage: PropertyUsageFlags = info.get("usage")?.try_to().ok()?;
        let is_shown = usage.is_set(PropertyUsageFlags::EDITOR) && path.starts_with(PREFIX);
        is_shown.then_some(Parameter {
            path,
            kind: VariantType::from_ord(info.get("type")?.try_to().ok()?),
            hint: info.get("hint_string")?.to_string(),
        })
    };
    let all = tree.get_property_list();
    all.iter_shared().filter_map(read).collect()
}
