//! What the stage hands to the report, beside core's findings.

use glam::Vec3;
use godot::prelude::*;

use super::scene::Upright;
use crate::judge::Peak;
use crate::replay::LightfootReplay;

/// Of the level.
pub(crate) struct Facts {
    /// The vias and the goals, each with its name and where it was at the start.
    pub goals: Vec<(String, Vec3)>,
    pub abilities: Vec<String>,
    /// The buttons that were left alone because they have no input action.
    pub unbound: Vec<&'static str>,
    /// Those that look for the player.
    pub guards: usize,
    pub delta: f32,
    pub upright: Upright,
}

/// A route that has been played to its end.
pub(crate) struct Arrival {
    pub replay: Gd<LightfootReplay>,
    pub peak: Option<Peak>,
}
