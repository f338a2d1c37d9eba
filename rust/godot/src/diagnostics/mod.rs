//! Measurements that the debugger's monitors read.

mod stopwatch;
#[cfg(debug_assertions)]
mod unlisted;

pub(crate) use stopwatch::{Work, mean, stopwatch};
#[cfg(debug_assertions)]
pub(crate) use unlisted::read_unlisted;
