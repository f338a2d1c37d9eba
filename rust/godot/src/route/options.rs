//! What a search is asked to do.

use godot::prelude::*;
use lightfoot_core::bounded::{self, Bounded, Metres, Seconds};

use crate::support::Field;

/// The moves that `without` can name, beside abilities.
pub(super) const JUMP: &str = "jump";
pub(super) const AIR_JUMP: &str = "air_jump";
pub(super) const CROUCH: &str = "crouch";
pub(super) const SPRINT: &str = "sprint";

#[derive(Clone)]
pub(super) struct Options {
    pub level: Option<Gd<PackedScene>>,
    pub mover: GString,
    pub goals: PackedStringArray,
    pub goal_group: StringName,
    pub radius: Metres,
    pub via: PackedStringArray,
    pub unseen: bool,
    pub without: PackedStringArray,
    pub with: PackedStringArray,
    pub expect_unreachable: bool,
    pub min_slack: Milliseconds,
    pub traps: bool,
    pub avoid_groups: PackedStringArray,
    pub time_limit: Seconds,
    pub patience: Seconds,
    pub step_limit: StepLimit,
}

impl Default for Options {
    fn default() -> Self {
        let seconds = |value| Seconds::new(value).expect("within the range");
        Self {
            level: None,
            mover: GString::new(),
            goals: PackedStringArray::new(),
            goal_group: StringName::default(),
            radius: Metres::new(1.0).expect("within the range"),
            via: PackedStringArray::new(),
            unseen: false,
            without: PackedStringArray::new(),
            with: PackedStringArray::new(),
            expect_unreachable: false,
            min_slack: Milliseconds(0.0),
            traps: false,
            avoid_groups: PackedStringArray::new(),
            time_limit: seconds(600.0),
            patience: seconds(30.0),
            step_limit: StepLimit(5_000_000),
        }
    }
}

impl Options {
    /// The command's arguments for the same search, but for the scene.
    pub fn arguments(&self) -> Vec<String> {
        let lists = [
            ("goal", &self.goals),
            ("via", &self.via),
            ("without", &self.without),
            ("with", &self.with),
            ("avoid-group", &self.avoid_groups),
        ];
        let listed = (lists.into_iter())
            .flat_map(|(key, list)| list.as_slice().iter().map(move |it| (key, it.to_string())));
        let single = [
            ("mover", self.mover.to_string()),
            ("goal-group", self.goal_group.to_string()),
            ("radius", self.radius.get().to_string()),
            ("min-slack", self.min_slack.0.to_string()),
            ("time-limit", self.time_limit.get().to_string()),
            ("patience", self.patience.get().to_string()),
            ("step-limit", self.step_limit.0.to_string()),
        ];
        let switches = [
            ("unseen", self.unseen),
            ("expect-unreachable", self.expect_unreachable),
            ("traps", self.traps),
        ];
        let values = listed.chain(single).filter(|(_, value)| !value.is_empty());
        let switches = switches
            .into_iter()
            .filter(|it| it.1)
            .map(|it| format!("--{}", it.0));
        values
            .map(|(key, value)| format!("--{key}={value}"))
            .chain(switches)
            .collect()
    }
}

pub(super) fn has(list: &PackedStringArray, name: &str) -> bool {
    list.as_slice().iter().any(|it| *it == name)
}

/// No wider window than this is measured.
#[derive(Clone, Copy)]
pub(super) struct Milliseconds(pub f64);

impl Field<f64> for Milliseconds {
    fn read(&self) -> f64 {
        self.0
    }

    fn write(&mut self, value: f64) -> Result<(), String> {
        self.0 = bounded::check(value, 0.0, 600.0).map_err(|why| why.to_string())?;
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct StepLimit(pub u64);

impl Field<i64> for StepLimit {
    fn read(&self) -> i64 {
        self.0 as i64
    }

    fn write(&mut self, value: i64) -> Result<(), String> {
        self.0 = bounded::check(value as f64, 1.0, 1e12).map_err(|why| why.to_string())? as u64;
        Ok(())
    }
}
