//! The `DoubleJumpCharacter` node.

use godot::classes::{AnimationTree, CharacterBody3D};
use godot::prelude::*;
use lightfoot_core::bounded::{self, Bounded};
use lightfoot_core::movement::display::Reading;
use lightfoot_core::movement::{AirJumpMode, Event, Miss, Tuning};

use super::body_class::body_class;
use crate::movers::animation::TreeDriver;
use crate::movers::mover::Mover;
use crate::movers::tick::miss_number;
use crate::physics::Body;
use crate::support;

body_class! {
    /// A character with a second jump that has to be timed.
    ///
    /// Give it a CollisionShape3D and it walks, jumps, and handles stairs, slopes and moving
    /// platforms with no script. A second press between `window_start` and `window_end` jumps again
    /// in the air. It moves itself, so do not call `move_and_slide` on it.
    pub struct DoubleJumpCharacter {
        driver: TreeDriver,
    }
    tuning { Tuning::double_jump_character() }

    first {
        /// The upward speed that an air jump gives.
        #[export_group(name = "Double Jump")]
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m/s"))]
        double_jump_speed: f64 => motor.tuning.air_jump.speed;
        /// Whether an air jump adds to the vertical speed, so that an early one goes higher, or
        /// replaces it.
        #[export(enum = (Add, Set))]
        double_jump_mode: i64;
        /// How many jumps it has in the air. Each has its own window, timed from the jump before.
        #[export(range = (0.0, 5.0, 1.0, or_greater))]
        air_jumps: i64 => motor.tuning.air_jump.count;
        /// An air jump has to be pressed within the window. Off, it works at any moment in the air,
        /// after a plain fall too, and first cancels any downward speed.
        #[export]
        timed_window: bool => motor.tuning.air_jump.timed;
        /// The first `jump_phase` at which a press is an air jump.
        #[export(range = (0.0, 1.0, 0.01, or_greater))]
        window_start: f64 => motor.tuning.air_jump.window_start;
        /// The last `jump_phase` at which a press is an air jump. With no animation, 0.5 is the top
        /// of the jump.
        #[export(range = (0.0, 1.0, 0.01, or_greater))]
        window_end: f64 => motor.tuning.air_jump.window_end;
        /// A press outside the window forfeits air jumps until landing, so mashing does not pay.
        #[export]
        miss_locks_out: bool => motor.tuning.air_jump.miss_locks_out;
    }

    last {
        /// An optional tree whose state machine is driven through the states below. The length of
        /// its jump clip then times the window.
        #[export_group(name = "Animation")]
        #[export]
        driven_animation_tree: Option<Gd<AnimationTree>> => driver.tree;
        /// The state for standing.
        #[export]
        state_idle: StringName => driver.idle;
        /// The state for walking. If the tree has none, the idle state is used.
        #[export]
        state_walk: StringName => driver.walk;
        /// The state for a jump from the ground, and for a launch.
        #[export]
        state_jump: StringName => driver.jump;
        /// The state for an air jump.
        #[export]
        state_double_jump: StringName => driver.double_jump;
        /// The state for a plain fall, and for a jump that outlasts its clip. The tree need not
        /// have it.
        #[export]
        state_fall: StringName => driver.fall;
        /// A parameter of the tree that receives the input's length, 0 to 1, such as
        /// `parameters/Walk/blend_position`.
        #[export]
        speed_parameter: StringName => driver.speed_parameter;
        /// The share of the air jump's clip that is skipped, to start past its run-up. The tree gets
        /// its own copy of its root for this, so that shared resources do not change.
        #[export(range = (0.0, 1.0, 0.01))]
        double_jump_clip_start: f64 => driver.double_jump_clip_start;
        /// After landing from a jump, the next one waits out the cross-fade from the jump state, and
        /// a press is kept until then. Off, it jumps again at once.
        #[export]
        wait_for_landing_animation: bool => driver.wait_for_landing;
    }

    read_only {
        /// The time since the last jump over the length of the jump clip, or with no tree over the
        /// jump's flight time on flat ground. It is 0 on the ground and in a plain fall, and goes on
        /// past 1.
        jump_phase: f64;
    }

    impl {
        /// An air jump adds `double_jump_speed` to the vertical speed.
        #[constant]
        const DOUBLE_JUMP_ADD: i64 = 0;
        /// An air jump replaces the vertical speed with `double_jump_speed`.
        #[constant]
        const DOUBLE_JUMP_SET: i64 = 1;
        /// The press came before the window.
        #[constant]
        const MISS_TOO_EARLY: i64 = miss_number(Miss::TooEarly);
        /// The press came after the window.
        #[constant]
        const MISS_TOO_LATE: i64 = miss_number(Miss::TooLate);

        /// It jumped in the air.
        #[signal]
        fn double_jumped();

        /// A press fell outside the window. `reason` is `MISS_TOO_EARLY` or `MISS_TOO_LATE`.
        #[signal]
        fn double_jump_missed(reason: i64);

        /// A press from now on is an air jump. Not emitted with `timed_window` off.
        #[signal]
        fn window_opened();

        /// The window has passed or been used, or the jump has ended.
        #[signal]
        fn window_closed();

        /// Whether a press on the next tick would be in time for an air jump.
        #[func]
        fn can_double_jump(&self) -> bool {
            self.motor.state.can_air_jump(&self.motor.tuning)
        }

        #[func]
        fn get_jump_phase(&self) -> f64 {
            self.motor.state.jump_phase(&self.motor.tuning)
        }

        #[func]
        fn get_double_jump_mode(&self) -> i64 {
            let adds = self.motor.tuning.air_jump.mode == AirJumpMode::Add;
            if adds { Self::DOUBLE_JUMP_ADD } else { Self::DOUBLE_JUMP_SET }
        }

        #[func]
        fn set_double_jump_mode(&mut self, value: i64) {
            self.choose_mode(value);
        }
    }
}

impl DoubleJumpCharacter {
    fn changed(&mut self, property: &str) {
        if property.starts_with("state_")
            || matches!(property, "driven_animation_tree" | "speed_parameter")
        {
            self.driver.reset();
        }
    }

    fn choose_mode(&mut self, value: i64) {
        let (first, last) = (Self::DOUBLE_JUMP_ADD, Self::DOUBLE_JUMP_SET);
        if let Err(why) = bounded::check(value as f64, first as f64, last as f64) {
            return support::refuse(&self.base(), "double_jump_mode", &why.to_string());
        }
        self.motor.tuning.air_jump.mode = if value == first {
            AirJumpMode::Add
        } else {
            AirJumpMode::Set
        };
        self.changed("double_jump_mode");
    }
}

impl Mover for DoubleJumpCharacter {
    fn prepare(&mut self, collider: &mut Body) {
        collider.push_force = self.push_force_newtons.as_f32();
        self.driver.prepare(&mut self.motor.tuning);
    }

    fn tree_driver(&self) -> Option<&TreeDriver> {
        Some(&self.driver)
    }

    fn show(&mut self, events: &[Event]) {
        if self.driver.tree.get().is_none() || support::in_editor() {
            return;
        }
        let motor = &self.motor;
        let reading = Reading::timed(&motor.state, &motor.tuning, &motor.input.last);
        let ability = motor.abilities.animation_state();
        let has_jumped = (events.iter()).any(|it| matches!(it, Event::Jumped | Event::AirJumped));
        self.driver
            .show(&self.as_node(), &reading, ability, has_jumped);
    }
}
