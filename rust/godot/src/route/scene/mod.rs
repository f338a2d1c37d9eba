//! Reading one load of a level.

mod cast;
mod things;
mod upright;

pub(super) use cast::Cast;
pub(super) use things::{Role, Thing, Things};
pub(super) use upright::Upright;
