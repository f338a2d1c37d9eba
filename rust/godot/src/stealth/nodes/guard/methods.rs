//! The methods of `GuardVision`.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::stealth::Verdict;

use super::vision::GuardVision;
use crate::stealth::scene::{find_node, id_of};
use crate::stealth::sweep::{self, Registration};
use crate::support::{manual_delta, may_call};

#[godot_api(secondary)]
impl GuardVision {
    /// Whether the guard sees `target` at this moment. It looks afresh, and `target` need not be in
    /// the `target_group`.
    #[func]
    fn can_see(&self, target: Option<Gd<Node3D>>) -> bool {
        self.verdict_on(target, "can_see") == Verdict::Clear
    }

    /// Like `can_see`, but tells why, as one of the `SIGHT_` constants.
    #[func]
    fn check_sight(&self, target: Option<Gd<Node3D>>) -> i64 {
        self.verdict_on(target, "check_sight") as i64
    }

    /// The body or the LightfootCover that hides `target` when `check_sight` gives `SIGHT_BLOCKED`.
    /// Otherwise null.
    #[func]
    fn get_blocker(&self, target: Option<Gd<Node3D>>) -> Option<Gd<Node>> {
        self.blocker_of(target)
    }

    /// The seconds that a plain target at a global `location` would last from an empty meter, or
    /// INF if it would not be seen. For finding safe routes and blind spots.
    #[func]
    fn time_to_spot_at(&self, location: Vector3) -> f64 {
        self.seconds_to_spot(location)
    }

    /// The meter for `target`, from 0 to 1.
    #[func]
    fn get_awareness_of(&self, target: Option<Gd<Node3D>>) -> f64 {
        self.read_mind("get_awareness_of", |mind| {
            id_of(target).map_or(0.0, |id| mind.awareness_of(&id))
        })
    }

    /// Whether `target` has been spotted and not yet lost.
    #[func]
    fn is_spotted(&self, target: Option<Gd<Node3D>>) -> bool {
        self.read_mind("is_spotted", |mind| {
            id_of(target).is_some_and(|id| mind.is_spotted(&id))
        })
    }

    /// The targets that were in sight on the guard's latest tick.
    #[func]
    fn get_visible_targets(&self) -> Array<Gd<Node3D>> {
        self.read_mind("get_visible_targets", |mind| {
            mind.visible_targets()
                .filter_map(|&id| find_node(id))
                .collect()
        })
    }

    /// Empties every meter and calms the guard, with `sight_lost` and `player_lost` for whoever it
    /// had noticed.
    #[func(gd_self)]
    fn forget_all(this: Gd<Self>) {
        Self::change(this, "forget_all", Self::forget);
    }

    /// A colleague's call: the guard starts searching at a global `location`. One that has a target
    /// spotted ignores it.
    #[func(gd_self)]
    fn raise_alert(this: Gd<Self>, location: Vector3) {
        Self::change(this, "raise_alert", |guard| guard.start_search(location));
    }

    /// Advances this guard by exactly `delta` seconds, outside the ray budget. Use it with
    /// `auto_step` off, as often in one tick as you like.
    #[func(gd_self)]
    fn step(this: Gd<Self>, delta: f64) {
        let selection = || {
            this.bind()
                .registration
                .as_ref()
                .map(Registration::selection)
        };
        if let Some(delta) = manual_delta(&this, delta)
            && let Some(selection) = selection()
        {
            sweep::step(selection, delta);
        }
    }

    /// Saves the guard's meters, alert level and timers, but not its transform or its settings.
    /// Targets go by their paths from the guard, so the bytes suit a save file.
    #[func]
    fn capture_snapshot(&self) -> PackedByteArray {
        match may_call(&self.base(), "capture_snapshot") {
            true => self.capture().into(),
            false => PackedByteArray::new(),
        }
    }

    /// Returns the guard to what `capture_snapshot` saved, and emits no signal. Bytes that are
    /// damaged, or that remember a target which is not there, give an error and change nothing.
    #[func]
    fn restore_snapshot(&self, bytes: PackedByteArray) -> Error {
        match may_call(&self.base(), "restore_snapshot") {
            true => self.restore(bytes.as_slice()).err().unwrap_or(Error::OK),
            false => Error::ERR_UNAVAILABLE,
        }
    }
}
