//! Fading a guard's light towards its alert colour, and back.

use glam::Vec4;
use godot::classes::SpotLight3D;
use godot::prelude::*;

/// Metadata on a tinted light: its own colour and the alert colour. `duplicate()` and
/// `PackedScene.pack()` copy the tinted colour, and this goes with it.
const FADE: &str = "_lightfoot_fade";

/// Holds a light's own colour for as long as the light shows another.
#[derive(Default)]
pub(super) struct Tint(Option<Applied>);

struct Applied {
    light: Gd<SpotLight3D>,
    fade: Fade,
    shown: Color,
}

#[derive(Clone, Copy, PartialEq)]
struct Fade {
    own: Color,
    alert: Color,
}

impl Tint {
    pub fn show(&mut self, light: Option<&Gd<SpotLight3D>>, alert: Color, awareness: f64) {
        // A colour that a script set meanwhile has become the light's own.
        let kept = match self.0.take().filter(|old| old.light.is_instance_valid()) {
            Some(old) if light == Some(&old.light) && awareness > 0.0 => {
                (old.light.get_color() == old.shown).then_some(old.fade)
            }
            old => {
                old.into_iter().for_each(Applied::undo);
                light.into_iter().cloned().for_each(undo_copied_tint);
                None
            }
        };
        if let Some(mut light) = light.filter(|_| awareness > 0.0).cloned() {
            let own = kept.map_or_else(|| light.get_color(), |fade| fade.own);
            let fade = Fade { own, alert };
            if kept != Some(fade) {
                light.set_meta(FADE, &PackedColorArray::from([own, alert]).to_variant());
            }
            let shown = fade.at(awareness);
            light.set_color(shown);
            self.0 = Some(Applied { light, fade, shown });
        }
    }
}

impl Applied {
    fn undo(mut self) {
        self.light.remove_meta(FADE);
        if self.light.get_color() == self.shown {
            self.light.set_color(self.fade.own);
        }
    }
}

impl Fade {
    fn at(self, awareness: f64) -> Color {
        match awareness {
            1.0 => self.alert,
            _ => self.own.lerp(self.alert, awareness),
        }
    }

    fn passes_through(self, color: Color) -> bool {
        let [own, alert, color] = [self.own, self.alert, color]
            .map(|color| Vec4::new(color.r, color.g, color.b, color.a));
        let nearest =
            own + (alert - own).normalize_or_zero() * own.distance(color).min(own.distance(alert));
        nearest.abs_diff_eq(color, 1e-3)
    }
}

/// Gives a copy of a tinted light its own colour, unless it has been recoloured since.
fn undo_copied_tint(mut light: Gd<SpotLight3D>) {
    if !light.has_meta(FADE) {
        return;
    }
    let colors: PackedColorArray = light.get_meta(FADE).try_to().unwrap_or_default();
    light.remove_meta(FADE);
    if let &[own, alert] = colors.as_slice()
        && (Fade { own, alert }).passes_through(light.get_color())
    {
        light.set_color(own);
    }
}
