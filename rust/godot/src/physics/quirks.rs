//! What a body does differently on each physics engine.

use godot::classes::ProjectSettings;
use godot::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Quirks {
    /// The share of `safe_margin` that a body rests above the floor.
    pub rest_gap: f32,
    /// How far above its rest a floor snap starts.
    pub snap_clearance: f32,
    /// Whether a capsule can do without the tests of `blind_spots.rs`.
    pub sweeps_capsules_well: bool,
    pub rounds_edges: bool,
}

const GODOT_PHYSICS: Quirks = Quirks {
    // Just inside the margin, `move_and_slide` finds the floor with no push and no second cast.
    rest_gap: 0.945,
    snap_clearance: 0.0,
    sweeps_capsules_well: false,
    rounds_edges: false,
};

const JOLT: Quirks = Quirks {
    rest_gap: 1.0,
    // It would push a body out of its margin four times over.
    snap_clearance: 0.012,
    sweeps_capsules_well: true,
    rounds_edges: true,
};

impl Quirks {
    pub fn of_project() -> Self {
        let engine =
            ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine");
        if engine.stringify() == "Jolt Physics" {
            JOLT
        } else {
            GODOT_PHYSICS
        }
    }
}
