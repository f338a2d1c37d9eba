//! Pushing rigid bodies.

use glam::Vec3;
use godot::classes::{CharacterBody3D, RigidBody3D};
use godot::prelude::*;

use crate::support::{ToGlam, ToGodotType};

/// Shoves the rigid bodies that were walked into, until they keep pace.
pub(crate) fn push(body: &Gd<CharacterBody3D>, velocity: Vec3, impulse: f32) {
    let up = body.get_up_direction().glam();
    let mut pushed = Vec::new();
    for index in 0..body.get_slide_collision_count() {
        let Some(collision) = body.get_slide_collision(index) else {
            continue;
        };
        for contact in 0..collision.get_collision_count() {
            let collider = collision.get_collider_ex().collision_index(contact).done();
            let Some(mut rigid) = collider.and_then(|node| node.try_cast::<RigidBody3D>().ok())
            else {
                continue;
            };
            let normal = collision
                .get_normal_ex()
                .collision_index(contact)
                .done()
                .glam();
            let away = -normal.reject_from(up).normalize_or_zero();
            let lag = (velocity - rigid.get_linear_velocity().glam()).dot(away);
            let is_side = normal.dot(up).abs() < 0.7;
            if is_side && lag > 0.0 && !pushed.contains(&rigid) {
                let strength = impulse.min(lag * rigid.get_mass().glam());
                rigid.apply_central_impulse((away * strength).godot());
                pushed.push(rigid);
            }
        }
    }
}
