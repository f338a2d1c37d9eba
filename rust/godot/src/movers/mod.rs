//! The three movers, and what they share.

mod animation;
mod any_mover;
pub(crate) mod arcs;
mod input;
mod motor;
mod mover;
mod nodes;
mod observers;
mod overview;
mod snapshot;
mod tick;
mod warnings;

pub(crate) use animation::{Animator, parameter_path, suggestions};
pub(crate) use any_mover::AnyMover;
pub(crate) use motor::Motor;
pub(crate) use nodes::{ArcJumpMover, DoubleJumpCharacter, VariableJumpBody};
pub(crate) use observers::StepObserver;
pub(crate) use overview::has_rigid_height;
pub(crate) use warnings::warnings;
