//! The settings and state that every mover has.

use std::rc::{Rc, Weak};

use godot::prelude::*;
use lightfoot_core::movement::Tuning;
use lightfoot_core::movement::bridge::State;
use lightfoot_core::movement::display::Jolts;

use super::abilities::Abilities;
use super::input::MoverInput;
use super::observers::Observers;
use super::pilot::Pilot;
use super::zones::Visits;
use crate::support::{Hold, KeepAlive, NodeRef, Stepping};

pub(crate) struct Motor {
    pub tuning: Tuning,
    pub stepping: Stepping,
    pub input: MoverInput,
    pub facing_node: NodeRef<Node3D>,
    pub state: State,
    pub jolts: Jolts,
    pub abilities: Abilities,
    /// `None` while there are no zones.
    pub zones: Option<Visits>,
    pub observers: Observers,
    pub(super) pilot: Option<Weak<dyn Pilot>>,
    pub steps: u64,
    pub keep_alive: KeepAlive,
    /// It has said that it cannot step in a thread group.
    pub reported_thread: bool,
    /// The route finder has taken it out of its level, so it makes no steps.
    pub is_withdrawn: bool,
}

impl Motor {
    pub fn new(tuning: Tuning) -> Self {
        Self {
            tuning,
            stepping: Stepping::default(),
            input: MoverInput::default(),
            facing_node: NodeRef::default(),
            state: State::default(),
            jolts: Jolts::default(),
            abilities: Abilities::default(),
            zones: None,
            observers: Observers::default(),
            pilot: None,
            steps: 0,
            keep_alive: KeepAlive::default(),
            reported_thread: false,
            is_withdrawn: false,
        }
    }

    pub fn pilot(&self) -> Option<Rc<dyn Pilot>> {
        self.pilot.as_ref()?.upgrade()
    }

    /// Switching them off lets go of whatever keys were down.
    pub fn switch_input_actions(&mut self, on: bool) {
        if std::mem::replace(&mut self.input.uses_actions, on) && !on {
            self.release_input();
            self.state.forget_press();
        }
    }

    /// Lets go of the stick and every button, those of abilities too.
    pub fn release_input(&mut self) {
        self.input.release();
        self.abilities.release();
    }

    /// Returns a hold if a zone has yet to tell of the mover's exit.
    pub fn leave_zones(&self, mover: InstanceId) -> Option<Hold> {
        let zones = self
            .zones
            .as_ref()
            .filter(|_| godot::init::is_main_thread())?;
        zones.depart(mover).then(|| self.keep_alive.hold())
    }

    /// The node that faces the input. One that holds `input_space` would chase its own turn.
    pub fn node_to_turn(&self, mover: &Gd<Node3D>) -> Option<Gd<Node3D>> {
        let node = self.facing_node.get().unwrap_or(mover);
        let space = self.input.space.get();
        let would_spin = space.is_some_and(|space| space == node || node.is_ancestor_of(space));
        (!would_spin && node.is_inside_tree()).then(|| node.clone())
    }
}
