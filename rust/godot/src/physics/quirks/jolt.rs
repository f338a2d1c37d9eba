//! Jolt, which rounds off the edges of boxes. Its rays see them sharp.

use glam::Vec3;
use lightfoot_core::collision::{ALIKE, BEVEL, Contact, OVERHANG};

use super::table::Quirks;
use crate::physics::query::Query;

/// The cosine of the most that a seam between two rounded boxes bends a normal.
const SEAM_BEND: f32 = 0.96;

pub(super) const QUIRKS: Quirks = Quirks {
    // Its distances are good to a tenth of the usual margin.
    skin: 0.8,
    misses_in_the_air: false,
    misses_under_flat_soles: false,
    misses_box_corners: false,
    mend_hit: |query, from, hit| wall_at_seam(query, from, &hit).unwrap_or(hit),
    mend_overlap: |_, contact| contact,
};

/// Boxes in a row leave grooves, which would brake and deflect a round collider. This gives the
/// flat wall that they stand for, to a collider that is outside it.
fn wall_at_seam(query: &mut Query, from: Vec3, hit: &Contact) -> Option<Contact> {
    if hit.normal.dot(query.up).abs() > OVERHANG {
        return None;
    }
    let depth = hit.normal * BEVEL;
    let Contact { normal, gap, .. } =
        query.face_on([hit.point + depth, hit.point - depth], from)?;
    let is_seam = (SEAM_BEND..ALIKE).contains(&normal.dot(hit.normal));
    (is_seam && gap > 0.0).then_some(Contact {
        normal,
        gap,
        ..*hit
    })
}
