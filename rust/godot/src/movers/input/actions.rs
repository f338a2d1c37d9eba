//! Reading the project's input actions into a mover's controls.

use std::cell::Cell;

use glam::Vec2;
use godot::classes::{Engine, Input, InputMap};
use godot::prelude::*;
use lightfoot_core::movement::bridge::Controls;

use crate::support::{self, Field};

pub(crate) struct Actions {
    pub left: Action,
    pub right: Action,
    pub forward: Action,
    pub back: Action,
    pub jump: Action,
    pub crouch: Action,
    pub sprint: Action,
}

impl Default for Actions {
    fn default() -> Self {
        Self {
            left: Action::named("ui_left"),
            right: Action::named("ui_right"),
            forward: Action::named("ui_up"),
            back: Action::named("ui_down"),
            jump: Action::named("ui_accept"),
            crouch: Action::named(""),
            sprint: Action::named(""),
        }
    }
}

impl Actions {
    /// A control that has no action is left to scripts.
    pub fn read(&mut self, node: &Node, controls: &mut Controls) {
        if let Some(stick) = self.stick(node) {
            controls.stick = stick;
        }
        if let Some((held, pressed)) = self.jump.read_button(node) {
            controls.report_jump(held, pressed);
        }
        controls.crouch = self.crouch.is_held(node).unwrap_or(controls.crouch);
        controls.sprint = self.sprint.is_held(node).unwrap_or(controls.sprint);
    }

    /// `None` if no direction has an action.
    pub fn stick(&self, node: &Node) -> Option<Vec2> {
        let input = Input::singleton();
        // Raw strengths, since `input_dead_zone` replaces the actions' own dead zones.
        let strengths = [&self.left, &self.right, &self.forward, &self.back]
            .map(|action| Some(input.get_action_raw_strength(action.usable(node)?)));
        let [left, right, forward, back] = strengths.map(Option::unwrap_or_default);
        let stick = Vec2::new(right - left, back - forward).clamp_length_max(1.0);
        strengths.iter().any(Option::is_some).then_some(stick)
    }
}

pub(crate) struct Action {
    name: StringName,
    is_unused: bool,
    reported: Cell<bool>,
    /// The physics and process frames of the last press, which several steps must not all see.
    last_press: Option<(u64, u64)>,
}

impl Default for Action {
    fn default() -> Self {
        Self::named("")
    }
}

impl Action {
    fn named(name: impl Into<StringName>) -> Self {
        let name = name.into();
        Self {
            is_unused: name.is_empty(),
            name,
            reported: Cell::new(false),
            last_press: None,
        }
    }

    pub fn name(&self) -> &StringName {
        &self.name
    }

    /// `None` if there is no such action.
    pub(super) fn is_held(&self, node: &Node) -> Option<bool> {
        let name = self.usable(node)?;
        Some(Input::singleton().is_action_pressed(name))
    }

    /// Whether it is held, and whether it has been pressed since the last reading.
    pub fn read_button(&mut self, node: &Node) -> Option<(bool, bool)> {
        let (name, input) = (self.usable(node)?, Input::singleton());
        let held = input.is_action_pressed(name);
        let pressed = input.is_action_just_pressed(name) && {
            let engine = Engine::singleton();
            let now = Some((engine.get_physics_frames(), engine.get_process_frames()));
            std::mem::replace(&mut self.last_press, now) != now
        };
        Some((held, pressed))
    }

    fn usable(&self, node: &Node) -> Option<&StringName> {
        if self.is_unused {
            return None;
        }
        if InputMap::singleton().has_action(&self.name) {
            return Some(&self.name);
        }
        if !self.reported.replace(true) {
            let fix =
                "Add it under Project Settings > Input Map, or change the node's action property";
            support::error(
                node,
                &format!("there is no input action \"{}\". {fix}.", self.name),
            );
        }
        None
    }
}

impl Field<StringName> for Action {
    fn read(&self) -> StringName {
        self.name.clone()
    }

    fn write(&mut self, name: StringName) -> Result<(), String> {
        if name != self.name {
            *self = Self::named(name);
        }
        Ok(())
    }
}
