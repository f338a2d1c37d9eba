//! A mover's shapes, at any stance and turn.

use glam::{Affine3A, Mat3, Quat, Vec3};
use parry3d_f64::math::{Pose, Rotation};
use parry3d_f64::query;
use parry3d_f64::shape::SharedShape;

use super::bounds::{narrow, wide};
use super::distance::Piece;
use super::form::{Form, Part};
use crate::collision::{Contact, Hull};
use crate::movement::bridge::Stance;

#[derive(Debug, Clone)]
pub struct Collider {
    /// Relative to the mover's position, as it stands with this `basis`. The first can crouch.
    pub parts: Vec<Part>,
    pub basis: Mat3,
    pub hull: Hull,
    /// A turn about the way up leaves it as it is.
    pub is_round: bool,
}

/// A collider, ready for queries.
#[derive(Clone, Default)]
pub(super) struct Posed {
    pub pieces: Vec<Piece>,
    /// Separation rays, which only hold it up.
    pub legs: Vec<Piece>,
    pub hull: Hull,
}

impl Collider {
    pub(super) fn posed(&self, stance: Stance, basis: Mat3, up: Vec3) -> Posed {
        let full = self.hull.standing_height;
        let loss = full - (full * stance.scale()).max(self.hull.least_height);
        let (shift, feet) = match stance {
            Stance::Tucked(_) => (up * loss / 2.0, self.hull.feet - loss),
            _ => (-up * loss / 2.0, self.hull.feet),
        };
        let height = self.hull.height - loss;
        let mut posed = Posed {
            hull: Hull {
                feet,
                height,
                radius: self.hull.radius.min(height / 2.0),
                ..self.hull
            },
            ..Posed::default()
        };
        let turn = match self.is_round {
            true => Affine3A::IDENTITY,
            false => Affine3A::from_mat3(basis * self.basis.inverse()),
        };
        for (index, part) in self.parts.iter().enumerate() {
            let (shift, loss) = if index == 0 {
                (shift, loss)
            } else {
                (Vec3::ZERO, 0.0)
            };
            let place = turn * Affine3A::from_translation(shift) * part.place;
            match part.form {
                Form::SeparationRay { .. } => posed.legs.extend(piece(&part.form, place, loss)),
                _ => posed.pieces.extend(piece(&part.form, place, loss)),
            }
        }
        posed
    }
}

/// How deep one convex `part` is in another, if it is. Both are in global space.
pub fn overlap(part: &Part, obstacle: &Part) -> Option<Contact> {
    let solid = |part: &Part| Some(piece(&part.form, part.place, 0.0)?.into_shape());
    let ((shape, pose), (other, other_pose)) = (solid(part)?, solid(obstacle)?);
    let contact = query::contact(&other_pose, &*other, &pose, &*shape, 0.0).ok()??;
    Some(Contact {
        point: narrow(contact.point1),
        normal: narrow(contact.normal1),
        gap: contact.dist as f32,
        ..Contact::default()
    })
}

/// `loss` is how much shorter it is, in metres.
fn piece(form: &Form, place: Affine3A, loss: f32) -> Option<Piece> {
    let (scale, rotation, origin) = place.to_scale_rotation_translation();
    let (size, shorter) = (scale.abs(), |half: f32| half * scale.y.abs() - loss / 2.0);
    let shape = match *form {
        Form::Capsule {
            radius,
            half_height,
        } => {
            let half_axis = rotation * Vec3::Y * (shorter(half_height) - radius * size.x).max(0.0);
            return Some(capsule(
                [origin - half_axis, origin + half_axis],
                radius * size.x,
            ));
        }
        Form::SeparationRay { length } => {
            const THICKNESS: f32 = 0.005;
            let tip = place
                .transform_point3(Vec3::Z * length)
                .move_towards(origin, THICKNESS);
            return Some(capsule([origin, tip], THICKNESS));
        }
        Form::Box { half_size } => {
            let half = wide((half_size * size).with_y(shorter(half_size.y)));
            SharedShape::cuboid(half.x, half.y, half.z)
        }
        Form::Cylinder {
            radius,
            half_height,
        } => SharedShape::cylinder(shorter(half_height).into(), (radius * size.x).into()),
        Form::Hull(ref points) => {
            // Its centre has to be inside it.
            let middle = points.iter().sum::<Vec3>() / points.len() as f32;
            let points: Vec<_> = points
                .iter()
                .map(|&it| wide((it - middle) * scale))
                .collect();
            let shape = SharedShape::convex_hull(&points)?;
            return Some(convex(shape, rotation, place.transform_point3(middle)));
        }
        Form::Mesh { .. } | Form::Heightmap { .. } | Form::Plane { .. } => return None,
    };
    Some(convex(shape, rotation, origin))
}

pub(super) fn capsule(ends: [Vec3; 2], radius: f32) -> Piece {
    Piece::Capsule {
        ends: ends.map(wide),
        radius: radius.into(),
    }
}

pub(super) fn convex(shape: SharedShape, rotation: Quat, origin: Vec3) -> Piece {
    let rotation = Rotation::from_array(rotation.as_dquat().normalize().to_array());
    Piece::Convex {
        shape,
        pose: Pose::from_parts(wide(origin), rotation),
    }
}
