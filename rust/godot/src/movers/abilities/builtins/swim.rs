//! The `LightfootSwim` node.

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::abilities::Swim;

use crate::movers::abilities::class::ability_class;
use crate::support::Warnings;

ability_class! {
    /// Lets a mover swim. Add it as a child of the mover.
    ///
    /// Water is a LightfootZone with `water` on. Where that is deeper than `float_depth`, the mover
    /// floats. Crouch dives, jump rises, and at the surface jump leaps out. It is `active` while
    /// the mover swims.
    pub struct LightfootSwim { rules: Swim, }

    properties {
        /// The speed across the water, and of diving and rising.
        #[export(range = (0.0, 8.0, 0.01, or_greater, suffix = "m/s"))]
        swim_speed: f64 => rules.swim_speed;
        /// How far under the surface the feet are while it floats. It wades through shallower water.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
        float_depth: f64 => rules.float_depth;
    }

    impl {}
}

impl LightfootSwim {
    fn check(&self, mover: &Gd<Node>, found: &mut Warnings) {
        found.add_if(
            self.rules.swim_speed.get() == 0.0,
            "Swim Speed is 0, so the mover can neither swim nor come up",
            "Raise it",
        );
        found.add_if(
            mover.is_class("ArcJumpMover"),
            "ArcJumpMover has no crouch button, so it floats, swims and leaps out, but cannot dive",
            "If your game needs diving, use VariableJumpBody or DoubleJumpCharacter",
        );
    }
}
