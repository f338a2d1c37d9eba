//! Lightfoot's rules for jumping and for guards' senses, with no engine.
//!
//! Units are metres, seconds and degrees. Forward is −Z.

#![forbid(unsafe_code)]

pub mod bounded;
/// What Lightfoot's own nodes need to answer the motor. It may change in any release.
#[doc(hidden)]
pub mod collision;
pub mod format;
pub mod movement;
/// What the replay classes need. It may change in any release; the stored format may not.
#[doc(hidden)]
pub mod replay;
/// What the route finder's class needs. It may change in any release.
#[doc(hidden)]
pub mod route;
pub mod stealth;
mod time;

pub use glam;
