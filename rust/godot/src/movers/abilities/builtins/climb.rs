//! The `LightfootClimb` node.

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::abilities::Climb;

use crate::movers::abilities::class::ability_class;
use crate::support::Warnings;

ability_class! {
    /// Lets a mover climb ladders. Add it as a child of the mover.
    ///
    /// A ladder is a LightfootZone with `climbable` on. In it, pushing along the zone's -Z goes up
    /// and pulling back goes down. The mover steps off at the top, can back onto the ladder from
    /// there, and leaves it with a jump. It is `active` while the mover is on a ladder.
    pub struct LightfootClimb { rules: Climb, }

    properties {
        /// The speed up and down a ladder.
        #[export(range = (0.0, 6.0, 0.01, or_greater, suffix = "m/s"))]
        climb_speed: f64 => rules.climb_speed;
    }

    impl {}
}

impl LightfootClimb {
    fn check(&self, _mover: &Gd<Node>, found: &mut Warnings) {
        found.add_if(
            self.rules.climb_speed.get() == 0.0,
            "Climb Speed is 0, so the mover takes hold of a ladder and gets nowhere",
            "Raise it",
        );
    }
}
