//! The choices that the inspector offers for a mover's properties.

use godot::classes::AnimationTree;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::animator::Animator;

/// What a character's animation tree has to offer for the property `name`.
pub(crate) fn suggestions(animator: &Animator, name: &str) -> Option<Vec<String>> {
    match name {
        "speed_parameter" => Some(number_parameters(animator.tree.get()?)),
        _ if name.starts_with("state_") => {
            let states = animator.machine()?.states.get_node_list();
            let names = states.iter_shared().map(|state| state.to_string());
            Some(
                names
                    .filter(|state| state != "Start" && state != "End")
                    .collect(),
            )
        }
        _ => None,
    }
}

fn number_parameters(tree: &AnimationTree) -> Vec<String> {
    let name_of = |info: VarDictionary| {
        let name = info.get("name")?.to_string();
        let usage: PropertyUsageFlags = info.get("usage")?.try_to().ok()?;
        let is_number = info.get("type")?.try_to::<i32>().ok()? == VariantType::FLOAT.ord();
        let is_shown = usage.is_set(PropertyUsageFlags::EDITOR);
        (is_number && is_shown && name.starts_with("parameters/")).then_some(name)
    };
    tree.get_property_list()
        .iter_shared()
        .filter_map(name_of)
        .collect()
}
