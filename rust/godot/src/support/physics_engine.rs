//! Which physics engine the game runs on.

use std::sync::LazyLock;

use godot::classes::ProjectSettings;
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PhysicsEngine {
    /// Also an engine from another extension, which is treated with the same care.
    GodotPhysics,
    Jolt,
}

impl PhysicsEngine {
    /// Read once, since Godot makes its physics server once.
    pub fn current() -> Self {
        static CURRENT: LazyLock<PhysicsEngine> = LazyLock::new(|| {
            let settings = ProjectSettings::singleton();
            let name = settings.get_setting_with_override("physics/3d/physics_engine");
            match name.stringify() == "Jolt Physics" {
                true => PhysicsEngine::Jolt,
                false => PhysicsEngine::GodotPhysics,
            }
        });
        *CURRENT
    }
}
