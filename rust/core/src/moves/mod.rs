//! Moves that say what the player is after, such as a spot to land on, and not what the stick does.
//!
//! So a move that was found on a copy of the level still works on the real mover, and from a start
//! that is not quite the same.

mod floors;
mod leap;
mod pilot;
mod push;
pub(crate) mod steering;
mod visit;
mod wait;
mod walk;

pub(crate) use floors::{CELL, Floors, Sample};
pub(crate) use leap::{Button, Leap, Press, RELEASE_TICKS, Via};
pub(crate) use pilot::Move;
pub(crate) use push::Push;
pub(crate) use visit::Visit;
pub(crate) use wait::Wait;
pub(crate) use walk::Walk;
