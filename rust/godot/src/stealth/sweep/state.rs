//! The part of a guard that changes by itself.

use std::cell::RefCell;
use std::rc::Rc;

use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::Mind;

use super::tint::Tint;
use crate::stealth::scene::{GuardSettings, NodeId};

/// Never borrowed while a script runs.
pub(crate) type SharedState = Rc<RefCell<GuardState>>;

#[derive(Default)]
pub(crate) struct GuardState {
    pub mind: Mind<NodeId>,
    tint: Tint,
}

impl GuardState {
    pub fn show_awareness(&mut self, settings: &GuardSettings) {
        let awareness = self.mind.awareness.get();
        self.tint
            .show(settings.spot_light.get(), settings.alert_color.0, awareness);
    }
}
