//! The part of a guard that changes by itself.

use std::cell::RefCell;
use std::rc::Rc;

use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::Mind;

use super::NodeId;
use super::settings::Settings;
use super::tint::Tint;

/// Never borrowed while a script runs.
pub(super) type SharedGuard = Rc<RefCell<Guard>>;

#[derive(Default)]
pub(super) struct Guard {
    pub mind: Mind<NodeId>,
    tint: Tint,
}

impl Guard {
    pub fn show_awareness(&mut self, settings: &Settings) {
        let awareness = self.mind.awareness.get();
        self.tint
            .show(settings.spot_light.get(), settings.alert_color.0, awareness);
    }
}
