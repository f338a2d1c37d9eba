//! The three movers, and what they share.

mod actions;
mod animation;
mod any_mover;
mod arc_jump_mover;
pub(crate) mod arcs;
mod body_class;
mod double_jump_character;
mod motor;
mod mover;
mod mover_class;
mod observers;
mod overview;
mod signals;
mod snapshot;
mod suggestions;
mod tick;
mod variable_jump_body;
mod warnings;

pub(crate) use animation::{Animator, parameter_path};
pub(crate) use any_mover::AnyMover;
pub(crate) use arc_jump_mover::ArcJumpMover;
pub(crate) use double_jump_character::DoubleJumpCharacter;
pub(crate) use motor::Motor;
pub(crate) use observers::StepObserver;
pub(crate) use overview::has_rigid_height;
pub(crate) use suggestions::suggestions;
pub(crate) use variable_jump_body::VariableJumpBody;
pub(crate) use warnings::warnings;
