//! The properties, methods and signals of every mover, since gdext classes cannot inherit.

/// [`node_class!`](crate::support::node_class) with what all movers share. The class's own rows
/// go `first` in the inspector, into the `jump`, `input` and `terrain` groups, or `last`.
macro_rules! mover_class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident: $base:ident, $interface:ident, $kind:ident { $($fields:tt)* }
        tuning { $($tuning:tt)* }
        $(on_init { $($on_init:tt)* })?
        first { $($first:tt)* }
        jump { $($jump:tt)* }
        input { $($input:tt)* }
        terrain { $($terrain:tt)* }
        last { $($last:tt)* }
        read_only { $($read_only:tt)* }
        impl { $($members:tt)* }
    ) => {
        $crate::support::node_class! {
            $(#[$($class_attribute)*])*
            pub struct $class: $base {
                #[init(val = $crate::movers::motor::Motor::new($($tuning)*))]
                motor: $crate::movers::motor::Motor,
                this: std::cell::OnceCell<Gd<$class>>,
                collider: Option<Box<$crate::physics::Collider<$kind>>>,
                $($fields)*
            }
            $(on_init { $($on_init)* })?

            properties {
                /// How fast it walks with the stick pushed all the way.
                #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
                walk_speed: f64 => motor.tuning.walk.speed;
                $($first)*

                /// A press this soon after walking off a ledge is still a jump from the ground.
                #[export_group(name = "Jump Feel")]
                #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
                coyote_time: f64 => motor.tuning.jump.coyote_time;
                /// A press this soon before landing is kept, and jumps on landing. If the button is
                /// up again by then, it counts as a tap.
                #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
                jump_buffer_time: f64 => motor.tuning.jump.buffer_time;
                /// Holding the button jumps again at every landing. Off, each jump needs a press.
                #[export]
                hold_to_rejump: bool => motor.tuning.jump.hold_to_rejump;
                $($jump)*
                /// It never falls faster than this. Lower it in mid-air for a glide.
                #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
                max_fall_speed: f64 => motor.tuning.jump.max_fall_speed;

                /// The time from rest to full speed. 0 is instant; longer feels heavier.
                #[export_group(name = "Steering")]
                #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
                acceleration_time: f64 => motor.tuning.walk.acceleration_time;
                /// The time from full speed to rest. 0 is instant; longer feels slippery.
                #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
                braking_time: f64 => motor.tuning.walk.braking_time;
                /// 1 steers in the air as on the ground, and 0 keeps the take-off velocity. In
                /// between, it heads for a blend of the two.
                #[export(range = (0.0, 1.0, 0.01))]
                air_control: f64 => motor.tuning.walk.air_control;
                /// Turns -Z to face the input while on the ground, and at an air jump. A node that
                /// is or contains `input_space` is never turned, since it would spin.
                #[export]
                turn_to_movement: bool => motor.tuning.turn.to_movement;
                /// Also turns while in the air.
                #[export]
                turn_in_air: bool => motor.tuning.turn.in_air;
                /// The time that a half turn takes. 0 is instant.
                #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
                turn_time: f64 => motor.tuning.turn.half_turn_time;
                /// A model to turn in place of this node, for when a camera is a child too.
                #[export]
                facing_node: Option<Gd<Node3D>> => motor.facing_node;
                /// Multiplies the walking speed, for mud and power-ups. It is not saved in scenes.
                speed_scale: f64 => motor.tuning.walk.speed_scale;

                /// Reads the input actions below. Off, a script writes `move_input` and
                /// `jump_input`. Switching it off clears those, and a buffered jump.
                #[export_group(name = "Input")]
                #[export]
                use_input_actions: bool;
                /// The input action that walks left. Empty is unused.
                #[export]
                action_left: StringName => motor.input.actions.left;
                /// The input action that walks right. Empty is unused.
                #[export]
                action_right: StringName => motor.input.actions.right;
                /// The input action that walks forward, along -Z. Empty is unused.
                #[export]
                action_forward: StringName => motor.input.actions.forward;
                /// The input action that walks back. Empty is unused.
                #[export]
                action_back: StringName => motor.input.actions.back;
                /// The input action that jumps. If it is empty, a script may write `jump_input`.
                #[export]
                action_jump: StringName => motor.input.actions.jump;
                $($input)*
                /// The input is turned by this node's yaw: a camera, or the mover itself in first
                /// person. With none, the input is along the world's axes.
                #[export]
                input_space: Option<Gd<Node3D>> => motor.input.space;
                /// A shorter input counts as none. It replaces the actions' own dead zones.
                #[export(range = (0.0, 1.0, 0.01))]
                input_dead_zone: f64 => motor.tuning.stick.dead_zone;
                /// A stick that is pushed halfway walks at half speed. Off, any push is full speed.
                #[export]
                analog_speed: bool => motor.tuning.stick.analog_speed;
                /// Where to walk: x is right and y is back, as `Input.get_vector` gives it. It stays
                /// until it is written again. Reading it gives this tick's input, from a replay too.
                move_input: Vector2;
                /// Whether the jump button is held. Setting and clearing it between two ticks
                /// counts as a tap. Reading it gives this tick's input, from a replay too.
                jump_input: bool;

                /// It walks up and down steps of this height or less. 0 is off.
                #[export_group(name = "Level Geometry")]
                #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
                step_height: f64 => motor.tuning.terrain.step_height;
                $($terrain)*
                $($last)*

                /// Advances on every physics tick, unless the game is paused. Off, call `step`.
                #[export_group(name = "Stepping")]
                #[export]
                auto_step: bool => motor.stepping.auto_step;
                /// In multiplayer, advances by itself only on the peer that has authority over it.
                #[export]
                authority_only: bool => motor.stepping.authority_only;
            }

            read_only { $($read_only)* }

            impl {
                /// It jumped from the ground, or within `coyote_time` of leaving it.
                #[signal]
                fn jumped();

                /// It reached the ground from the air, falling at `fall_speed` metres a second.
                #[signal]
                fn landed(fall_speed: f64);

                /// A ceiling ended its rise.
                #[signal]
                fn hit_ceiling();

                /// A step has just moved it up by `height`, or down if that is negative. Offset a
                /// camera by the opposite, and ease the offset back to zero.
                #[signal]
                fn stepped(height: f64);

                /// Whether it stood on ground after the last step.
                #[func]
                fn is_grounded(&self) -> bool {
                    self.motor.state.is_grounded()
                }

                /// Throws it, for springs, dashes and knock-back. It replaces the velocity and
                /// restores air jumps, and a release of the button does not cut it. Steering and
                /// braking pause for `control_lock` seconds. In the air, the horizontal part lasts
                /// until the ground or a wall stops it.
                #[func(gd_self)]
                fn launch(this: Gd<Self>, new_velocity: Vector3, #[opt(default = 0.0)] control_lock: f64) {
                    $crate::movers::commands::launch(this, new_velocity, control_lock);
                }

                /// Moves it to a global position, clears its velocity and timers, stops its abilities,
                /// and resets physics interpolation.
                #[func(gd_self)]
                fn teleport(this: Gd<Self>, location: Vector3) {
                    $crate::movers::commands::teleport(this, location);
                }

                /// Sets `move_input` from a direction in the world, such as the way to a
                /// NavigationAgent3D's next point. A length under 1 walks slower. Switch
                /// `use_input_actions` off first.
                #[func(gd_self)]
                fn steer(this: Gd<Self>, direction: Vector3) {
                    $crate::movers::commands::steer(this, direction);
                }

                /// Advances it by exactly `delta` seconds, any number of times in one tick. Switch
                /// `auto_step` off first.
                #[func(gd_self)]
                fn step(this: Gd<Self>, delta: f64) {
                    $crate::movers::tick::step_by_hand(this, delta);
                }

                /// Returns all that changes by itself: transform, velocity, timers, held input and the
                /// state of its abilities. Tunables are not in it. The bytes can be saved, or sent to
                /// another process.
                #[func(gd_self)]
                fn capture_snapshot(this: Gd<Self>) -> PackedByteArray {
                    $crate::movers::snapshot::capture(this).unwrap_or_default().into()
                }

                /// Goes back to what `capture_snapshot` returned, and emits no signal. Bytes that
                /// are damaged or of another class change nothing, and return an error.
                #[func(gd_self)]
                fn restore_snapshot(this: Gd<Self>, bytes: PackedByteArray) -> godot::global::Error {
                    $crate::movers::snapshot::restore(this, bytes.as_slice())
                }

                #[func]
                fn get_use_input_actions(&self) -> bool {
                    self.motor.input.uses_actions
                }

                #[func]
                fn set_use_input_actions(&mut self, value: bool) {
                    self.motor.switch_input_actions(value);
                    self.changed("use_input_actions");
                }

                #[func]
                fn get_move_input(&self) -> Vector2 {
                    $crate::movers::commands::read_stick(self)
                }

                #[func]
                fn set_move_input(&mut self, value: Vector2) {
                    $crate::movers::commands::write_stick(self, value);
                }

                #[func]
                fn get_jump_input(&self) -> bool {
                    $crate::movers::commands::is_held(self, $crate::movers::input::Button::Jump)
                }

                #[func]
                fn set_jump_input(&mut self, value: bool) {
                    $crate::movers::commands::hold(self, $crate::movers::input::Button::Jump, value);
                }

                $($members)*
            }
        }

        #[godot_api]
        impl godot::classes::$interface for $class {
            // A script's `_ready` and `_physics_process` would replace ours; notifications still come.
            fn on_notification(&mut self, what: godot::classes::notify::Node3DNotification) {
                use godot::classes::notify::Node3DNotification as Notification;
                match what {
                    Notification::PHYSICS_PROCESS => $crate::movers::tick::on_physics_process(self),
                    Notification::CHILD_ORDER_CHANGED => self.motor.abilities.note_new_children(),
                    Notification::EXIT_TREE => drop(self.motor.leave_zones(self.base().instance_id())),
                    Notification::PREDELETE => {
                        let _hold = self.motor.leave_zones(self.base().instance_id());
                        self.motor.keep_alive.on_predelete(self);
                    }
                    Notification::POST_ENTER_TREE if !$crate::support::in_editor() && !self.base().is_node_ready() => {
                        self.base_mut().set_physics_process(true);
                    }
                    _ => {}
                }
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::support::adapt_property(self, property, $crate::movers::nodes::inspector::suggestions::<Self>);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                $crate::movers::warnings::of(self)
            }
        }

        impl $crate::movers::mover::HasMotor for $class {
            const KIND: lightfoot_core::format::Kind = lightfoot_core::format::Kind::$class;
            type ColliderKind = $kind;

            fn motor(&self) -> &$crate::movers::motor::Motor {
                &self.motor
            }

            fn motor_mut(&mut self) -> &mut $crate::movers::motor::Motor {
                &mut self.motor
            }

            fn this(&self) -> Gd<Self> {
                self.this.get_or_init(|| self.to_gd()).clone()
            }

            fn collider_slot(&mut self) -> &mut Option<Box<$crate::physics::Collider<$kind>>> {
                &mut self.collider
            }
        }
    };
}
pub(super) use mover_class;
