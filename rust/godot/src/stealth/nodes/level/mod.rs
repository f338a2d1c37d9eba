//! The quick save of a level.

mod part;
mod plain;
mod save;

pub(super) use save::{capture, restore};
