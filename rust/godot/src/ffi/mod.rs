//! Every `unsafe` of the library, behind types that cannot be misused.

#[cfg(debug_assertions)]
mod allocator;
mod direct;
mod entry;
mod liveness;
mod methods;
mod missing_methods;
mod node_list;
mod ptrcall;
mod ray;

#[cfg(debug_assertions)]
pub(crate) use allocator::{allocations, live_bytes};
pub(crate) use direct::{Counted, Direct};
pub(crate) use entry::entry_point;
pub(crate) use missing_methods::{Miss, allow_missing_methods, intercept, take_missing_methods};
pub(crate) use ray::{RayHit, RayQuery};
