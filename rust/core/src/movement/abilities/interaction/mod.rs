//! Using things: which one is meant, holding the button, touching, and items.

mod focus;
mod interactor;
mod terms;

pub use self::focus::{Sighting, User};
pub use self::interactor::Interactor;
pub use self::terms::{Answer, ApproachAngle, Reach, Terms};
