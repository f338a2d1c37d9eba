//! Godot 4.7's AreaLight3D. It is read by name, since the library is built for an older API.

use glam::Vec2;
use godot::classes::Light3D;
use godot::prelude::*;

use crate::support::ToGlam;

/// In metres, whatever the node's scale. `None` for any other light.
pub(super) fn size(light: &Light3D) -> Option<Vec2> {
    let size = light
        .is_class("AreaLight3D")
        .then(|| light.get("area_size"))?;
    size.try_to::<Vector2>().ok().map(ToGlam::glam)
}

/// Unless its energy is normalised, a larger area gives more light.
pub(super) fn energy_scale(light: &Light3D) -> f32 {
    let size = size(light).filter(|_| !light.get("area_normalize_energy").booleanize());
    size.map_or(1.0, Vec2::element_product)
}
