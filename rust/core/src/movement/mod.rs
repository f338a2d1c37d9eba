//! One motor for every mover: walking, jumping and getting over level geometry.
//!
//! ```
//! use lightfoot_core::bounded::{Bounded, Delta};
//! use lightfoot_core::movement::{Input, Simulation, Tuning};
//!
//! let mut mover = Simulation::on_flat_ground(Tuning::arc_jump_mover());
//! let mut input = Input::default();
//! input.jump_pressed = true;
//! mover.step(input, Delta::new(0.25)?);
//! assert!((mover.position().y - 2.0).abs() < 1e-4);
//! # Ok::<(), lightfoot_core::bounded::OutOfRange>(())
//! ```

/// What Lightfoot's own nodes need for abilities and zones. It may change in any release.
#[doc(hidden)]
pub mod abilities;
mod air_jump;
/// What Lightfoot's own nodes need to show a mover. It may change in any release.
#[doc(hidden)]
pub mod display;
mod event;
mod facing;
mod flight;
mod impulse;
mod inertia;
mod input;
mod jump;
mod limits;
mod motor;
mod plan;
mod platform;
mod saved;
mod simulation;
mod stance;
mod state;
mod step;
mod tuning;
mod vehicle;
mod walk;
mod world;

#[cfg(test)]
pub(crate) mod tests;

pub use event::{Event, Miss};
pub use input::{AbilityInput, Input};
pub use simulation::Simulation;
pub use tuning::*;
pub(crate) use walk::own_speed;

/// What Lightfoot's own nodes need to drive the motor. It may change in any release.
#[doc(hidden)]
pub mod bridge {
    pub use super::input::{Controls, InputAxes};
    pub use super::limits::SPEED_LIMIT;
    pub use super::motor::{Outcome, tick};
    pub use super::platform::{Platform, Pose};
    pub use super::saved::*;
    pub use super::stance::Stance;
    pub use super::state::{Springs, State};
    pub use super::step::{
        AbilityState, Command, Mover, Setup, Stepped, step, turn_model, turn_mover,
    };
    pub use super::vehicle::moves_with;
    pub use super::world::World;
}
