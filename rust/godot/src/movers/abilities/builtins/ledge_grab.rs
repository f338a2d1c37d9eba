//! The `LightfootLedgeGrab` node.

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::abilities::LedgeGrab;

use crate::movers::abilities::class::ability_class;
use crate::support::Warnings;

ability_class! {
    /// Lets a mover catch ledges, move along them and climb up. Add it as a child of the mover.
    ///
    /// A mover that is not rising, and pushes towards a ledge between its chest and `grab_height`
    /// above its head, hangs there and moves with it. Sideways shimmies, and jump climbs if there
    /// is room to stand or to crouch. Crouch lets go, and so does jump with the stick pulled back.
    /// It is `active` while the mover hangs, climbs or vaults.
    pub struct LightfootLedgeGrab { rules: LedgeGrab, }

    properties {
        /// How far from the mover's shape a ledge can be caught. More forgives a short jump.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        reach: f64 => rules.reach;
        /// How far above the head a ledge can be caught.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        grab_height: f64 => rules.grab_height;
        /// The time from hanging to standing on top. Match it to the animation.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        climb_time: f64 => rules.climb_time;
        /// The speed along the ledge. 0 is no shimmy.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m/s"))]
        shimmy_speed: f64 => rules.shimmy_speed;
        /// Climbs as soon as there is room, with no press.
        #[export]
        auto_climb: bool => rules.auto_climb;
        /// A shimmy goes on round inner and outer corners.
        #[export]
        turns_corners: bool => rules.turns_corners;
        /// Jump, while walking at an obstacle that is no higher than this, climbs onto it in
        /// `climb_time`, or over it if it is narrower than the mover. 0 is no vault.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
        vault_height: f64 => rules.vault_height;
        /// The physics layers of the bodies whose ledges can be caught.
        #[export(flags_3d_physics)]
        ledge_mask: i64 => rules.ledge_mask;
    }

    impl {
        /// The mover has got onto the ledge, or over the obstacle.
        #[signal]
        fn climbed();
    }
}

impl LightfootLedgeGrab {
    fn check(&self, _mover: &Gd<Node>, found: &mut Warnings) {
        found.add_if(
            self.rules.ledge_mask.get() == 0.0,
            "Ledge Mask is empty, so no ledge can be caught",
            "Tick the physics layers that your ledges are on",
        );
    }
}
