//! The route finder: a search for a way through a level, made with the level's own mover.
//!
//! An engine cannot rewind a level, but a mover rewinds at once. So the level runs forward, and on
//! each of its ticks many states of the mover make one step each. [`search`] spreads them over the
//! level, [`polish`] makes a player's route of what it finds, and [`find`] has that replayed.
//!
//! Up is +Y here. A [`Level`] whose mover has another up turns everything first.

mod course;
mod finder;
mod level;
mod moves;
mod polish;
mod profile;
mod reading;
mod search;
mod space;

#[cfg(test)]
mod tests;

pub use course::Limit;
pub use finder::{Findings, GoalResult, Proof, Rejection, Remedy, Request, Stage, Verdict, find};
pub use level::{Change, ChangeKind, Command, Errand, Level, Phase, Problem, Progress, Surface};
pub use polish::{Press, Tick, Timing};
pub use profile::Profile;
pub use reading::{Fate, Reading, Support};
pub use space::{Bounds, Carrier, Spot};
