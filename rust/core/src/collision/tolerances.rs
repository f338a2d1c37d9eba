//! Every allowance that collision makes, with its reason. Those for touching are shares of the
//! skin, and stand where they are used.

/// The cosine of a quarter of a degree: normals this alike are of one plane.
pub const ALIKE: f32 = 0.99999;
/// The cosine of 15°: ground that bends by less between two strides is a hill, and has no edge.
pub(super) const SMOOTH: f32 = 0.966;
/// A normal that leans by less than this from level is that of an upright wall.
pub const OVERHANG: f32 = 0.05;
/// A surface faces a motion if its normal leans against it by this much. Less may be noise.
pub(super) const FACING: f32 = 0.02;
/// Godot's own allowance on `floor_max_angle`, so that both agree on what a floor is.
pub(super) const SLOPE_ALLOWANCE: f32 = 0.01;

/// A shorter motion is lost in rounding.
pub(super) const LEAST_MOTION: f32 = 1e-6;
/// Heights this near each other are the same height, as a level's author meant them.
pub const SLACK: f32 = 0.005;
/// A smaller change of height is not announced as a step.
pub(super) const LEAST_STEP: f32 = 0.01;
/// An edge may be rounded off by this much, by the level's author or by the engine.
pub const BEVEL: f32 = 0.045;
/// Even with steps off it gets over this, or the rounded toe of a ramp would stop a box.
pub(super) const LIP: f32 = 0.035;
