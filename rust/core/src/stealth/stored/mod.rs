//! Guards, evidence and whole levels as snapshots, in which nodes go by their paths.

mod evidence;
mod guard;
mod level;
