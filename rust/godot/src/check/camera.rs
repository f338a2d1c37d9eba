//! Turning the player's camera along a route, for somebody who is watching. A replay's input is in
//! the world's axes, so this changes no step.

use godot::classes::Camera3D;
use godot::prelude::*;

use crate::movers::AnyMover;
use crate::support::{ToGlam, ToGodotType};

/// The share of the remaining angle that it turns in a second's first instant. More would swing
/// the view at each small correction of the route.
const TURN_RATE: f32 = 2.5;

/// One tick's turn of the mover's `input_space`, if that is a rig which only holds the camera.
pub(super) fn turn(mover: &mut AnyMover) {
    let node = mover.as_node_3d();
    let (space, way) =
        mover.read_motor(|motor| (motor.input.space.get().cloned(), motor.input.last.direction));
    let is_rig = |space: &Gd<Node3D>| {
        let is_camera = space.clone().try_cast::<Camera3D>().is_ok();
        space.is_inside_tree() && !is_camera && *space != node && !space.is_ancestor_of(&node)
    };
    let Some(mut rig) = space.filter(is_rig) else {
        return;
    };
    let up = mover.measure().1.up;
    let ahead = up.cross(rig.get_global_basis().glam().x_axis);
    let angle = ahead.cross(way).dot(up).atan2(ahead.dot(way));
    let share = 1.0 - (-TURN_RATE * node.get_physics_process_delta_time() as f32).exp();
    if way != glam::Vec3::ZERO {
        rig.global_rotate(up.godot(), (angle * share).godot());
    }
}
