//! All that a user sets on a guard.

use godot::classes::{Curve, SpotLight3D};
use godot::prelude::*;
use lightfoot_core::stealth::Tuning;

use crate::support::{Field, Mask, NodeRef, Stepping, check_vector};

#[derive(Clone)]
pub(crate) struct Settings {
    pub enabled: bool,
    pub tuning: Tuning,
    pub stepping: Stepping,
    pub spot_light: NodeRef<SpotLight3D>,
    pub follow_light: bool,
    pub view_mask: Mask,
    pub target_group: StringName,
    pub alert_color: LightColor,
    pub distance_rate: Option<Gd<Curve>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enabled: true,
            tuning: Tuning::default(),
            stepping: Stepping::default(),
            spot_light: NodeRef::default(),
            follow_light: false,
            view_mask: Mask(1),
            target_group: "player".into(),
            alert_color: LightColor(Color::RED),
            distance_rate: None,
        }
    }
}

/// A colour that a light can show. It may be brighter than white.
#[derive(Clone, Copy)]
pub(crate) struct LightColor(pub Color);

impl Field<Color> for LightColor {
    fn read(&self) -> Color {
        self.0
    }

    fn write(&mut self, value: Color) -> Result<(), String> {
        check_vector(value, &[value.r, value.g, value.b, value.a], 0.0, 1000.0)?;
        self.0 = value;
        Ok(())
    }
}
