//! The properties, methods and signals of every ability, since gdext classes cannot inherit.

use godot::prelude::*;
use lightfoot_core::movement::abilities::Status;

use super::slot::AbilityNode;
use crate::support;

/// [`node_class!`](crate::support::node_class) with what all abilities share. The class has a field
/// `rules` that is core's `Ability`, and `fn check(&self, mover, found)` for its own warnings.
macro_rules! ability_class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident { $($fields:tt)* }
        properties { $($properties:tt)* }
        impl { $($members:tt)* }
        $(read_only { $($read_only:tt)* })?
    ) => {
        $crate::support::node_class! {
            $(#[$($class_attribute)*])*
            pub struct $class: Node {
                slot: std::rc::Rc<$crate::movers::abilities::slot::Slot>,
                $($fields)*
            }

            properties {
                /// Off, it does nothing and `_step` is not called. Switching it off stops it.
                #[export]
                enabled: bool;
                /// The input action that works its button, while the mover's `use_input_actions`
                /// is on. If it is empty, a script may write `pressed`.
                #[export]
                action: StringName [hint = INPUT_NAME, hint_string = "show_builtin,loose_mode"];
                /// While it is active, this is the state of the mover's LightfootAnimator, or of its
                /// `driven_animation_tree`. Empty leaves the animation to the mover.
                #[export]
                animation_state: StringName;
                /// Whether its button is held. Setting and clearing it between two steps counts as
                /// a tap. Replays hold it.
                pressed: bool;
                /// A direction or a point from the game, such as a camera's forward. It stays until
                /// it is written again. Replays hold it.
                aim: Vector3;
                $($properties)*
            }

            read_only {
                /// Whether it has been started, and not stopped since. Read-only.
                active: bool;
                /// The seconds of the mover's steps since it started: 0 in the step that starts it,
                /// and while it is not active. Read-only.
                active_time: f64;
                $($($read_only)*)?
            }

            impl {
                /// It has become active.
                #[signal]
                fn started();

                /// It is no longer active.
                #[signal]
                fn stopped();

                /// Its button was pressed, by the player or by a replay.
                #[signal]
                fn triggered();

                /// Override it to change how the mover moves. It is called once in each of the
                /// mover's steps, before the mover moves, and in tree order among its abilities.
                #[func(virtual, gd_self)]
                fn step(this: Gd<Self>, motion: Gd<$crate::movers::abilities::motion::LightfootMotion>) {
                    let _ = (this, motion);
                }

                /// True during the step that sees a press of its button.
                #[func]
                fn is_just_pressed(&self) -> bool {
                    self.slot.status.borrow().just_pressed
                }

                /// Makes it active, and starts `active_time`. It does nothing if it is active
                /// already, or not enabled.
                #[func(gd_self)]
                fn start(this: Gd<Self>) {
                    $crate::movers::abilities::class::change(this, "start()", |status| {
                        status.set_active(status.enabled);
                    });
                }

                /// Ends what `start` began. A teleport of the mover does so too.
                #[func(gd_self)]
                fn stop(this: Gd<Self>) {
                    $crate::movers::abilities::class::change(this, "stop()", |status| status.stop());
                }

                #[func]
                fn get_enabled(&self) -> bool {
                    self.slot.status.borrow().enabled
                }

                #[func(gd_self)]
                fn set_enabled(this: impl $crate::support::Unbound<$class>, value: bool) {
                    $crate::movers::abilities::class::change(this.into_gd(), "setting enabled", |status| {
                        status.enabled = value;
                        status.set_active(status.active && value);
                    });
                }

                #[func]
                fn get_action(&self) -> StringName {
                    self.slot.action()
                }

                #[func]
                fn set_action(&mut self, value: StringName) {
                    if self.may_set("setting action") && self.slot.set_action(value).is_ok() {
                        self.changed("action");
                    }
                }

                #[func]
                fn get_animation_state(&self) -> StringName {
                    self.slot.animation_state.borrow().clone()
                }

                #[func]
                fn set_animation_state(&mut self, value: StringName) {
                    if self.may_set("setting animation_state") {
                        self.slot.animation_state.replace(value);
                    }
                }

                #[func]
                fn get_pressed(&self) -> bool {
                    self.slot.status.borrow().pressed
                }

                #[func]
                fn set_pressed(&mut self, value: bool) {
                    if self.may_set("setting pressed") {
                        self.slot.hold(value);
                    }
                }

                #[func]
                fn get_aim(&self) -> Vector3 {
                    $crate::support::ToGodotType::godot(self.slot.status.borrow().aim)
                }

                #[func]
                fn set_aim(&mut self, value: Vector3) {
                    if self.may_set("setting aim") && $crate::movers::input::accepts(&self.base(), "aim", value) {
                        self.slot.aim($crate::support::ToGlam::glam(value));
                    }
                }

                #[func]
                fn get_active(&self) -> bool {
                    self.slot.status.borrow().active
                }

                #[func]
                fn get_active_time(&self) -> f64 {
                    self.slot.status.borrow().active_time
                }

                $($members)*
            }
        }

        impl $class {
            fn may_set(&self, what: &str) -> bool {
                $crate::support::may_call(&self.base(), what)
            }

            fn changed(&mut self, _property: &str) {
                if $crate::support::in_editor() {
                    self.base_mut().update_configuration_warnings();
                }
            }
        }

        #[godot_api]
        impl INode for $class {
            fn on_notification(&mut self, what: godot::classes::notify::NodeNotification) {
                use godot::classes::notify::NodeNotification as Notification;
                match what {
                    Notification::UNPARENTED => drop(self.slot.progress.take()),
                    Notification::PREDELETE => self.slot.keep_alive.on_predelete(self),
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                $crate::movers::abilities::warnings::of(&self.base(), &self.slot, |mover, found| {
                    self.check(mover, found);
                })
            }
        }

        #[godot_dyn]
        impl $crate::movers::abilities::slot::AbilityNode for $class {
            fn slot(&self) -> std::rc::Rc<$crate::movers::abilities::slot::Slot> {
                self.slot.clone()
            }

            fn rules(&mut self) -> &mut dyn lightfoot_core::movement::abilities::Ability {
                &mut self.rules
            }

            fn copy_rules(&self) -> Option<lightfoot_core::movement::abilities::BuiltIn> {
                self.rules.clone().into()
            }
        }
    };
}
pub(super) use ability_class;

/// Changes an ability's status for a script. That may emit a signal, so the node is not borrowed.
pub(super) fn change<T>(this: Gd<T>, what: &str, change: impl FnOnce(&mut Status))
where
    T: AbilityNode + Inherits<Node> + godot::obj::WithBaseField,
{
    let node = this.clone().upcast::<Node>();
    if support::may_call(&node, what) {
        let slot = this.bind().slot();
        slot.change(&node, change);
    }
}
