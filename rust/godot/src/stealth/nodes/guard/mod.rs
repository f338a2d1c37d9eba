//! `GuardVision`.

mod lifecycle;
mod methods;
mod moved;
mod overview;
mod queries;
mod snapshot;
mod vision;

pub(crate) use moved::MovedGuard;
pub(crate) use vision::GuardVision;
