//! The route finder: a search for a way through a level, made on a copy of it.
//!
//! A [`Stage`] runs the real level, and fills a timeline from it. [`search`] spreads over that,
//! [`polish`] makes a player's route of what it finds, and [`drive`] has the real mover make it.
//! Where a goal is out of reach, [`events`] tries what the player can set off.

mod changes;
mod deaths;
mod doors;
mod doubts;
mod drive;
mod events;
mod explain;
mod explore;
mod finder;
mod findings;
mod finish;
mod itinerary;
mod memory;
mod orders;
mod polish;
mod resorts;
mod search;
mod session;
mod stage;
mod states;
mod stops;
mod tour;
mod traps;
mod workers;

#[cfg(test)]
mod tests;

pub use explain::{place, place_to};
pub use finder::find;
pub use findings::{Doubt, Findings, GoalResult, Hindrance, Proof, Reason, Step, Verdict};
pub use memory::{Scope, Variable, Variables};
pub use polish::{Moment, Timing};
pub use search::{Limit, Subject};
pub use stage::{Phase, Problem, Progress, Rejection, Remedy, Request, Stage, Tick};
