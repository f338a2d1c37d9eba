//! The `LightfootAirControl` node.

use godot::prelude::*;
use lightfoot_core::movement::abilities::AirControl;

use crate::movers::abilities::class::ability_class;
use crate::support::Warnings;

ability_class! {
    /// Gives a mover momentum in the air, in place of its `air_control`. Add it as a child of the
    /// mover.
    ///
    /// A jump goes on when the stick is released, and shortens when it is pulled back. The stick
    /// never takes the mover beyond its walking speed, or the speed that it already has from a
    /// spring or a platform. It is `active` while the mover is in the air.
    pub struct LightfootAirControl { rules: AirControl, }

    properties {
        /// How hard a full stick pushes. More turns and stops a jump sooner.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s²"))]
        acceleration: f64 => rules.acceleration;
        /// How fast the mover slows while the stick is released. 0 keeps all of its speed.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s²"))]
        drag: f64 => rules.drag;
    }

    impl {}
}

impl LightfootAirControl {
    fn check(&self, mover: &Gd<Node>, found: &mut Warnings) {
        let air_control = mover.get("air_control").try_to::<f64>();
        found.add_if(
            self.slot.status.borrow().enabled && air_control.is_ok_and(|it| it != 1.0),
            "The mover's own Air Control does nothing, since this node takes its place",
            "Set that back to 1, and tune Acceleration and Drag here",
        );
    }
}
