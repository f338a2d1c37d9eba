//! The settings and state that every mover has.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::movement::bridge::{Controls, InputAxes, State};
use lightfoot_core::movement::{Input, Tuning};

use super::input::Actions;
use super::observers::Observers;
use crate::support::{NodeRef, Stepping, ToGlam};

pub(crate) struct Motor {
    pub tuning: Tuning,
    pub stepping: Stepping,
    pub use_input_actions: bool,
    pub actions: Actions,
    pub input_space: NodeRef<Node3D>,
    pub facing_node: NodeRef<Node3D>,
    pub controls: Controls,
    pub state: State,
    pub observers: Observers,
    pub last_input: Input,
    pub steps: u64,
}

impl Motor {
    pub fn new(tuning: Tuning) -> Self {
        Self {
            tuning,
            stepping: Stepping::default(),
            use_input_actions: true,
            actions: Actions::default(),
            input_space: NodeRef::default(),
            facing_node: NodeRef::default(),
            controls: Controls::default(),
            state: State::default(),
            observers: Observers::default(),
            last_input: Input::default(),
            steps: 0,
        }
    }

    /// Switching them off lets go of whatever keys were down.
    pub fn switch_input_actions(&mut self, on: bool) {
        if std::mem::replace(&mut self.use_input_actions, on) && !on {
            self.controls = Controls::default();
            self.state.forget_press();
        }
    }

    pub fn input_axes(&self, up: Vec3) -> InputAxes {
        match self
            .input_space
            .get()
            .filter(|space| space.is_inside_tree())
        {
            Some(space) => {
                let basis = space.get_global_basis().glam();
                InputAxes::of_node(basis.x_axis, basis.z_axis, up)
            }
            None => InputAxes::world(up),
        }
    }

    pub fn take_input(&mut self, node: &Gd<Node3D>, up: Vec3) -> Input {
        let fed = self.observers.feed();
        if self.use_input_actions && fed.is_none() {
            self.actions.read(node, &mut self.controls);
        }
        let own = self.controls.take(&self.tuning.stick, self.input_axes(up));
        self.last_input = fed.unwrap_or(own);
        self.steps += 1;
        self.last_input
    }

    /// The node that faces the input. One that holds `input_space` would chase its own turn.
    pub fn node_to_turn(&self, mover: &Gd<Node3D>) -> Option<Gd<Node3D>> {
        let node = self.facing_node.get().unwrap_or(mover);
        let would_spin = self
            .input_space
            .get()
            .is_some_and(|space| space == node || node.is_ancestor_of(space));
        (!would_spin && node.is_inside_tree()).then(|| node.clone())
    }
}
