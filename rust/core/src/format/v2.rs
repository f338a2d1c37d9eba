//! Format version 2. A replay is as in version 1.

mod guard;
mod level;

pub use guard::{Evidence, Guard};
pub use level::{Level, LevelState, Token};

use serde::{Deserialize, Serialize};

use super::v1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub base: v1::Mover,
    /// As in version 1. If not, the anchor is in the space of the nearest node above both the mover
    /// and the platform.
    pub has_global_anchor: bool,
    pub is_crushed: bool,
    /// Only on a platform that moves.
    pub ride: Option<Ride>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ride {
    /// Of the point underfoot in the last two steps, the latest first.
    pub velocities: [[f32; 3]; 2],
    /// The length of the last step.
    pub delta: f32,
}
