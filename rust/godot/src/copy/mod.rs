//! Reading a running level into core's timeline, tick by tick.

mod bodies;
mod catalogue;
mod source;

pub(crate) use bodies::{Bodies, Thing, Viewer, is_actor};
pub(crate) use catalogue::Catalogue;
