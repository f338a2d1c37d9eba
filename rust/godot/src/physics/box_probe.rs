//! The boxes that a capsule or a cylinder is in, measured without the engine.
//!
//! Godot Physics makes no contact where only a corner of a box is in the straight side of either, so
//! its motion test lets them through. A shape query needs no contact, and still names the box.

use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::{BodyState, ShapeType};
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use lightfoot_core::collision::{BodyId, Contact};
use lightfoot_core::geometry::{self, Form, Part};

use super::cylinder_probe::{Cylinder, CylinderProbe};
use super::forms;
use super::server::is_sheet;
use crate::support::ToGlam;

pub(super) struct BoxProbe(CylinderProbe);

pub(super) struct BoxHit {
    pub contact: Contact,
    pub body: Rid,
    pub centre: Vec3,
}

impl BoxProbe {
    pub fn new(own_body: Rid) -> Self {
        let mut parameters = PhysicsShapeQueryParameters3D::new_gd();
        parameters.set_exclude(&array![own_body]);
        Self(CylinderProbe::new(parameters))
    }

    /// For this `part` of a collider that is `at` a place. It knows nothing of exceptions.
    pub fn find(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        mask: u32,
        part: &Part,
        at: Vec3,
    ) -> Vec<BoxHit> {
        let part = Part {
            form: part.form.clone(),
            place: Affine3A::from_translation(at) * part.place,
        };
        let Some(side) = straight_side(&part) else {
            return Vec::new();
        };
        self.0.parameters.set_collision_mask(mask);
        let hits = self.0.hits(space, side);
        let hits = hits.iter_shared();
        hits.filter_map(|hit| measure(&part, &hit.to())).collect()
    }
}

fn straight_side(part: &Part) -> Option<Cylinder> {
    let (radius, half_height) = match part.form {
        Form::Capsule {
            radius,
            half_height,
        } => (radius, half_height - radius),
        Form::Cylinder {
            radius,
            half_height,
        } => (radius, half_height),
        _ => return None,
    };
    let half_axis = part.place.transform_vector3(Vec3::Y * half_height);
    Some(Cylinder {
        base: Vec3::from(part.place.translation) - half_axis,
        up: half_axis.try_normalize()?,
        radius: radius * part.place.x_axis.length(),
        height: 2.0 * half_axis.length(),
    })
}

fn measure(part: &Part, hit: &VarDictionary) -> Option<BoxHit> {
    let server = PhysicsServer3D::singleton();
    let (body, index) = (hit.at("rid").to(), hit.at("shape").to());
    let id = BodyId(hit.at("collider_id").to());
    let is_sheet = is_sheet(InstanceId::try_from_i64(id.0), (body, index));
    let shape = (!is_sheet).then(|| server.body_get_shape(body, index))?;
    (server.shape_get_type(shape) == ShapeType::BOX).then_some(())?;
    let pose: Transform3D = server.body_get_state(body, BodyState::TRANSFORM).to();
    let place = (pose * server.body_get_shape_transform(body, index)).glam();
    let contact = geometry::overlap(part, &forms::part_of(shape, place)?)?;
    Some(BoxHit {
        contact: Contact {
            body: id,
            layers: server.body_get_collision_layer(body),
            ..contact
        },
        body,
        centre: place.translation.into(),
    })
}
