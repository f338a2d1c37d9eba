//! A script's values as the pieces of a snapshot. No object goes in, and none is made.

mod collection;
mod read;
mod write;

pub(crate) use read::Reader;
pub(crate) use write::{Room, Unstorable, Writer};
