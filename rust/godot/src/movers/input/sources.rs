//! The input that a step takes, and the same input as a script reads it.
//!
//! A script runs before the step, so its reading asks the sources itself. That costs a mover
//! nothing while no script reads.

use glam::{Vec2, Vec3};
use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::movement::bridge::{Controls, InputAxes};
use lightfoot_core::movement::{Input, StickTuning};
use lightfoot_core::navigation::Order;

use super::actions::Actions;
use crate::support::{NodeRef, ToGlam};

#[derive(Clone, Copy)]
pub(crate) enum Button {
    Jump,
    Crouch,
    Sprint,
}

/// What the mover is doing when a script reads its input.
#[derive(Clone, Copy)]
pub(crate) enum Moment {
    /// A replay gives it this input on this tick.
    Replayed(Input),
    /// It will read its input actions at its next step.
    Listening,
    Resting,
}

pub(crate) struct MoverInput {
    pub uses_actions: bool,
    pub actions: Actions,
    pub space: NodeRef<Node3D>,
    /// What the last step took, or what a restored snapshot held.
    pub last: Input,
    controls: Controls,
    up: Vec3,
    /// The physics frame of the last step, if a replay fed that.
    replayed_in: Option<u64>,
    /// A pilot gave the last step its stick and its jump button.
    is_piloted: bool,
    /// What a script has written since the last step. It reads that back, whatever the actions say.
    wrote_stick: bool,
    wrote_button: [bool; 3],
}

impl Default for MoverInput {
    fn default() -> Self {
        Self {
            uses_actions: true,
            actions: Actions::default(),
            space: NodeRef::default(),
            last: Input::default(),
            controls: Controls::default(),
            up: Vec3::Y,
            replayed_in: None,
            is_piloted: false,
            wrote_stick: false,
            wrote_button: [false; 3],
        }
    }
}

impl MoverInput {
    /// The input for a step. `replayed` takes the place of the player's.
    pub fn take(&mut self, node: &Node, tuning: &StickTuning, up: Vec3, replayed: Option<Input>) {
        if self.uses_actions && replayed.is_none() {
            self.actions.read(node, &mut self.controls);
        }
        let own = self.controls.take(tuning, self.axes(up));
        self.last = replayed.unwrap_or(own);
        self.up = up;
        self.replayed_in = replayed.map(|_| Engine::singleton().get_physics_frames());
        (self.wrote_stick, self.wrote_button) = (false, [false; 3]);
    }

    /// Puts a pilot's order in the place of what [`Self::take`] has taken.
    pub fn obey(&mut self, order: Option<&Order>) {
        self.is_piloted = order.is_some();
        if let Some(order) = order {
            self.last = order.input(self.last);
        }
    }

    /// The last step's input, if it came from a replay in this very tick.
    pub fn replayed_in_this_tick(&self) -> Option<Input> {
        let is_now = self.replayed_in? == Engine::singleton().get_physics_frames();
        is_now.then_some(self.last)
    }

    pub fn stick(&self, node: &Node, moment: Moment) -> Vec2 {
        let piloted = self.is_piloted && !self.wrote_stick;
        let current = match moment {
            Moment::Replayed(input) => Some(self.axes(self.up).stick_towards(input.direction)),
            _ if piloted => Some(self.axes(self.up).stick_towards(self.last.direction)),
            Moment::Listening if !self.wrote_stick => self.actions.stick(node),
            _ => None,
        };
        current.unwrap_or(self.controls.stick)
    }

    pub fn is_held(&self, button: Button, node: &Node, moment: Moment) -> bool {
        let (actions, controls) = (&self.actions, &self.controls);
        let (action, stored) = match button {
            Button::Jump => (&actions.jump, controls.jump_held()),
            Button::Crouch => (&actions.crouch, controls.crouch),
            Button::Sprint => (&actions.sprint, controls.sprint),
        };
        match (moment, button) {
            (Moment::Replayed(input), Button::Jump) => input.jump_held,
            (Moment::Replayed(input), Button::Crouch) => input.crouch,
            (Moment::Replayed(input), Button::Sprint) => input.sprint,
            (_, Button::Jump) if self.is_piloted && !self.wrote_button[button as usize] => {
                self.last.jump_held
            }
            (Moment::Listening, _) if !self.wrote_button[button as usize] => {
                action.is_held(node).unwrap_or(stored)
            }
            _ => stored,
        }
    }

    pub fn write_stick(&mut self, stick: Vec2) {
        (self.controls.stick, self.wrote_stick) = (stick, true);
    }

    pub fn steer(&mut self, direction: Vec3, up: Vec3) {
        self.write_stick(self.axes(up).stick_towards(direction));
    }

    pub fn hold(&mut self, button: Button, held: bool) {
        match button {
            Button::Jump => self.controls.hold_jump(held),
            Button::Crouch => self.controls.crouch = held,
            Button::Sprint => self.controls.sprint = held,
        }
        self.wrote_button[button as usize] = true;
    }

    pub fn forget_press(&mut self) {
        self.controls.forget_press();
    }

    /// Lets go of the stick and every button.
    pub fn release(&mut self) {
        self.controls = Controls::default();
    }

    pub fn capture(&self) -> Controls {
        self.controls
    }

    pub fn restore(&mut self, controls: Controls, tuning: &StickTuning, up: Vec3) {
        // For the animation, which asks how far the stick is pushed and not which way.
        self.last = controls.peek(tuning, InputAxes::world(up));
        (self.controls, self.up, self.replayed_in) = (controls, up, None);
        (self.wrote_stick, self.wrote_button) = (true, [true; 3]);
    }

    fn axes(&self, up: Vec3) -> InputAxes {
        match self.space.get().filter(|space| space.is_inside_tree()) {
            Some(space) => {
                let basis = space.get_global_basis().glam();
                InputAxes::of_node(basis.x_axis, basis.z_axis, up)
            }
            None => InputAxes::world(up),
        }
    }
}
