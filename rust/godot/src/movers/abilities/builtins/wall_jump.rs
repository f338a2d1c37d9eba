//! The `LightfootWallJump` node.

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::abilities::WallJump;

use crate::movers::abilities::class::ability_class;
use crate::support::Warnings;

ability_class! {
    /// Lets a mover slide down walls and jump off them. Add it as a child of the mover.
    ///
    /// It needs no action: at a wall, the mover's jump button is a wall jump, and neither an air
    /// jump nor a miss. A wall must reach the mover's middle, and another character is never one.
    /// It is `active` while the mover slides.
    pub struct LightfootWallJump { rules: WallJump, }

    properties {
        /// The speed away from the wall. More crosses a wider shaft.
        #[export(range = (0.0, 15.0, 0.01, or_greater, suffix = "m/s"))]
        push_speed: f64 => rules.push_speed;
        /// The height of a wall jump, as a share of a full jump from the ground.
        #[export(range = (0.0, 2.0, 0.01, or_greater))]
        height_scale: f64 => rules.height_scale;
        /// How long steering pauses after a wall jump, so that a stick that still points at the
        /// wall does not undo the push.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        control_lock: f64 => rules.control_lock;
        /// The fastest that the mover falls while it pushes into a wall. 0 is no slide.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
        slide_speed: f64 => rules.slide_speed;
        /// How long after leaving a wall a press is still a wall jump.
        #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
        coyote_time: f64 => rules.coyote_time;
        /// Allows two jumps in a row from one wall, which lets players climb any wall. Walls that
        /// face within 30° of each other count as one.
        #[export]
        same_wall: bool => rules.same_wall;
        /// The physics layers of the walls that count.
        #[export(flags_3d_physics)]
        wall_mask: i64 => rules.wall_mask;
    }

    impl {
        /// The mover has jumped off a wall with this normal.
        #[signal]
        fn wall_jumped(normal: Vector3);
    }
}

impl LightfootWallJump {
    fn check(&self, _mover: &Gd<Node>, found: &mut Warnings) {
        found.add_if(
            self.rules.wall_mask.get() == 0.0,
            "Wall Mask is empty, so nothing counts as a wall",
            "Tick the physics layers that your walls are on",
        );
    }
}
