//! The guards' tick.
//!
//! A guard's node shares its state with the [`registry`]. Once a tick the sweep advances all of them
//! without binding a node or running a script, and then sends the [`signals`]. So a handler never
//! finds anything borrowed.

pub(super) mod departures;
mod empty_group;
pub(super) mod footsteps;
mod group;
mod inspection;
pub(super) mod kept_light;
mod member;
pub(super) mod registry;
mod retraction;
mod senses;
pub(super) mod signals;
mod state;
mod strides;
mod tick;
mod tint;

pub(crate) use footsteps::footsteps_now;
pub(super) use registry::Registration;
pub(crate) use registry::{guard_count, ray_count};
pub(crate) use signals::shut_down;
pub(super) use state::SharedState;
pub(super) use tick::step;
pub(crate) use tick::sweep;
