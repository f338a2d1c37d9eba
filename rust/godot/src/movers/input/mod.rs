//! Where a mover's input comes from: a replay, else the input actions, else its script.

mod actions;
mod sources;

pub(super) use sources::{Button, Moment, MoverInput};
