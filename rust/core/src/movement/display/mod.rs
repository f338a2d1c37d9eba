//! How a mover is shown. Nothing here affects a step.

mod activity;
mod clips;
mod easing;

pub use self::activity::{Activity, Cue, Reading, Timeline};
pub use self::clips::{Role, find_clip};
pub use self::easing::{Easing, Jolts};
