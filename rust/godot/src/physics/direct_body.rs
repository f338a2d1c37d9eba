//! The calls that a body makes on itself in every tick, without gdext's checks, which would cost
//! a third of what `move_and_slide` does.

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use godot::sys;

use crate::support::methods;

#[derive(Clone, Copy)]
pub(crate) struct DirectBody(sys::GDExtensionObjectPtr);

impl DirectBody {
    /// # Safety
    /// It must not outlive `body`.
    pub unsafe fn new(body: &Gd<CharacterBody3D>) -> Self {
        Self(body.obj_sys())
    }
}

methods! {
    DirectBody:
    Node.get_physics_process_delta_time() -> f64, 1740695150;
    Node.get_process_delta_time() -> f64, 1740695150;
    Node3D.get_global_position() -> Vector3, 3360562783;
    Node3D.set_global_position(position: Vector3), 3460891852;
    Node3D.set_global_transform(transform: Transform3D), 2952846383;
    CollisionObject3D.get_collision_mask() -> i64, 3905245786;
    CollisionObject3D.set_collision_mask(mask: i64), 1286410249;
    PhysicsBody3D.get_axis_lock(axis: i64) -> bool, 2264617709;
    CharacterBody3D.move_and_slide() -> bool, 2240911060;
    CharacterBody3D.apply_floor_snap(), 3218959716;
    CharacterBody3D.get_velocity() -> Vector3, 3360562783;
    CharacterBody3D.set_velocity(velocity: Vector3), 3460891852;
    CharacterBody3D.get_up_direction() -> Vector3, 3360562783;
    CharacterBody3D.set_up_direction(up_direction: Vector3), 3460891852;
    CharacterBody3D.is_on_floor() -> bool, 36873697;
    CharacterBody3D.is_on_floor_only() -> bool, 36873697;
    CharacterBody3D.get_floor_normal() -> Vector3, 3360562783;
    CharacterBody3D.get_floor_max_angle() -> f64, 1740695150;
    CharacterBody3D.set_floor_max_angle(radians: f64), 373806689;
    CharacterBody3D.get_floor_snap_length() -> f64, 191475506;
    CharacterBody3D.set_floor_snap_length(floor_snap_length: f64), 373806689;
    CharacterBody3D.is_floor_constant_speed_enabled() -> bool, 36873697;
    CharacterBody3D.is_floor_stop_on_slope_enabled() -> bool, 36873697;
    CharacterBody3D.is_floor_block_on_wall_enabled() -> bool, 36873697;
    CharacterBody3D.get_motion_mode() -> i64, 3529553604;
    CharacterBody3D.set_motion_mode(mode: i64), 2690739026;
    CharacterBody3D.get_safe_margin() -> f64, 1740695150;
    CharacterBody3D.get_platform_on_leave() -> i64, 996491171;
    CharacterBody3D.get_platform_floor_layers() -> i64, 3905245786;
    CharacterBody3D.set_platform_floor_layers(exclude_layer: i64), 1286410249;
    CharacterBody3D.get_platform_wall_layers() -> i64, 3905245786;
    CharacterBody3D.set_platform_wall_layers(exclude_layer: i64), 1286410249;
    CharacterBody3D.get_platform_velocity() -> Vector3, 3360562783;
    CharacterBody3D.get_platform_angular_velocity() -> Vector3, 3360562783;
}
