//! The motor's rules by example, and as seeded properties of random play.

mod boxes;
mod flight;
mod jumping;
mod level;
mod play;
mod player;
mod random;
