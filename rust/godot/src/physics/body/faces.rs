//! The faces that the last `move_and_slide` met, measured by rays.

use glam::Vec3;
use godot::classes::CharacterBody3D;
use lightfoot_core::collision::{ALIKE, BEVEL, BodyId, Contact, Contacts, SLACK};

use crate::ffi::Direct;
use crate::physics::query::Query;
use crate::physics::shapes;
use crate::support::ToGlam;

/// The floor under a body that has slid `from` one place `to` another.
pub(super) fn floor(query: &mut Query, from: Vec3, to: Vec3) -> Option<Contact> {
    let (sole, span) = (
        to + shapes::extreme(&query.parts, -query.up),
        query.up * SLACK,
    );
    query.face_on([sole + span, sole - span], from)
}

/// Each face that is not level, with the highest point at which it was touched. `None` unless all
/// are flat, still and solid.
pub(super) fn walls(
    body: &Direct<CharacterBody3D>,
    query: &mut Query,
    from: Vec3,
    motion: Vec3,
) -> Option<Contacts> {
    let (mut walls, up) = (Contacts::new(), query.up);
    for slide in 0..body.get_slide_collision_count() {
        let collision = body.get_slide_collision(slide)?;
        for index in 0..collision.get_collision_count() {
            let touch = Contact {
                point: collision.get_position(index).glam(),
                normal: collision.get_normal(index).glam(),
                body: BodyId(collision.get_collider_id(index)),
                ..Contact::default()
            };
            let touch = query.with_gap(touch, from);
            let is_still = collision.get_collider_velocity(index).glam() == Vec3::ZERO;
            if !is_still
                || !query
                    .filter
                    .admits(&touch, from, collision.get_collider_rid(index))
            {
                return None;
            }
            match walls
                .iter_mut()
                .find(|it| it.normal.dot(touch.normal) > ALIKE)
            {
                Some(wall) if (touch.point - wall.point).dot(up) > 0.0 => wall.point = touch.point,
                None if touch.normal.dot(up) <= ALIKE => walls.try_push(touch).ok()?,
                _ => {}
            }
        }
    }
    walls
        .into_iter()
        .map(|touch| flat_face(query, touch, from, motion))
        .collect()
}

/// The ray goes in a little past the end of the `motion`. A wall that has ended by then, or is round,
/// would not hold the motor's own stride as it holds a slide.
fn flat_face(query: &mut Query, touch: Contact, from: Vec3, motion: Vec3) -> Option<Contact> {
    let side = query.up.cross(touch.normal);
    let along = motion.dot(side);
    // The touch is often at the wall's very top, where the ray would meet the face above.
    let spot = touch.point - query.up * SLACK + side * (along + (BEVEL / 2.0).copysign(along));
    let face = query.face_on(
        [spot + touch.normal * SLACK, spot - touch.normal * SLACK],
        from,
    )?;
    (face.normal.dot(touch.normal) > ALIKE).then_some(Contact {
        point: touch.point,
        ..face
    })
}
