//! Using things: holding the button, touching, and items.

mod interactor;
mod terms;

pub use self::interactor::Interactor;
pub use self::terms::{Answer, ApproachAngle, Reach, Terms};
