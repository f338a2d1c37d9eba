//! Bounds that keep the motor's sums finite.

/// The most that any component of a velocity may be, in metres a second.
pub const SPEED_LIMIT: f32 = 100_000.0;
