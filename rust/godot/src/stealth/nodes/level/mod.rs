//! The quick save of a level.

mod part;
mod save;

pub(super) use save::{capture, restore};
