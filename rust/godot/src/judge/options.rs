//! What a search or a check is asked to do.

use godot::prelude::*;
use lightfoot_core::bounded::{self, Bounded, Metres, Seconds};

use crate::support::Field;

/// The moves that `without` can name, beside abilities.
pub(crate) const JUMP: &str = "jump";
pub(crate) const TAKEDOWN: &str = "takedown";
/// The interactables with which the player knocks a guard out.
pub(crate) const TAKEDOWN_GROUP: &str = "lightfoot_takedowns";
pub(crate) const AIR_JUMP: &str = "air_jump";
pub(crate) const CROUCH: &str = "crouch";
pub(crate) const SPRINT: &str = "sprint";

/// The table in `arguments.rs` says what each means.
#[derive(Clone)]
pub(crate) struct Options {
    pub mover: GString,
    pub goals: PackedStringArray,
    pub goal_group: StringName,
    pub radius: Metres,
    pub via: PackedStringArray,
    pub unseen: bool,
    pub unspotted: bool,
    pub without: PackedStringArray,
    pub with: PackedStringArray,
    pub expect_unreachable: bool,
    pub min_slack: Milliseconds,
    pub traps: bool,
    pub avoid_groups: PackedStringArray,
    pub ignore: PackedStringArray,
    pub threads: Threads,
    pub time_limit: Seconds,
    pub patience: Seconds,
    pub step_limit: StepLimit,
    pub tolerance: Metres,
    pub allow_spotted: bool,
    pub require_guards: bool,
    pub turn_camera: bool,
    pub save_folder: GString,
    pub json_file: GString,
    pub json_has_floor: bool,
}

impl Default for Options {
    fn default() -> Self {
        let seconds = |value| Seconds::new(value).expect("within the range");
        let metres = |value| Metres::new(value).expect("within the range");
        Self {
            mover: GString::new(),
            goals: PackedStringArray::new(),
            goal_group: StringName::default(),
            radius: metres(1.0),
            via: PackedStringArray::new(),
            unseen: false,
            unspotted: false,
            without: PackedStringArray::new(),
            with: PackedStringArray::new(),
            expect_unreachable: false,
            min_slack: Milliseconds(0.0),
            traps: false,
            avoid_groups: PackedStringArray::new(),
            ignore: PackedStringArray::new(),
            threads: Threads(0),
            time_limit: seconds(600.0),
            patience: seconds(30.0),
            step_limit: StepLimit(100_000_000),
            tolerance: metres(0.05),
            allow_spotted: false,
            require_guards: false,
            turn_camera: false,
            save_folder: GString::new(),
            json_file: GString::new(),
            json_has_floor: false,
        }
    }
}

pub(crate) fn has(list: &PackedStringArray, name: &str) -> bool {
    list.as_slice().iter().any(|it| *it == name)
}

/// No wider window than this is measured.
#[derive(Clone, Copy)]
pub(crate) struct Milliseconds(pub f64);

impl Field<f64> for Milliseconds {
    fn read(&self) -> f64 {
        self.0
    }

    fn write(&mut self, value: f64) -> Result<(), String> {
        self.0 = bounded::check(value, 0.0, 600.0).map_err(|why| why.to_string())?;
        Ok(())
    }
}

/// 0 is one for each core.
#[derive(Clone, Copy)]
pub(crate) struct Threads(pub usize);

impl Field<i64> for Threads {
    fn read(&self) -> i64 {
        self.0 as i64
    }

    fn write(&mut self, value: i64) -> Result<(), String> {
        self.0 = bounded::check(value as f64, 0.0, 256.0).map_err(|why| why.to_string())? as usize;
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct StepLimit(pub u64);

impl Field<i64> for StepLimit {
    fn read(&self) -> i64 {
        self.0 as i64
    }

    fn write(&mut self, value: i64) -> Result<(), String> {
        self.0 = bounded::check(value as f64, 1.0, 1e12).map_err(|why| why.to_string())? as u64;
        Ok(())
    }
}
