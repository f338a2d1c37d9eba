//! Where an arc starts in the world, and the measures of the collider that flies it.

use godot::classes::{CharacterBody3D, CollisionShape3D};
use godot::prelude::*;

use crate::editor::pose::rigid;
use crate::support::ToGlam;

/// An arc's own space: from the feet, with +X ahead and +Y up.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Takeoff {
    pub to_world: Transform3D,
    /// From the collider's lowest point to its highest.
    pub tall: f32,
}

impl Takeoff {
    pub fn of_body(body: &Gd<CharacterBody3D>) -> Self {
        let is_free =
            |axis| real::from(!body.get(&format!("axis_lock_linear_{axis}")).booleanize());
        let free = Vector3::from_array(["x", "y", "z"].map(is_free));
        let (pose, up) = (body.get_global_transform(), body.get_up_direction());
        Self::new(pose, up, free, &shape_corners(body))
    }

    pub fn of_box(pose: Transform3D, size: Vector3) -> Self {
        Self::new(pose, Vector3::UP, Vector3::ONE, &box_corners(pose, size))
    }

    /// From the bottom of a zone's shapes, which is where a mover that walks in has its feet.
    pub fn of_zone(zone: &Node3D, up: Vector3, launch: Vector3) -> Self {
        let pose = zone.get_global_transform();
        let mut takeoff = Self::new(pose, up, Vector3::ONE, &shape_corners(zone));
        let across = launch - up * launch.dot(up);
        if across.length() > 1e-3 {
            takeoff.to_world.basis = frame(across.normalized_or_zero(), up);
        }
        takeoff
    }

    /// The jump goes where the node faces, or to its right if the `free` axes forbid that.
    fn new(pose: Transform3D, up: Vector3, free: Vector3, corners: &[Vector3]) -> Self {
        let basis = rigid(pose).basis;
        let level = [-basis.col_c(), basis.col_a(), basis.col_b()]
            .map(|direction| (direction - up * direction.dot(up)) * free);
        let ahead = level.into_iter().find(|ahead| ahead.length() > 0.1);
        let ahead = ahead.map_or(Vector3::ZERO, Vector3::normalized_or_zero);
        let heights = || corners.iter().map(|&it| (it - pose.origin).dot(up));
        let [low, high] = [real::min, real::max].map(|pick| heights().reduce(pick).unwrap_or(0.0));
        Self {
            to_world: Transform3D::new(frame(ahead, up), pose.origin + up * low),
            tall: (high - low).glam(),
        }
    }
}

pub(super) fn box_corners(pose: Transform3D, size: Vector3) -> [Vector3; 8] {
    corners(pose, Aabb::new(-size / 2.0, size))
}

fn frame(ahead: Vector3, up: Vector3) -> Basis {
    Basis::from_cols(ahead, up, ahead.cross(up))
}

fn shape_corners(node: &Node3D) -> Vec<Vector3> {
    let children = node.get_children();
    let boxes = children.iter_shared().filter_map(|child| {
        let collider = child.try_cast::<CollisionShape3D>().ok()?;
        let shape = collider.get_shape().filter(|_| !collider.is_disabled())?;
        let bounds = shape.get_debug_mesh()?.get_aabb();
        Some(corners(collider.get_global_transform(), bounds))
    });
    boxes.flatten().collect()
}

/// Each bit of a corner's index stands for an axis.
fn corners(frame: Transform3D, bounds: Aabb) -> [Vector3; 8] {
    std::array::from_fn(|index| {
        let side = Vector3::from_array([1, 2, 4].map(|bit| real::from(index & bit != 0)));
        frame * (bounds.position + bounds.size * side)
    })
}
