//! What a tick has to tell.

use glam::Vec3;

use crate::collision::BodyId;

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Event {
    Jumped,
    /// A release shortened the jump.
    JumpCut,
    AirJumped,
    AirJumpMissed(Miss),
    WindowOpened,
    WindowClosed,
    HitCeiling,
    /// With the downward speed at the moment of contact.
    Landed(f64),
    /// With the signed height that a step moved the mover by.
    Stepped(f32),
    CrouchChanged(bool),
    /// This body has left it no room. It does not happen on flat ground.
    Crushed(BodyId),
    /// A corner correction has shifted it by this. It does not happen on flat ground.
    Slipped(Vec3),
}

/// On which side of the window a press fell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    TooEarly,
    TooLate,
}
