//! One step of a mover.

pub(super) mod motion;
pub(super) mod signals;
