//! Reading a body's shapes, which give no notice when they change.

use godot::classes::{CapsuleShape3D, CollisionObject3D, Shape3D};
use godot::prelude::*;
use lightfoot_core::geometry::{Form, Part};

use crate::ffi::{Counted, Direct};
use crate::physics::shapes;
use crate::support::ToGlam;

/// It remembers the last capsule that it read, since finding a shape's class is the dear part.
#[derive(Default)]
pub(super) struct PartReader(Option<Counted<CapsuleShape3D>>);

impl PartReader {
    /// Those that are not disabled, for a body with this global `basis` at the origin.
    pub fn read(&mut self, body: &Direct<CollisionObject3D>, basis: Basis, parts: &mut Vec<Part>) {
        parts.clear();
        let owners = body.get_shape_owners();
        let owners = owners.as_slice().iter().map(|&owner| owner as u32);
        for owner in owners.filter(|&owner| !body.is_shape_owner_disabled(owner)) {
            let place =
                Transform3D::new(basis, Vector3::ZERO) * body.shape_owner_get_transform(owner);
            let indices = 0..body.shape_owner_get_shape_count(owner);
            let shapes = indices.filter_map(|index| body.shape_owner_get_shape(owner, index));
            parts.extend(shapes.map(|shape| Part {
                form: self.form_of(&shape),
                place: place.glam(),
            }));
        }
    }

    fn form_of(&mut self, shape: &Direct<Shape3D>) -> Form {
        if let Some(capsule) = self.0.as_ref().filter(|it| it.key() == shape.key()) {
            return Form::Capsule {
                radius: capsule.get_radius(),
                half_height: capsule.get_height() / 2.0,
            };
        }
        let shape = Gd::<Shape3D>::from_instance_id(shape.id());
        if let Ok(capsule) = shape.clone().try_cast() {
            self.0 = Some(Counted::new(&capsule));
        }
        shapes::form_of(shape)
    }
}
