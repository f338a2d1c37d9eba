//! The classes that scripts see.

mod guard_lifecycle;
mod guard_methods;
mod guard_overview;
mod guard_queries;
mod guard_snapshot;
mod guard_vision;
mod landing_listener;
mod singleton;
mod target;
mod warnings;

pub(crate) use guard_vision::GuardVision;
pub(crate) use warnings::warnings;
