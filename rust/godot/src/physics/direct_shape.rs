//! The reads of a body's collider that every tick on uneven ground makes, without gdext's checks.

use godot::classes::{CapsuleShape3D, CharacterBody3D, CollisionShape3D, Shape3D};
use godot::prelude::*;
use godot::sys;

use crate::support::{Reference, methods};

pub(crate) fn is_in_use(node: &Gd<CollisionShape3D>, body: &Gd<CharacterBody3D>) -> bool {
    Live::of(node)
        .is_some_and(|node| !node.is_disabled() && node.get_parent() == body.obj_sys() as usize)
}

/// The node's transform, if it still has `shape`.
pub(crate) fn transform_with(
    node: &Gd<CollisionShape3D>,
    shape: &Gd<Shape3D>,
) -> Option<Transform3D> {
    let node = Live::of(node)?;
    let own = Reference::of(node.get_shape())?;
    (own.address() == shape.obj_sys() as usize).then(|| node.get_transform())
}

pub(crate) fn radius_and_height(capsule: &Gd<CapsuleShape3D>) -> (f32, f32) {
    // The `Gd` holds a reference, so it is alive.
    let capsule = Live(capsule.obj_sys());
    (capsule.get_radius() as f32, capsule.get_height() as f32)
}

/// A live object. Only the methods of its own class are called.
struct Live(sys::GDExtensionObjectPtr);

impl Live {
    fn of(node: &Gd<CollisionShape3D>) -> Option<Self> {
        node.is_instance_valid().then(|| Self(node.obj_sys()))
    }
}

methods! {
    Live:
    Node.get_parent() -> usize, 3160264692;
    Node3D.get_transform() -> Transform3D, 3229777777;
    CollisionShape3D.is_disabled() -> bool, 36873697;
    CollisionShape3D.get_shape() -> usize, 3214262478;
    CapsuleShape3D.get_radius() -> f64, 1740695150;
    CapsuleShape3D.get_height() -> f64, 1740695150;
}
