//! Moving the player through a timeline, to see what would come of some input.
//!
//! Up is +Y here, whatever the mover's own. [`Upright`] turns what crosses to the timeline.

mod level;
mod profile;
mod reading;
mod runner;
mod space;

pub use level::Scripts;
pub(crate) use level::{Level, Rules};
pub use profile::Buttons;
pub use profile::Player;
pub(crate) use profile::{Gait, LONGEST_AIM, Profile};
pub(crate) use reading::{Reading, Support};
pub(crate) use runner::{Fault, Rollout, Runner};
pub use space::Upright;
pub(crate) use space::{Spot, across, compass};
