//! The `LightfootDash` node.

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::abilities::Dash;

use crate::movers::abilities::class::ability_class;
use crate::support::Warnings;

ability_class! {
    /// A burst of speed over a set distance. Add it as a child of a mover, and set its `action`.
    ///
    /// It goes along `aim` if that is set, else along the stick, else the way the mover faces. In
    /// the air it stays level, and on the ground it follows slopes and stairs. It leaves the mover
    /// at no more than walking speed. A script can also call `start`.
    pub struct LightfootDash { rules: Dash, }

    properties {
        /// How far a dash goes, if nothing is in the way.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        distance: f64 => rules.distance;
        /// How long it takes. A shorter dash feels sharper.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        duration: f64 => rules.duration;
        /// The wait from the end of one dash until the next can start.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        cooldown: f64 => rules.cooldown;
        /// How many dashes can start in one flight. Landing, a ledge or a ladder refills them.
        #[export(range = (0.0, 5.0, 1.0, or_greater))]
        air_dashes: i64 => rules.air_dashes;
    }

    impl {}
}

impl LightfootDash {
    fn check(&self, mover: &Gd<Node>, found: &mut Warnings) {
        found.add_if(
            self.slot.action().is_empty() && mover.get("use_input_actions").booleanize(),
            "Action is empty, so no button dashes",
            "Set it to an input action",
        );
        found.add_if(
            self.rules.distance.get() == 0.0,
            "Distance is 0, so a dash only stops the mover",
            "Raise it",
        );
    }
}
