//! Where a line meets a body, for those who go on past it.

use glam::Vec3;
use godot::prelude::*;

use crate::physics::is_sheet;

/// How far past a surface the next ray starts, in metres. Less would meet it again at a slant.
const STEP: f32 = 0.02;

pub(crate) struct Surface {
    /// A body made directly on the physics server has none.
    pub node: Option<InstanceId>,
    /// The body, and the index of its shape.
    pub shape: (Rid, i32),
    pub position: Vec3,
    pub normal: Vec3,
}

impl Surface {
    pub fn is_sheet(&self) -> bool {
        is_sheet(self.node, self.shape)
    }
}

/// Where to go on from, after a ray from `start` to `end` has met a surface at `place`. None at the
/// end, and so far from the origin that a step is lost in rounding.
pub(crate) fn past(place: Vec3, start: Vec3, end: Vec3) -> Option<Vec3> {
    let next = place.move_towards(end, STEP);
    (place.distance(end) > STEP && (next - start).dot(end - start) > 0.0).then_some(next)
}
