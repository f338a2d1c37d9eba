//! The three movers, and what they share.

mod actions;
mod animation;
mod any_mover;
mod arc_jump_mover;
mod blind_spots;
mod body_class;
mod body_rig;
mod body_sweeper;
mod body_view;
mod box_rig;
mod collider;
mod direct_body;
mod double_jump_character;
mod feeler;
mod motor;
mod mover;
mod mover_class;
mod observers;
mod overview;
mod push;
mod rig;
mod scenery;
mod signals;
mod snapshot;
mod solid;
mod tick;
mod variable_jump_body;

pub(crate) use animation::{Animator, parameter_path};
pub(crate) use any_mover::AnyMover;
pub(crate) use arc_jump_mover::ArcJumpMover;
pub(crate) use double_jump_character::DoubleJumpCharacter;
pub(crate) use motor::Motor;
pub(crate) use observers::StepObserver;
pub(crate) use overview::has_rigid_height;
pub(crate) use variable_jump_body::VariableJumpBody;
