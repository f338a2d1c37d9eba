//! The `VariableJumpBody` node.

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::Tuning;

use super::body_class::body_class;
use crate::movers::mover::Mover;
use crate::physics::Body;

body_class! {
    /// A character whose jump goes higher the longer the button is held.
    ///
    /// Give it a CollisionShape3D and it walks, jumps, and handles stairs, slopes and moving
    /// platforms with no script. It moves itself, so do not call `move_and_slide` on it.
    pub struct VariableJumpBody {}
    tuning { Tuning::variable_jump_body() }
    first {}
    last {}
    read_only {}

    impl {
        /// A release of the button has shortened the jump.
        #[signal]
        fn jump_cut();
    }
}

impl VariableJumpBody {
    fn changed(&mut self, _property: &str) {}
}

impl Mover for VariableJumpBody {
    fn prepare(&mut self, collider: &mut Body) {
        collider.push_force = self.push_force_newtons.as_f32();
    }
}
