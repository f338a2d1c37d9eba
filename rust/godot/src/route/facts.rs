//! What the stage hands to the report, beside core's findings.

use godot::prelude::*;

use crate::judge::Peak;
use crate::replay::LightfootReplay;

/// Of the level.
pub(crate) struct Facts {
    /// The vias, and then the goals.
    pub goals: Vec<GoalFacts>,
    pub abilities: Vec<String>,
    /// The buttons that were left alone because they have no input action.
    pub unbound: Vec<&'static str>,
    /// Those that look for the player.
    pub guards: usize,
    pub delta: f32,
}

pub(crate) struct GoalFacts {
    pub name: String,
    /// The body that it was inside of as the level began.
    pub wall: Option<String>,
}

/// A route that has been played to its end.
#[derive(Clone)]
pub(crate) struct Arrival {
    pub replay: Gd<LightfootReplay>,
    pub peak: Option<Peak>,
}
