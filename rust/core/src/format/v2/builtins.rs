//! The state of each built-in ability. The default is stored as no bytes, and swimming has none.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Dash {
    /// The direction, and the seconds that are left.
    pub under_way: Option<([f32; 3], f64)>,
    pub wait: f64,
    pub air_dashes_used: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct WallJump {
    /// A normal, and the seconds since that wall was in reach.
    pub wall: Option<([f32; 3], f64)>,
    /// A normal, and the seconds left to face along it.
    pub last_jump: Option<([f32; 3], f64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum LedgeGrab {
    /// The seconds until it can catch a ledge.
    Free(f64),
    /// The wall's normal, and the depth of the feet below the rim.
    Hanging([f32; 3], f32),
    Climbing(Mantle),
    /// With the depth of the feet below the rim.
    Rounding(Corner, f32),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Climb {
    /// The seconds until it can take hold.
    Free(f64),
    Climbing,
    SteppingOff(Mantle),
}

/// What is left of the way onto a ledge.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mantle {
    pub rise: f32,
    pub onward: [f32; 3],
    pub speed: f32,
}

/// What is left of the way round an outer corner, and the normal of the wall beyond it. Then the same
/// for the way back.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Corner {
    pub legs: [[f32; 3]; 2],
    pub normal: [f32; 3],
    pub legs_back: [[f32; 3]; 2],
    pub normal_back: [f32; 3],
}

impl Default for LedgeGrab {
    fn default() -> Self {
        Self::Free(0.0)
    }
}

impl Default for Climb {
    fn default() -> Self {
        Self::Free(0.0)
    }
}
