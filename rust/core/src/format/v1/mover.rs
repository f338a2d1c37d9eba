//! The snapshot of any of the three movers.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// The local basis, column by column.
    pub basis: [f32; 9],
    pub origin: [f32; 3],
    pub global_origin: [f32; 3],
    /// The local basis of `facing_node`.
    pub facing: Option<[f32; 9]>,
    pub controls: Controls,
    pub state: State,
    /// The path from the mover to the node that it stands on. Empty if there is none.
    pub platform: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub stick: [f32; 2],
    pub jump_held: bool,
    /// A press that no step has seen yet.
    pub jump_pressed: bool,
    pub crouch: bool,
    pub sprint: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub up: [f32; 3],
    /// The velocity across the ground that steering controls.
    pub walk: [f32; 3],
    /// The velocity across the ground from a launch or a platform.
    pub momentum: [f32; 3],
    pub control_lock: f64,
    pub footing: Footing,
    pub press: Option<Press>,
    pub stance: Stance,
    pub window_open: bool,
    /// Ticks until the quick way over level ground is tried again.
    pub rough_ticks: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Footing {
    /// Put somewhere, and yet to find out what is underfoot.
    Placed,
    Grounded(Ground),
    Airborne(Flight),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    /// On an edge it is that of the contact, not of the face.
    pub normal: [f32; 3],
    /// The surface's height above the mover's origin.
    pub height: f32,
    pub surface: Surface,
    pub anchor: Option<Anchor>,
    /// Seconds until a jump is allowed.
    pub wait: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    Level,
    Slope,
    /// The rim of a level face, with another tread a step below.
    StairEdge,
    /// The rim of a level face, with a longer drop beyond.
    Ledge,
    /// Steep faces that hold the mover between them.
    Wedge,
}

/// The global pose that the body underfoot had on the last tick.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub origin: [f32; 3],
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// False if the mover may have crossed to another body since.
    pub confirmed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub cause: Cause,
    /// Seconds since the cause.
    pub clock: f64,
    /// Speed along `up`.
    pub rise: f64,
    pub takeoff_walk: [f32; 3],
    /// Set while a release can still shorten the jump.
    pub cut: Option<Cut>,
    pub air_jumps_used: u8,
    pub locked_out: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    WalkedOff,
    Dropped,
    Jump,
    AirJump,
    Launch,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    pub takeoff_speed: f64,
    /// The part of the rise that came from a lift.
    pub boost: f64,
}

/// A press of the jump button that has not become a jump yet.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Press {
    Buffered { age: f64 },
    Deferred { age: f64 },
    Kept,
}

/// Each number is a share of the collider's standing height.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stance {
    Standing,
    Crouched(f32),
    Tucked(f32),
}
