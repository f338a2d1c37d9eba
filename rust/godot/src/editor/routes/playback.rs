//! Play Route: the level check in a window of its own.

use godot::classes::DisplayServer;
use godot::prelude::*;
use lightfoot_core::route::Problem;

use crate::judge::{Options, Tool};
use crate::replay::LightfootReplay;
use crate::route::{Process, SceneCopy};

/// Its window closes when this is dropped.
pub(super) struct Playback(Process);

impl Playback {
    /// It keeps to those of the search's `options` that say how a route may go.
    pub fn start(
        copy: SceneCopy,
        replay: &Gd<LightfootReplay>,
        options: &Options,
    ) -> Result<Self, Problem> {
        let options = Options {
            goals: PackedStringArray::new(),
            allow_spotted: !options.unseen && !options.unspotted,
            turn_camera: true,
            ..options.clone()
        };
        let mut arguments = options.arguments(Tool::Check);
        arguments.push(copy.add(&replay.duplicate_resource().upcast(), "route.res")?);
        let has_display = DisplayServer::singleton().get_name() != "headless";
        let switches: &[&str] = if has_display { &[] } else { &["--headless"] };
        Process::start(copy, Tool::Check, switches, &arguments).map(Self)
    }

    /// Passes what it prints on to the Output panel, and tells whether it has ended.
    pub fn poll(&mut self) -> bool {
        self.0.poll(|line| godot_print!("{line}")).is_some()
    }
}
