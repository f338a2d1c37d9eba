//! What the stage hands to the report, beside core's findings.

use glam::Vec3;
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
    /// As in core's request.
    pub has_scripts: bool,
    pub has_watchers: bool,
    pub heeded: Vec<usize>,
}

/// A node that does something which no try of the finder's would show.
pub(crate) struct HabitDoubt {
    pub node: String,
    /// Its file, if the script is what does so.
    pub script: Option<String>,
    pub place: Vec3,
    pub habit: Habit,
}

#[derive(Clone, Copy)]
pub(crate) enum Habit {
    ReadsButtons,
    MovesThePlayer,
    AsksHowItMoves,
    Aims,
    HearsGuards,
    WatchesTheCamera,
    /// For longer than the finder does.
    WaitsLong,
    /// It is a Control that the player can answer.
    Prompts,
    /// As in an export, which has no source code.
    Unreadable,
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
