//! When the stick counts as pushing.

/// A stick that leans this far along a direction is pushing that way.
pub(super) const PUSH: f32 = 0.3;
