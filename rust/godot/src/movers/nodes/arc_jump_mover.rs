//! The `ArcJumpMover` node.

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, OutOfRange};
use lightfoot_core::movement::{Allowance, ArcDuration, ArcHeight, JumpTuning, Tuning};

use super::mover_class::mover_class;
use crate::movers::collision::accepts_velocity;
use crate::movers::mover::Mover;
use crate::physics::{ArcBox, BoxSettings};
use crate::support::{self, Field, Mask, ToGlam, ToGodotType};

mover_class! {
    /// A box that walks and jumps with no physics body. Its jump is a height and a duration.
    ///
    /// The node's origin is the centre of the box. It slides along walls, never passes through
    /// them, and pushes itself out of geometry that it starts inside. Areas and other bodies notice
    /// it only if you give it a child that has a collision shape.
    pub struct ArcJumpMover: Node3D, INode3D, ArcBox {
        #[init(val = ArcHeight::new(2.0).expect("a valid default"))]
        height: ArcHeight,
        #[init(val = ArcDuration::new(0.5).expect("a valid default"))]
        duration: ArcDuration,
        #[init(val = BoxSize(Vector3::ONE))]
        size: BoxSize,
        #[init(val = Mask(1))]
        ground: Mask,
        #[init(val = Mask(1))]
        obstacles: Mask,
        #[init(val = Allowance::new(0.1).expect("a valid default"))]
        tolerance: Allowance,
    }
    tuning { Tuning::arc_jump_mover() }

    first {
        /// How high a jump goes.
        #[export(range = (0.01, 10.0, 0.01, or_greater, suffix = "m"))]
        jump_height: f64 => height;
        /// The time from take-off to landing on flat ground. A fall from a ledge follows the same
        /// curve.
        #[export(range = (0.05, 3.0, 0.01, or_greater, suffix = "s"))]
        jump_duration: f64 => duration;
        /// The size of the box, which turns and scales with the node.
        #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
        box_size: Vector3 => size;
        /// The physics layers that are solid and can be jumped from.
        #[export(flags_3d_physics)]
        ground_mask: i64 => ground;
        /// The physics layers that are solid but cannot be jumped from. The node's own child
        /// colliders never block it.
        #[export(flags_3d_physics)]
        obstacle_mask: i64 => obstacles;
    }
    jump {}
    input {}

    terrain {
        /// Ground this close under any part of the box holds it when it walks or is placed there.
        /// A jump or a fall goes on along its curve until it touches.
        #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "m"))]
        ground_tolerance: f64 => tolerance;
    }

    last {
        /// Its velocity, apart from that of the ground. A script may change it.
        velocity: Vector3;
    }
    read_only {}

    impl {
        #[func]
        fn get_velocity(&self) -> Vector3 {
            self.motor.state.velocity().godot()
        }

        #[func]
        fn set_velocity(&mut self, value: Vector3) {
            if support::may_call(&self.base(), "setting velocity") && accepts_velocity(&self.base(), "velocity", value) {
                self.motor.state.override_velocity(value.glam());
            }
        }
    }
}

impl ArcJumpMover {
    fn changed(&mut self, _property: &str) {
        self.motor.tuning.jump.set_arc(self.height, self.duration);
    }
}

impl Mover for ArcJumpMover {
    fn has_ground_layers(&self) -> bool {
        self.ground.0 != 0
    }

    fn set_jump(&mut self, jump: JumpTuning) -> Result<(), OutOfRange> {
        let height = ArcHeight::new(jump.height())?;
        (self.height, self.duration) = (height, ArcDuration::new(jump.flight_time())?);
        self.motor.tuning.jump = jump;
        self.changed("jump_height");
        Ok(())
    }

    fn prepare(&mut self, collider: &mut ArcBox) {
        collider.settings = BoxSettings {
            size: self.size.0,
            ground_mask: self.ground.0,
            obstacle_mask: self.obstacles.0,
            ground_tolerance: self.tolerance.as_f32(),
        };
    }
}

struct BoxSize(Vector3);

impl Field<Vector3> for BoxSize {
    fn read(&self) -> Vector3 {
        self.0
    }

    fn write(&mut self, size: Vector3) -> Result<(), String> {
        support::check_vector(size, &size.to_array(), 0.01, 1000.0)?;
        self.0 = size;
        Ok(())
    }
}
