//! The choices that the inspector offers for a mover's properties.

use godot::prelude::*;

use super::driver::TreeDriver;
use super::parameters::parameters;

/// What a character's animation tree has to offer for the property `name`.
pub(crate) fn suggestions(driver: &TreeDriver, name: &str) -> Option<Vec<String>> {
    match name {
        "speed_parameter" => {
            let all = parameters(driver.tree.get()?).into_iter();
            let numbers = all.filter(|it| it.kind == VariantType::FLOAT);
            Some(numbers.map(|it| it.path).collect())
        }
        _ if name.starts_with("state_") => Some(driver.machine()?.state_names()),
        _ => None,
    }
}
