//! The three movers, and what they share.

mod abilities;
mod animation;
mod any_mover;
pub(crate) mod arcs;
mod collision;
mod commands;
pub(crate) mod display;
mod input;
mod motion;
mod motor;
mod mover;
mod nodes;
mod observers;
mod planning;
mod snapshot;
mod tick;
mod warnings;
mod zones;

pub(crate) use any_mover::{AnyMover, suggestions, warnings};
pub(crate) use observers::StepObserver;
