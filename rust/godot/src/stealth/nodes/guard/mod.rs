//! `GuardVision`.

mod lifecycle;
mod methods;
mod overview;
mod queries;
mod snapshot;
mod vision;

pub(crate) use vision::GuardVision;
