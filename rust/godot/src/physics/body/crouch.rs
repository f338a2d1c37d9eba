//! Shortening a body's first shape. The scene's shape may be shared, so it is swapped for a copy.
//!
//! What was swapped out is kept as metadata, so that it comes along when the body is duplicated or
//! packed while it crouches.

use glam::Vec3;
use godot::classes::{CharacterBody3D, CollisionShape3D, Shape3D};
use godot::prelude::*;
use lightfoot_core::movement::bridge::Stance;

use crate::physics::shapes;
use crate::support::{ToGlam, ToGodotType};
use lightfoot_core::geometry::Form;
use lightfoot_core::geometry::Part;

/// On the copy, and on its node.
const STANDING_SHAPE: &str = "_lightfoot_standing_shape";
const STANDING_POSITION: &str = "_lightfoot_standing_position";
/// The cosine of the greatest lean at which a shape still counts as upright.
const UPRIGHT: f32 = 0.9;

/// A shape's heights in its own space, and what one of those is along `up`.
pub(super) struct Sizes {
    pub height: f32,
    pub least_height: f32,
    pub scale: f32,
}

/// `None` if it cannot be made shorter.
pub(super) fn sizes(part: &Part, up: Vec3) -> Option<Sizes> {
    let (height, least_height) = match part.form {
        Form::Capsule {
            radius,
            half_height,
        } if half_height > radius => (half_height * 2.0, radius * 2.0),
        Form::Cylinder { half_height, .. } => (half_height * 2.0, 0.0),
        Form::Box { half_size } => (half_size.y * 2.0, 0.0),
        _ => return None,
    };
    let axis = Vec3::from(part.place.y_axis);
    let scale = axis.dot(up).abs();
    (scale >= UPRIGHT * axis.length()).then_some(Sizes {
        height,
        least_height,
        scale,
    })
}

pub(super) fn owners_in_use(body: &CharacterBody3D) -> impl Iterator<Item = u32> {
    let owners = body.get_shape_owners().to_vec().into_iter();
    (owners.map(|owner| owner as u32)).filter(|&owner| !body.is_shape_owner_disabled(owner))
}

pub(crate) fn can_shrink(body: &CharacterBody3D) -> bool {
    first_shape(body).is_some()
}

/// Returns the standing height, if the shape is now shorter than that.
pub(super) fn resize(body: &CharacterBody3D, stance: Stance) -> Option<f32> {
    let children = body.get_children();
    children
        .iter_shared()
        .filter_map(|child| child.try_cast().ok())
        .for_each(stand);
    let (mut node, original, sizes, headward) =
        first_shape(body).filter(|_| stance != Stance::Standing)?;
    let shorter = (sizes.height * stance.scale()).max(sizes.least_height);
    let mut copy = original.duplicate_resource();
    match copy.get("size").try_to::<Vector3>() {
        Ok(size) => copy.set(
            "size",
            &Vector3 {
                y: shorter.godot(),
                ..size
            }
            .to_variant(),
        ),
        Err(_) => copy.set("height", &shorter.to_variant()),
    }
    let (position, kept_end) = (
        node.get_position(),
        if stance.is_crouched() {
            -headward
        } else {
            headward
        },
    );
    copy.set_meta(STANDING_SHAPE, &original.to_variant());
    node.set_meta(STANDING_POSITION, &position.to_variant());
    node.set_shape(&copy);
    node.set_position(position + kept_end * (sizes.height - shorter).godot() / 2.0);
    Some(sizes.height)
}

fn stand(mut node: Gd<CollisionShape3D>) {
    if !node.has_meta(STANDING_POSITION) {
        return;
    }
    // A script that swapped the shape meanwhile keeps its own.
    let copy = node
        .get_shape()
        .filter(|shape| shape.has_meta(STANDING_SHAPE));
    if let Some(original) =
        copy.and_then(|it| it.get_meta(STANDING_SHAPE).try_to::<Gd<Shape3D>>().ok())
    {
        node.set_shape(&original);
    }
    if let Ok(position) = node.get_meta(STANDING_POSITION).try_to() {
        node.set_position(position);
    }
    node.remove_meta(STANDING_POSITION);
}

/// The first shape in use if that can shrink, and the way to its head in the body's space.
fn first_shape(
    body: &CharacterBody3D,
) -> Option<(Gd<CollisionShape3D>, Gd<Shape3D>, Sizes, Vector3)> {
    let owner = body.shape_owner_get_owner(owners_in_use(body).next()?)?;
    let node = owner.try_cast::<CollisionShape3D>().ok()?;
    let (shape, local) = (node.get_shape()?, node.get_transform());
    let outer = if body.is_inside_tree() {
        body.get_global_transform()
    } else {
        body.get_transform()
    };
    let part = Part {
        form: shapes::form_of(shape.clone()),
        place: (outer * local).glam(),
    };
    let up = body.get_up_direction().glam();
    let headward = local.basis.col_b() * Vec3::from(part.place.y_axis).dot(up).signum().godot();
    Some((node, shape, sizes(&part, up)?, headward))
}
