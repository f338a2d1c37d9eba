//! The moves that routes are made of, and making them.
//!
//! A move says what the player is after, and not what the stick does. So it still works from a
//! slightly different start, and that lets a route be straightened and its presses be shifted.

mod plan;
mod run;
mod slip;
mod steering;
mod trail;

pub(super) use plan::{Act, Aim, Button, Cue, Leap, Move, RELEASE_TICKS};
pub(super) use run::Run;
pub(super) use slip::{is_as_good, slipped};
pub(super) use steering::EARLINESS;
pub(super) use trail::{Passage, Trail};
