//! Keeping a `GuardVision`'s place in the sweep and light in step with its node.

use godot::prelude::*;

use super::guard_vision::GuardVision;
use crate::stealth::scene::Observer;
use crate::stealth::sweep::{Registration, signals};
use crate::support::{Field, check_location, in_editor, refuse};

impl GuardVision {
    pub(super) fn node(&self) -> Gd<Node3D> {
        self.base().clone()
    }

    pub(super) fn changed(&mut self, property: &str) {
        match (property, &self.registration) {
            ("target_group", _) | (_, None) => self.register(),
            (_, Some(registration)) if self.settings.enabled => {
                registration.retune(self.observer())
            }
            _ => self.registration = None,
        }
        match property {
            "enabled" if !self.settings.enabled => self.forget(),
            "spot_light" | "alert_color" => self.mind_changed(),
            _ => {}
        }
    }

    pub(super) fn set_in_world(&mut self, is_in_world: bool) {
        self.is_in_world = is_in_world;
        self.register();
        if !is_in_world {
            self.forget();
        }
    }

    /// The last moment at which the node can emit.
    pub(super) fn leave_for_good(&mut self) {
        self.set_in_world(false);
        let id = self.base().instance_id();
        let _reentrant = self.base_mut();
        signals::send_last(id);
    }

    pub(super) fn forget(&mut self) {
        self.guard
            .borrow_mut()
            .mind
            .forget_all(signals::queue_for(self.base().instance_id()));
        self.announce();
    }

    pub(super) fn start_search(&mut self, location: Vector3) {
        match check_location(location) {
            Err(why) => refuse(&self.base(), "raise_alert(location)", &why),
            Ok(_) if !self.settings.enabled => {}
            Ok(point) => {
                let (tuning, emit) = (
                    &self.settings.tuning,
                    signals::queue_for(self.base().instance_id()),
                );
                self.guard
                    .borrow_mut()
                    .mind
                    .raise_alert(tuning, point, emit);
                self.announce();
            }
        }
    }

    pub(super) fn write_awareness(&mut self, value: f64) {
        let written = self.guard.borrow_mut().mind.awareness.write(value);
        match written {
            Ok(()) => self.mind_changed(),
            Err(why) => refuse(&self.base(), "awareness", &why),
        }
    }

    pub(super) fn write_last_seen_position(&mut self, value: Vector3) {
        match check_location(value) {
            Ok(point) => self.guard.borrow_mut().mind.last_seen_position = point,
            Err(why) => refuse(&self.base(), "last_seen_position", &why),
        }
    }

    /// Follows any change to the mind that the sweep did not make.
    pub(super) fn mind_changed(&self) {
        if let Some(registration) = &self.registration {
            registration.wake();
        }
        if !in_editor() {
            self.guard.borrow_mut().show_awareness(&self.settings);
        }
    }

    fn announce(&mut self) {
        self.mind_changed();
        let _reentrant = self.base_mut();
        signals::send();
    }

    fn observer(&self) -> Observer {
        Observer::new(self.node(), self.settings.clone())
    }

    fn register(&mut self) {
        self.registration = None;
        if self.is_in_world && self.settings.enabled && !in_editor() {
            self.registration = Registration::new(self.observer(), self.guard.clone());
        }
    }
}
