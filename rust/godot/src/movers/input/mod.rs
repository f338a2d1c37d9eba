//! Where a mover's input comes from.

mod actions;

pub(super) use actions::Actions;
