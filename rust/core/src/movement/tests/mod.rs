//! The motor's rules by example, and as seeded properties of random play.

mod abilities;
mod collision;
mod display;
mod flight;
mod inertia;
mod jumping;
mod level;
mod play;
mod player;
pub mod random;
pub mod scene;
