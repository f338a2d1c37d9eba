//! Measurements that the debugger's monitors read.

mod stopwatch;

pub(crate) use stopwatch::{Work, mean, stopwatch};
