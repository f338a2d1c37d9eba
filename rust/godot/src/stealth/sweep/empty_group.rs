//! The warning for guards who have nobody to look for.

use godot::classes::Os;
use godot::prelude::*;

use crate::support::warn;

/// Seconds that a game may take to spawn its player.
const PATIENCE: f64 = 5.0;

/// How long a group has been empty from the start. None once it is no longer timed.
pub(super) struct EmptyGroupTimer(Option<f64>);

impl EmptyGroupTimer {
    /// Guards who only listen have no group.
    pub fn of(group: &StringName) -> Self {
        Self((!group.is_empty() && Os::singleton().is_debug_build()).then_some(0.0))
    }

    /// Whether the warning is due now, which happens once at most.
    pub fn is_overdue(&mut self, has_targets: bool, seconds: f64) -> bool {
        let waited = self.0.filter(|_| !has_targets).map(|time| time + seconds);
        self.0 = waited.filter(|&time| time < PATIENCE);
        waited != self.0
    }
}

pub(super) fn report(guard: &Node, group: &StringName) {
    let fix = "Add the player to it under Node > Groups, or change target_group";
    warn(
        guard,
        &format!(
            "no Node3D has been in the group \"{group}\" for {PATIENCE} s, so there is nobody to see. {fix}."
        ),
    );
}
