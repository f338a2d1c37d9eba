//! What the route finder and the level check ask about a mover's body and buttons.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::collision::{Backend, GroundRules, Hull};
use lightfoot_core::movement::bridge::Controls;

use super::abilities::AbilityHandle;
use super::any_mover::{AnyMover, of_any_class};
use super::collision::with_ready_collider;
use super::motor::Motor;
use super::zones::{LightfootZone, Visits};
use crate::physics::{self, ColliderKind, Outline};
use crate::support::{ToGlam, ToGodotType};

impl AnyMover {
    /// Its abilities, in tree order.
    pub fn abilities(&mut self) -> Vec<AbilityHandle> {
        let node = self.as_node_3d();
        let list = self.with_motor(|motor| motor.abilities.find(&node));
        list.map_or_else(Vec::new, |list| AbilityHandle::all(&list))
    }

    /// Whether a player or a script works its crouch button, or else its sprint button. `None` if
    /// it has neither.
    pub fn has_button(&self, is_crouch: bool) -> Option<bool> {
        (!matches!(self, Self::Box(_))).then(|| {
            self.read_motor(|Motor { input, .. }| {
                let action = if is_crouch {
                    &input.actions.crouch
                } else {
                    &input.actions.sprint
                };
                !input.uses_actions || !action.name().is_empty()
            })
        })
    }

    pub fn reads_input_actions(&self) -> bool {
        self.read_motor(|motor| motor.input.uses_actions)
    }

    /// Whether a script holds its stick or any of its buttons.
    pub fn is_steered_by_script(&self) -> bool {
        self.read_motor(|motor| motor.input.capture() != Controls::default())
    }

    /// For an observer of its step: those that the step was in, or passed through.
    pub fn zones_met(&self) -> Vec<Gd<LightfootZone>> {
        let met = self.read_motor(|motor| motor.zones.as_ref().map(Visits::met));
        let nodes = met.into_iter().flatten().filter_map(physics::node_of);
        nodes.filter_map(|node| node.try_cast().ok()).collect()
    }

    /// It is in the tree, as for the three below.
    pub fn measure(&mut self) -> (Hull, GroundRules) {
        of_any_class!(self, node => {
            with_ready_collider(&mut *node.bind_mut(), |it, rules| (it.hull(), rules))
        })
    }

    pub fn outline(&mut self) -> Outline {
        of_any_class!(self, node => {
            with_ready_collider(&mut *node.bind_mut(), |it, _| it.kind.outline())
        })
    }

    /// In global space.
    pub fn feet(&mut self) -> Vec3 {
        let (hull, rules) = self.measure();
        self.as_node_3d().get_global_position().glam() - rules.up * hull.feet
    }

    /// What it would be inside of at a global `location`, other than the floor.
    pub fn obstacle_at(&mut self, location: Vec3) -> Option<Gd<Node>> {
        const LIFT: f32 = 0.02;
        let (node, up) = (self.as_node_3d(), self.measure().1.up);
        let shift = (location + up * LIFT).godot() - node.get_global_position();
        let mut space = node.get_world_3d()?.get_direct_space_state()?;
        self.outline().moved(shift).obstacle(&mut space, &node)
    }
}
