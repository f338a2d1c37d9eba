//! What a level does by itself, tick by tick: its bodies, guards, lights and goals.
//!
//! A tick is the level as it stands when the player's mover makes the step of that number.

mod guard;
mod marker;
mod marks;
mod senses;
mod tracks;

pub use self::guard::{Guard, Senses, Target};
pub use self::marker::{MarkerRays, is_open};
pub(crate) use self::marks::RaysAt;
pub use self::marks::{Manner, Mark, Reach};
pub(crate) use self::senses::Presence;
pub use self::tracks::Timeline;
pub use crate::track::{SETTLING_TICKS, digest};
