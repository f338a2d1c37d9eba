//! Guards and evidence as snapshots, in which nodes go by their paths.

mod evidence;
mod guard;
