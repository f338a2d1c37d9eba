//! Fading a guard's light towards its alert colour, and back.

use godot::classes::SpotLight3D;
use godot::prelude::*;

/// Holds a light's own colour for as long as the light shows another.
#[derive(Default)]
pub(super) struct Tint(Option<Applied>);

struct Applied {
    light: Gd<SpotLight3D>,
    own: Color,
    shown: Color,
}

impl Tint {
    pub fn show(&mut self, light: Option<&Gd<SpotLight3D>>, alert_color: Color, awareness: f64) {
        let light = light.filter(|_| awareness > 0.0);
        let mut kept = None;
        if let Some(mut old) = self.0.take() {
            // A colour that a script set meanwhile has become the light's own.
            if old.light.is_instance_valid() && old.light.get_color() == old.shown {
                match light == Some(&old.light) {
                    true => kept = Some(old.own),
                    false => old.light.set_color(old.own),
                }
            }
        }
        if let Some(mut light) = light.cloned() {
            let own = kept.unwrap_or_else(|| light.get_color());
            let shown = match awareness {
                1.0 => alert_color,
                _ => own.lerp(alert_color, awareness),
            };
            light.set_color(shown);
            self.0 = Some(Applied { light, own, shown });
        }
    }
}
