//! What an engine's file has to say.

use glam::Vec3;
use lightfoot_core::collision::Contact;

use crate::physics::query::Query;

#[derive(Clone, Copy)]
pub(in crate::physics) struct Quirks {
    /// A body's skin as a share of its `safe_margin`. It rests just inside that margin, where
    /// `move_and_slide` finds the floor without a snap.
    pub skin: f32,
    /// Whether `move_and_slide` in open air can pass into a surface and report nothing.
    pub misses_in_the_air: bool,
    /// Whether it can miss a mesh's corner under a box or a cylinder.
    pub misses_under_flat_soles: bool,
    /// Whether a motion test can miss the corner of a box.
    pub misses_box_corners: bool,
    /// Corrects the hit of a cast that began at this position.
    pub mend_hit: fn(&mut Query, Vec3, Contact) -> Contact,
    pub mend_overlap: fn(&Query, Contact) -> Contact,
}
