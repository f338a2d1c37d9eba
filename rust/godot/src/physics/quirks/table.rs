//! What an engine's file has to say.

use glam::Vec3;
use lightfoot_core::collision::Contact;
use lightfoot_core::geometry::{Form, Part};

use crate::physics::query::Query;

#[derive(Clone, Copy)]
pub(in crate::physics) struct Quirks {
    /// A body's skin as a share of its `safe_margin`. It rests just inside that margin, where
    /// `move_and_slide` finds the floor without a snap.
    pub skin: f32,
    pub in_the_air: Misses,
    pub on_the_ground: Misses,
    /// Whether a motion test can miss the corner of a box, or find one where there is none.
    pub errs_at_box_corners: bool,
    /// Whether it can miss a floor that the collider has sunk into.
    pub loses_floors: bool,
    /// Corrects the hit of a cast that began at this position.
    pub mend_hit: fn(&mut Query, Vec3, Contact) -> Contact,
    /// Corrects a contact of a collider at this position.
    pub mend_overlap: fn(&Query, Vec3, Contact) -> Contact,
}

/// The colliders that `move_and_slide` can take into a surface, and report nothing.
#[derive(Clone, Copy)]
pub(in crate::physics) enum Misses {
    None,
    /// Any but a capsule or a ball, whose sole can graze the corner of a mesh.
    FlatSoled,
    All,
}

impl Misses {
    pub fn with(self, parts: &[Part]) -> bool {
        match self {
            Self::None => false,
            Self::FlatSoled => (parts.iter()).any(|it| !matches!(it.form, Form::Capsule { .. })),
            Self::All => true,
        }
    }
}
