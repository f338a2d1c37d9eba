//! Keeping a `GuardVision`'s place in the sweep and light in step with its node.

use godot::prelude::*;
use lightfoot_core::stealth::Mind;

use super::vision::GuardVision;
use crate::stealth::scene::{NodeId, Observer};
use crate::stealth::sweep::{Registration, departures, signals};
use crate::support::{Field, check_location, in_editor, may_call, postpone_free, refuse};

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
        if matches!(property, "spot_light" | "alert_color") {
            self.mind_changed();
        }
    }

    /// Makes a change that may cause signals, and sends them once the node is no longer bound, so
    /// that a handler may free it.
    pub(super) fn change(mut this: Gd<Self>, what: &str, change: impl FnOnce(&mut Self)) {
        if may_call(&this, what) {
            change(&mut this.bind_mut());
            signals::send();
        }
    }

    /// On a wrong thread it gives what a new guard would.
    pub(in crate::stealth) fn read_mind<T: Default>(
        &self,
        what: &str,
        read: impl FnOnce(&Mind<NodeId>) -> T,
    ) -> T {
        match may_call(&self.base(), what) {
            true => read(&self.guard.borrow().mind),
            false => T::default(),
        }
    }

    pub(super) fn write_enabled(&mut self, is_enabled: bool) {
        self.settings.enabled = is_enabled;
        self.changed("enabled");
        if !is_enabled {
            self.forget();
        }
    }

    pub(super) fn set_in_world(&mut self, is_in_world: bool) {
        self.is_in_world = is_in_world;
        self.register();
        if is_in_world {
            self.mind_changed();
        } else {
            self.forget();
            let id = self.base().instance_id();
            let _reentrant = self.base_mut();
            departures::on_exit(id);
        }
    }

    /// A guard whose last signals have yet to be heard keeps its memory until then.
    pub(super) fn leave_for_good(&mut self) {
        // The engine refuses to free a node of the tree from another thread, and says so.
        if self.is_in_world && !godot::init::is_main_thread() {
            return;
        }
        self.set_in_world(false);
        let id = self.base().instance_id();
        let is_awaited = {
            let _reentrant = self.base_mut();
            departures::on_free(id)
        };
        if is_awaited {
            postpone_free(self.to_gd().upcast());
        }
    }

    pub(super) fn forget(&mut self) {
        self.guard
            .borrow_mut()
            .mind
            .forget_all(signals::queue_for(self.base().instance_id()));
        self.mind_changed();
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
                self.mind_changed();
            }
        }
    }

    pub(super) fn write_awareness(&mut self, value: f64) {
        if !may_call(&self.base(), "setting awareness") {
            return;
        }
        let written = self.guard.borrow_mut().mind.awareness.write(value);
        match written {
            Ok(()) => self.mind_changed(),
            Err(why) => refuse(&self.base(), "awareness", &why),
        }
    }

    pub(super) fn write_last_seen_position(&mut self, value: Vector3) {
        if !may_call(&self.base(), "setting last_seen_position") {
            return;
        }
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

    pub(in crate::stealth) fn observer(&self) -> Observer {
        Observer::new(self.node(), self.settings.clone())
    }

    fn register(&mut self) {
        self.registration = None;
        if self.is_in_world && self.settings.enabled && !in_editor() {
            self.registration = Registration::new(self.observer(), self.guard.clone());
        }
    }
}
