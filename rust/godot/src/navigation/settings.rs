//! What a designer sets on a navigator.

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Factor};
use lightfoot_core::navigation::Preferences;

use crate::support::Mask;

#[derive(Clone)]
pub(super) struct Settings {
    pub preferences: Preferences,
    pub without: PackedStringArray,
    pub layers: Mask,
    /// 0 is the mover's own.
    pub leap_speed_scale: Factor,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            preferences: Preferences::default(),
            without: PackedStringArray::new(),
            layers: Mask(1),
            leap_speed_scale: Factor::new(0.0).expect("0 is a factor"),
        }
    }
}

impl Settings {
    pub fn leap_scale(&self) -> Option<Factor> {
        Some(self.leap_speed_scale).filter(|it| it.get() > 0.0)
    }
}
