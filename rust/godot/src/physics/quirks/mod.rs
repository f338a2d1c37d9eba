//! What each physics engine needs done differently. Nothing else asks which engine it is.

mod godot_physics;
mod jolt;
mod table;

pub(super) use self::table::{Misses, Quirks};
use crate::support::PhysicsEngine;

impl Quirks {
    pub fn current() -> Self {
        match PhysicsEngine::current() {
            PhysicsEngine::GodotPhysics => godot_physics::QUIRKS,
            PhysicsEngine::Jolt => jolt::QUIRKS,
        }
    }
}
