//! The `Lightfoot` singleton.

mod class;
mod levels;
mod movers;

pub(crate) use class::{Lightfoot, accept, if_on_main_thread};
