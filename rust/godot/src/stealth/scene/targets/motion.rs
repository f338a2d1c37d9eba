//! How a character moves. It is read through Godot, so any character will do, and a script may
//! answer.

use godot::classes::{CharacterBody3D, RigidBody3D};
use godot::prelude::*;

pub(crate) struct Motion {
    pub ground_speed: f64,
    pub fall_speed: f64,
    pub is_grounded: bool,
}

impl Motion {
    /// A character that cannot tell whether it is grounded always is.
    pub fn of(character: &Gd<Node3D>) -> Option<Self> {
        if !character.can_process() {
            return None;
        }
        let (velocity, up, on_floor) = match_class! { character.clone(),
            body @ CharacterBody3D => (body.get_velocity(), body.get_up_direction(), body.is_on_floor()),
            body @ RigidBody3D => (body.get_linear_velocity(), Vector3::UP, true),
            other => (other.get("velocity").try_to().ok()?, Vector3::UP, true),
        };
        let is_there = || character.is_instance_valid().then_some(());
        is_there()?;
        let is_grounded = match character.has_method("is_grounded") {
            true => character.clone().call("is_grounded", &[]).booleanize(),
            false => on_floor,
        };
        is_there()?;
        let rise = velocity.dot(up);
        Some(Self {
            ground_speed: (velocity - up * rise).length().into(),
            fall_speed: (-rise).into(),
            is_grounded,
        })
    }
}
