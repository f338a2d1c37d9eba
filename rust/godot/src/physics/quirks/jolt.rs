//! Jolt, which rounds off the edges of boxes. Its rays see them sharp.

use glam::Vec3;
use lightfoot_core::collision::{ALIKE, BEVEL, Contact, OVERHANG, SLACK};

use super::table::{Misses, Quirks};
use crate::physics::query::Query;

/// The cosine of the most that a seam between two rounded boxes bends a normal.
const SEAM_BEND: f32 = 0.96;

pub(super) const QUIRKS: Quirks = Quirks {
    // Its distances are good to a tenth of the usual margin.
    skin: 0.8,
    in_the_air: Misses::FlatSoled,
    on_the_ground: Misses::None,
    errs_at_box_corners: false,
    loses_floors: false,
    mend_hit: |query, from, hit| wall_at_seam(query, from, &hit).unwrap_or(hit),
    mend_overlap: only_touching,
};

/// It can give any depth for a cylinder that only touches an upright edge. The point is then
/// right to within that edge's rounding.
fn only_touching(query: &Query, at: Vec3, contact: Contact) -> Contact {
    let measured = query.with_gap(contact, at);
    match (-BEVEL..SLACK).contains(&measured.gap) && contact.gap < measured.gap - SLACK {
        true => measured,
        false => contact,
    }
}

/// Boxes in a row leave grooves, which would brake and deflect a round collider. This gives the
/// flat wall that they stand for, to a collider that is outside it.
fn wall_at_seam(query: &mut Query, from: Vec3, hit: &Contact) -> Option<Contact> {
    if hit.normal.dot(query.up).abs() > OVERHANG {
        return None;
    }
    let depth = hit.normal * BEVEL;
    let wall = query.face_on([hit.point + depth, hit.point - depth], from)?;
    let Contact { normal, gap, .. } = wall;
    // A ray that passes over the top of what was hit can find another wall behind it.
    let covers_hit = (hit.point - wall.point).dot(normal) < SLACK;
    let is_seam = covers_hit && (SEAM_BEND..ALIKE).contains(&normal.dot(hit.normal));
    (is_seam && gap > 0.0).then_some(Contact {
        normal,
        gap,
        ..*hit
    })
}
