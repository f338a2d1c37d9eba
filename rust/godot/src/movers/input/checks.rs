//! The checks on input that a script writes, and on the actions that the inspector names.

use godot::classes::ProjectSettings;
use godot::prelude::*;

use crate::support::{self, Warnings};

/// The farthest from the origin that a mover may be sent, and the longest input.
const FARTHEST: f32 = 1e8;

pub(crate) fn accepts(node: &Node, name: &str, value: Vector3) -> bool {
    check_range(value, &value.to_array())
        .inspect_err(|why| support::refuse(node, name, why))
        .is_ok()
}

pub(crate) fn check_range(
    value: impl std::fmt::Display,
    components: &[real],
) -> Result<(), String> {
    support::check_vector(value, components, (-FARTHEST).into(), FARTHEST.into())
}

/// The editor's InputMap holds the editor's own actions, so the project's settings are asked.
pub(crate) fn check_action(title: &str, action: &StringName, found: &mut Warnings) {
    found.add_if(
        !action.is_empty() && !ProjectSettings::singleton().has_setting(&format!("input/{action}")),
        &format!("{title} is \"{action}\", which is not an input action"),
        "Add it under Project Settings > Input Map, or pick another",
    );
}
