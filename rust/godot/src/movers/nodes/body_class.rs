//! What the two CharacterBody3D classes have beyond every mover.

use godot::classes::CharacterBody3D;
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::obj::Gd;

/// A lift on its way down must not take the height out of a jump.
pub(super) fn set_inherited_defaults(mut body: Gd<CharacterBody3D>) {
    body.set_platform_on_leave(PlatformOnLeave::ADD_UPWARD_VELOCITY);
}

/// [`mover_class!`](super::mover_class::mover_class) with what both bodies share.
macro_rules! body_class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident { $($fields:tt)* }
        tuning { $($tuning:tt)* }
        first { $($first:tt)* }
        last { $($last:tt)* }
        read_only { $($read_only:tt)* }
        impl { $($members:tt)* }
    ) => {
        super::mover_class::mover_class! {
            $(#[$($class_attribute)*])*
            pub struct $class: CharacterBody3D, ICharacterBody3D, Body {
                push_force_newtons: lightfoot_core::movement::Force,
                $($fields)*
            }
            tuning { $($tuning)* }
            on_init { super::body_class::set_inherited_defaults }

            first {
                /// How high a held jump goes. It is another view of `jump_speed`: editing it sets
                /// that, and only that is saved.
                #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "m"))]
                jump_height: f64 [usage_flags = [EDITOR]];
                /// The upward speed at take-off.
                #[export(range = (0.0, 30.0, 0.001, or_greater, suffix = "m/s"))]
                jump_speed: f64 => motor.tuning.jump.speed;
                /// The pull on it in the air. More is snappier. Changing it keeps `jump_speed`, and
                /// so changes `jump_height`: set the gravity first. The project's gravity and that
                /// of areas are not used.
                #[export(range = (0.01, 100.0, 0.01, or_greater, suffix = "m/s²"))]
                jump_gravity: f64 => motor.tuning.jump.gravity;
                $($first)*
            }

            jump {
                /// Releasing the button while rising multiplies the upward speed by this, once a
                /// jump. 0 stops the rise, and 1 makes every jump full height.
                #[export(range = (0.0, 1.0, 0.01))]
                release_factor: f64 => motor.tuning.jump.release_factor;
                /// However early the release, the jump reaches this height.
                #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
                min_jump_height: f64 => motor.tuning.jump.min_height;
                /// Multiplies gravity on the way down. Above 1 feels less floaty.
                #[export(range = (0.01, 5.0, 0.01, or_greater))]
                fall_gravity_scale: f64 => motor.tuning.jump.fall_gravity_scale;
            }

            input {
                /// The input action that crouches while it is held. If it is empty, a script may
                /// write `crouch_input`.
                #[export]
                action_crouch: StringName => motor.input.actions.crouch;
                /// The input action that sprints while it is held. If it is empty, a script may
                /// write `sprint_input`.
                #[export]
                action_sprint: StringName => motor.input.actions.sprint;
                /// Whether the crouch button is held.
                crouch_input: bool;
                /// Whether the sprint button is held. Crouching comes first.
                sprint_input: bool;
            }

            terrain {
                /// A rising head that clips an edge by this much or less slips past it. 0 is off.
                #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "m"))]
                corner_correction: f64 => motor.tuning.terrain.corner_correction;
                /// The force on a RigidBody3D that it walks into. 0 does not push.
                #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "N"))]
                push_force: f64 => push_force_newtons;

                /// The collider's height while crouching, as a share of its full height. It shrinks
                /// towards the feet, and has to be an upright capsule, cylinder or box.
                #[export_group(name = "Crouch and Sprint")]
                #[export(range = (0.05, 1.0, 0.01))]
                crouch_height_scale: f64 => motor.tuning.terrain.crouch_height_scale;
                /// Multiplies the walking speed while crouching.
                #[export(range = (0.0, 1.0, 0.01, or_greater))]
                crouch_speed_scale: f64 => motor.tuning.walk.crouch_speed_scale;
                /// Multiplies the walking speed while sprinting.
                #[export(range = (0.0, 4.0, 0.01, or_greater))]
                sprint_speed_scale: f64 => motor.tuning.walk.sprint_speed_scale;
                /// Below 1, the collider tucks up towards the head during a jump, to pass through
                /// gaps. It is this share of its full height then.
                #[export(range = (0.05, 1.0, 0.01))]
                air_height_scale: f64 => motor.tuning.terrain.air_height_scale;
            }

            last { $($last)* }
            read_only { $($read_only)* }

            impl {
                /// It has crouched, or stood up.
                #[signal]
                fn crouch_changed(crouching: bool);

                /// Whether it is crouched. Under a low ceiling it stays so after the button is up.
                #[func]
                fn is_crouching(&self) -> bool {
                    self.motor.state.stance().is_crouched()
                }

                #[func]
                fn get_crouch_input(&self) -> bool {
                    $crate::movers::commands::is_held(self, $crate::movers::input::Button::Crouch)
                }

                #[func]
                fn set_crouch_input(&mut self, value: bool) {
                    $crate::movers::commands::hold(self, $crate::movers::input::Button::Crouch, value);
                }

                #[func]
                fn get_sprint_input(&self) -> bool {
                    $crate::movers::commands::is_held(self, $crate::movers::input::Button::Sprint)
                }

                #[func]
                fn set_sprint_input(&mut self, value: bool) {
                    $crate::movers::commands::hold(self, $crate::movers::input::Button::Sprint, value);
                }

                #[func]
                fn get_jump_height(&self) -> f64 {
                    self.motor.tuning.jump.height()
                }

                #[func]
                fn set_jump_height(&mut self, value: f64) {
                    match self.motor.tuning.jump.set_height(value) {
                        Ok(()) => self.changed("jump_height"),
                        Err(why) => $crate::support::refuse(&self.base(), "jump_height", &why.to_string()),
                    }
                }

                $($members)*
            }
        }
    };
}
pub(super) use body_class;
