//! Reading a running level into core's timeline, tick by tick.

mod bodies;
mod catalogue;
mod paths;
mod source;

pub(crate) use bodies::{Bodies, Thing, Viewer, is_actor};
pub(crate) use catalogue::Catalogue;
pub(crate) use paths::Paths;
pub(crate) use source::is_of_a_moving_kind;
