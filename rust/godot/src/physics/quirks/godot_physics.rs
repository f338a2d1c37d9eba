//! Godot Physics.

use glam::Vec3;
use lightfoot_core::collision::{ALIKE, Contact};

use super::table::{Misses, Quirks};
use crate::physics::query::Query;
use crate::physics::shapes;

pub(super) const QUIRKS: Quirks = Quirks {
    // It counts a contact from 5% into the margin, and pushes a body out from 6%.
    skin: 0.945,
    in_the_air: Misses::All,
    on_the_ground: Misses::FlatSoled,
    errs_at_box_corners: true,
    loses_floors: true,
    mend_hit: |_, _, hit| hit,
    mend_overlap: side_by_side,
};

/// It parts two capsules on one axis along that axis, though any side is nearer.
fn side_by_side(query: &Query, _at: Vec3, contact: Contact) -> Contact {
    if !contact.is_character || contact.normal.dot(query.up).abs() < ALIKE {
        return contact;
    }
    let width = 2.0 * shapes::hull(&query.parts, query.up).radius;
    if contact.gap >= -width {
        return contact;
    }
    Contact {
        normal: query.up.any_orthonormal_vector(),
        gap: -width,
        ..contact
    }
}
