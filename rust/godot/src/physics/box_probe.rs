//! The boxes that a capsule or a cylinder is in, measured without the engine.
//!
//! Godot Physics makes no contact where only a corner of a box is in the straight side of either, so
//! its motion test lets them through. A shape query needs no contact, and still names the box. At
//! the corner of a tilted box it errs the other way too, and finds a deep contact where there is none, or on the wrong side.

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
        let part = placed(part, at);
        let hits = self.hits(space, mask, cylinder_round(&part, Ends::Without));
        let overlap = |hit: &VarDictionary| BoxShape::of(hit)?.overlap(&part);
        hits.iter().filter_map(overlap).collect()
    }

    /// The boxes that `part` is in, if boxes are all that the engine finds there.
    pub fn find_among_boxes(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        mask: u32,
        part: &Part,
        at: Vec3,
    ) -> Option<Vec<BoxHit>> {
        let part = placed(part, at);
        let hits = self.hits(space, mask, cylinder_round(&part, Ends::With));
        let boxes: Vec<_> = hits.iter().map(BoxShape::of).collect::<Option<_>>()?;
        let overlaps = boxes.iter().filter_map(|it| it.overlap(&part));
        (!boxes.is_empty()).then(|| overlaps.collect())
    }

    fn hits(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        mask: u32,
        cylinder: Option<Cylinder>,
    ) -> Vec<VarDictionary> {
        self.0.parameters.set_collision_mask(mask);
        cylinder.map_or_else(Vec::new, |cylinder| {
            let hits = self.0.hits(space, cylinder);
            hits.iter_shared().map(|hit| hit.to()).collect()
        })
    }
}

fn placed(part: &Part, at: Vec3) -> Part {
    Part {
        form: part.form.clone(),
        place: Affine3A::from_translation(at) * part.place,
    }
}

/// A capsule's round ends.
#[derive(PartialEq)]
enum Ends {
    With,
    Without,
}

/// The cylinder round a capsule or a cylinder.
fn cylinder_round(part: &Part, ends: Ends) -> Option<Cylinder> {
    let (radius, half_height) = match part.form {
        Form::Capsule {
            radius,
            half_height,
        } if ends == Ends::Without => (radius, half_height - radius),
        Form::Capsule {
            radius,
            half_height,
        }
        | Form::Cylinder {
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

/// One box of a body.
struct BoxShape {
    part: Part,
    body: Rid,
    id: BodyId,
}

impl BoxShape {
    /// `None` if the `hit` of a shape query is of any other shape.
    fn of(hit: &VarDictionary) -> Option<Self> {
        let server = PhysicsServer3D::singleton();
        let (body, index) = (hit.at("rid").to(), hit.at("shape").to());
        let id = BodyId(hit.at("collider_id").to());
        let is_sheet = is_sheet(InstanceId::try_from_i64(id.0), (body, index));
        let shape = (!is_sheet).then(|| server.body_get_shape(body, index))?;
        (server.shape_get_type(shape) == ShapeType::BOX).then_some(())?;
        let pose: Transform3D = server.body_get_state(body, BodyState::TRANSFORM).to();
        let place = (pose * server.body_get_shape_transform(body, index)).glam();
        let part = forms::part_of(shape, place)?;
        Some(Self { part, body, id })
    }

    fn overlap(&self, collider: &Part) -> Option<BoxHit> {
        let contact = geometry::overlap(collider, &self.part)?;
        Some(BoxHit {
            contact: Contact {
                body: self.id,
                layers: PhysicsServer3D::singleton().body_get_collision_layer(self.body),
                ..contact
            },
            body: self.body,
            centre: self.part.place.translation.into(),
        })
    }
}
