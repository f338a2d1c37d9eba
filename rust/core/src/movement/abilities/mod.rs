//! Further ways to move. Each edits a [`Motion`] before the motor runs.

mod ability;
mod builtins;
pub mod interaction;
mod motion;
mod probes;
mod zone;
mod zones;

pub use self::ability::{Ability, AbilityEvent, Status};
pub use self::builtins::{
    Acceleration, AirControl, BuiltIn, Climb, Dash, Layers, LedgeGrab, Swim, WallJump,
};
pub use self::motion::Motion;
pub use self::probes::Ledge;
pub use self::zone::Zone;
pub use self::zones::{Passage, SOLE, ZoneMap};
pub use super::plan::Plan;
