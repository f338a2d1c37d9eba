//! Core's `Motion`, as a script's `_step` gets it.

mod class;
mod declare;
mod lease;

pub(crate) use class::LightfootMotion;
pub(crate) use lease::Surroundings;
