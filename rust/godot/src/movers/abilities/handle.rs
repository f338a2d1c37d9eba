//! One of a mover's abilities, as the options and reports of a search or a check know it.

use godot::prelude::*;

use super::interaction::LightfootInteractor;
use super::list::{AbilityList, Entry};

pub(crate) struct AbilityHandle {
    pub name: String,
    entry: Entry,
}

impl AbilityHandle {
    pub(in crate::movers) fn all(list: &AbilityList) -> Vec<Self> {
        let handle = |entry: &Entry| Self {
            name: entry.name(),
            entry: entry.clone(),
        };
        list.entries().map(handle).collect()
    }

    pub fn disable(&mut self) {
        self.entry.slot.status.borrow_mut().enabled = false;
    }

    pub fn interactor(&self) -> Option<Gd<LightfootInteractor>> {
        self.entry.interactor.clone().filter(Gd::is_instance_valid)
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        let node = &self.entry.node;
        node.is_instance_valid().then(|| node.clone().into_gd())
    }

    /// Whether it is a dash, or has a `_step`.
    pub fn may_move(&self) -> bool {
        let Entry { node, slot, .. } = &self.entry;
        node.is_instance_valid()
            && slot.status.borrow().enabled
            && (node.is_class("LightfootDash")
                || slot.script(node).is_some_and(|it| it.step.is_some()))
    }

    /// Whether a press may do something to the level, as that of a use or a throw button does.
    pub fn is_heeded(&self) -> bool {
        let Entry { node, slot, .. } = &self.entry;
        let is_plain = || {
            node.is_class("LightfootAbility")
                && slot.script(node).is_none_or(|it| it.step.is_none())
        };
        node.is_instance_valid()
            && slot.status.borrow().enabled
            && (node.has_connections("triggered") || self.interactor().is_some() || is_plain())
    }
}
