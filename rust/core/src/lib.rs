//! Lightfoot's rules for jumping and for guards' senses, with no engine.
//!
//! Units are metres, seconds and degrees. Forward is −Z.

#![forbid(unsafe_code)]

pub mod bounded;
/// What Lightfoot's own nodes need to answer the motor. It may change in any release.
#[doc(hidden)]
pub mod collision;
/// Which interactable a user means. It may change in any release.
#[doc(hidden)]
pub mod focus;
pub mod format;
/// A copy of a level, for planning on. It may change in any release.
#[doc(hidden)]
pub mod geometry;
pub mod movement;
mod moves;
/// What the navigator's classes need. It may change in any release.
#[doc(hidden)]
pub mod navigation;
/// What the replay classes need. It may change in any release; the stored format may not.
#[doc(hidden)]
pub mod replay;
/// Moving the player through a copy of a level. It may change in any release.
#[doc(hidden)]
pub mod rollout;
/// What the route finder's class needs. It may change in any release.
#[doc(hidden)]
pub mod route;
pub mod stealth;
mod time;
/// What a level does by itself. It may change in any release.
#[doc(hidden)]
pub mod timeline;
mod track;

pub use glam;
