//! The floor map: what the guards see of each place over their rounds, and where they can get to.

mod bar;
mod reach;
mod round;
mod scan;
mod topic;

pub(super) use bar::FloorBar;
pub(super) use scan::{FloorScan, Request};
