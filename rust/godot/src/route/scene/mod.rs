//! Reading one load of a level.

mod cast;
mod goal;
mod things;
mod upright;

pub(super) use cast::{Cast, find_mover};
pub(super) use goal::Goal;
pub(super) use things::{Role, Thing, Things};
pub(super) use upright::Upright;
