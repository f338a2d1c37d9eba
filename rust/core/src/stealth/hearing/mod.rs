//! What a guard hears.

mod acoustics;
mod attention;
mod noise;

pub use acoustics::{Acoustics, Soundscape, WALL_GAP, Wall, Way};
pub(super) use attention::Attention;
pub use noise::{FOOTSTEP_INTERVAL, Noise, Stride, noise_radius};
