//! Making a player's route of what the search found: straight, and with each press in the middle of
//! its window.

mod straighten;
mod timing;
mod window;

pub(super) use straighten::straighten;
pub use timing::{Press, Tick, Timing};
pub(super) use timing::{Rehearsal, rehearse};
pub(super) use window::narrowest_window;
