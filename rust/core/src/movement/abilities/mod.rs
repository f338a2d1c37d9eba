//! Further ways to move. Each edits a [`Motion`] before the motor runs.

mod ability;
mod motion;
mod probes;

pub use self::ability::{Ability, AbilityEvent, Status};
pub use self::motion::Motion;
pub use self::probes::Ledge;
pub use super::plan::Plan;
pub use super::zone::Zone;
