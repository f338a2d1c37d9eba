//! Where a mover's input comes from: a replay, else the input actions, else its script.

mod actions;
mod checks;
mod sources;

pub(super) use actions::Action;
pub(super) use checks::{accepts, check_action, check_range};
pub(super) use sources::{Button, Moment, MoverInput};
