//! What the inspector hides or locks because it does not apply, and the choices that it offers.

use godot::classes::{ClassDb, ProjectSettings};
use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

use super::in_editor;

/// Properties, by how their names start, that do nothing while another is off, zero or empty.
#[rustfmt::skip]
const NEEDS: [(&str, &[&str]); 9] = [
    ("spot_light", &["follow_light", "alert_color"]),
    ("peripheral_angle", &["peripheral_rate"]),
    ("hearing_scale", &["wall_muffling"]),
    ("auto_step", &["authority_only"]),
    ("use_input_actions", &["action_"]),
    ("turn_to_movement", &["turn_in_air", "turn_time", "facing_node"]),
    ("timed_window", &["window_", "miss_locks_out"]),
    ("air_jumps", &["double_jump_", "timed_window", "window_", "miss_", "state_double_jump"]),
    ("driven_animation_tree", &["state_", "speed_parameter", "double_jump_clip_", "wait_for_"]),
];
/// Those that [`is_idle`] or [`is_overridden`] decides on otherwise, and those with suggestions.
const OTHERS: [&str; 7] = [
    "min_jump_height",
    "view_angle",
    "view_distance",
    "state_",
    "speed_parameter",
    "grounded_parameter",
    "state_parameter",
];

/// The choices that a node offers for a property, by its name.
pub(crate) type Suggestions = fn(&Gd<Node>, &str) -> Option<Vec<String>>;

/// All that a node's inspector depends on.
#[derive(PartialEq)]
pub(crate) struct Layout(Vec<(bool, bool, Option<Vec<String>>)>);

impl Layout {
    pub fn of(node: &Gd<Node>, suggestions: Suggestions) -> Self {
        let names = NEEDS.iter().flat_map(|(_, names)| *names).chain(&OTHERS);
        let state = |name: &&str| {
            let choices = suggestions(node, name);
            (is_idle(node, name), is_overridden(node, name), choices)
        };
        Self(names.map(state).collect())
    }
}

/// A class's `on_validate_property`. What is hidden is still saved.
pub(crate) fn adapt_property<T>(class: &T, property: &mut PropertyInfo, suggestions: Suggestions)
where
    T: WithBaseField + Inherits<Node>,
{
    if !in_editor() || !is_declared_by::<T>(&property.property_name) {
        return;
    }
    let (node, name) = (class.to_gd().upcast(), property.property_name.to_string());
    if is_idle(&node, &name) {
        let usage = property.usage.ord() & !PropertyUsageFlags::EDITOR.ord();
        property.usage = PropertyUsageFlags::from_ord(usage);
    } else if is_overridden(&node, &name) {
        property.usage |= PropertyUsageFlags::READ_ONLY;
    }
    let hint = &mut property.hint_info;
    if name.starts_with("action_") {
        hint.hint = PropertyHint::INPUT_NAME;
        hint.hint_string = "show_builtin,loose_mode".into();
    } else if let Some(choices) = (name == "target_group")
        .then(groups)
        .or_else(|| suggestions(&node, &name))
    {
        suggest(property, &choices);
    }
}

/// Has the inspector offer `choices`, and still take any text.
pub(crate) fn suggest(property: &mut PropertyInfo, choices: &[String]) {
    property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
    property.hint_info.hint_string = choices.join(",").as_str().into();
}

/// A script's own `state_swim` is none of our business.
fn is_declared_by<T: GodotClass>(property: &StringName) -> bool {
    let class = T::class_id().to_string_name();
    let getter = ClassDb::singleton().class_get_property_getter(&class, property);
    !getter.is_empty()
}

fn is_idle(node: &Node, name: &str) -> bool {
    let is_off = |switch: &str| !node.get(switch).booleanize();
    let is_governed = |names: &[&str]| names.iter().any(|start| name.starts_with(start));
    let is_never_cut = || node.get("release_factor").try_to::<f64>().ok() == Some(1.0);
    let mut needs = NEEDS.iter();
    needs.any(|(switch, names)| is_governed(names) && is_off(switch))
        || name == "min_jump_height" && is_never_cut()
}

/// Whether a guard takes the value from its light.
fn is_overridden(node: &Node, name: &str) -> bool {
    let is_on = |switch| node.get(switch).booleanize();
    match name {
        "view_angle" => is_on("spot_light"),
        "view_distance" => is_on("spot_light") && is_on("follow_light"),
        _ => false,
    }
}

/// The default, and the project's global groups.
fn groups() -> Vec<String> {
    let settings = ProjectSettings::singleton().get_property_list();
    let names = settings
        .iter_shared()
        .map(|info| info.get_or_nil("name").to_string());
    let global = names.filter_map(|name| Some(name.strip_prefix("global_group/")?.to_owned()));
    let others = global.filter(|group| group != "player");
    ["player".to_owned()].into_iter().chain(others).collect()
}
