//! The table of every engine method that is called through a [`Direct`].
//!
//! A row's types must be the engine's own. Its hash is from `extension_api.json`, and stands for
//! those types: Godot keeps an old hash working in later versions, and refuses a wrong one.
//! `cargo xtask test lint::method_table` checks each row against that file.

use std::sync::LazyLock;

use godot::classes::{
    CapsuleShape3D, CharacterBody3D, CollisionObject3D, CollisionShape3D, Engine,
    KinematicCollision3D, Light3D, MultiplayerApi, MultiplayerPeer, PhysicsBody3D,
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
    RayCast3D, Shape3D, StaticBody3D, World3D,
};
use godot::prelude::*;

use super::direct::{Counted, Direct};
use super::node_list::NodeList;
use super::ptrcall::{Argument, Method, address_of};

macro_rules! methods {
    ($($class:ty {$(
        $visibility:vis fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? = $hash:literal;
    )*})*) => {$(
        impl Direct<$class> {$(
            #[inline]
            $visibility fn $name(&self, $($argument: $type),*) $(-> $result)? {
                static METHOD: LazyLock<Method> = LazyLock::new(|| {
                    Method::find(&<$class>::class_id().to_cow_str(), stringify!($name), $hash)
                });
                $(let $argument = $argument.to_wire();)*
                // SAFETY: `live` checks the object, its class has the method, and the row gives
                // the method's own types.
                unsafe { METHOD.call(self.live(), &[$(address_of(&$argument)),*]) }
            }
        )*}
    )*};
}

methods! {
    Object {
        pub fn get_script() -> Variant = 1214101251;
        fn is_class(class: GString) -> bool = 3927539163;
    }
    RefCounted {
        pub(super) fn reference() -> bool = 2240911060;
        pub(super) fn unreference() -> bool = 2240911060;
    }
    Engine {
        pub fn is_in_physics_frame() -> bool = 36873697;
    }
    SceneTree {
        pub fn get_nodes_in_group(group: &StringName) -> NodeList = 689397652;
    }
    Node {
        pub fn can_process() -> bool = 36873697;
        pub fn get_child(index: i64, include_internal: bool) -> Option<Direct<Node>> = 541253412;
        pub fn get_child_count(include_internal: bool) -> i64 = 894402480;
        pub fn get_multiplayer() -> Option<Counted<MultiplayerApi>> = 406750475;
        pub fn get_multiplayer_authority() -> i64 = 3905245786;
        pub fn get_parent() -> Option<Direct<Node>> = 3160264692;
        pub fn get_physics_process_delta_time() -> f64 = 1740695150;
        pub fn get_process_delta_time() -> f64 = 1740695150;
        pub fn is_ancestor_of(node: &Direct<Node>) -> bool = 3093956946;
        pub fn is_in_group(group: &StringName) -> bool = 2619796661;
        pub fn is_inside_tree() -> bool = 36873697;
    }
    MultiplayerApi {
        pub fn get_multiplayer_peer() -> Option<Counted<MultiplayerPeer>> = 3223692825;
    }
    MultiplayerPeer {
        pub fn get_connection_status() -> i64 = 2147374275;
        pub fn get_unique_id() -> i64 = 3905245786;
    }
    Node3D {
        pub fn get_global_position() -> Vector3 = 3360562783;
        pub fn get_global_transform() -> Transform3D = 3229777777;
        pub fn get_world_3d() -> Option<Counted<World3D>> = 317588385;
        pub fn is_visible_in_tree() -> bool = 36873697;
        pub fn set_global_position(position: Vector3) = 3460891852;
        pub fn set_position(position: Vector3) = 3460891852;
    }
    Light3D {
        pub fn get_param(param: i64) -> f32 = 1844084987;
    }
    CollisionShape3D {
        pub fn get_shape() -> Option<Counted<Shape3D>> = 3214262478;
        pub fn is_disabled() -> bool = 36873697;
    }
    CapsuleShape3D {
        pub fn get_height() -> f32 = 1740695150;
        pub fn get_radius() -> f32 = 1740695150;
    }
    CollisionObject3D {
        pub fn get_collision_mask() -> u32 = 3905245786;
        pub fn get_shape_owners() -> PackedInt32Array = 969006518;
        pub fn is_shape_owner_disabled(owner: u32) -> bool = 1116898809;
        pub fn set_collision_mask(mask: u32) = 1286410249;
        pub fn shape_owner_get_shape(owner: u32, index: i64) -> Option<Counted<Shape3D>> = 4015519174;
        pub fn shape_owner_get_shape_count(owner: u32) -> i64 = 923996154;
        pub fn shape_owner_get_transform(owner: u32) -> Transform3D = 1965739696;
    }
    PhysicsBody3D {
        pub fn get_axis_lock(axis: i64) -> bool = 2264617709;
    }
    CharacterBody3D {
        pub fn apply_floor_snap() = 3218959716;
        pub fn get_floor_max_angle() -> f32 = 1740695150;
        pub fn get_floor_normal() -> Vector3 = 3360562783;
        pub fn get_floor_snap_length() -> f32 = 191475506;
        pub fn get_last_slide_collision() -> Option<Counted<KinematicCollision3D>> = 186875014;
        pub fn get_motion_mode() -> i64 = 3529553604;
        pub fn get_platform_floor_layers() -> u32 = 3905245786;
        pub fn get_platform_on_leave() -> i64 = 996491171;
        pub fn get_platform_wall_layers() -> u32 = 3905245786;
        pub fn get_safe_margin() -> f32 = 1740695150;
        pub fn get_slide_collision(index: i64) -> Option<Counted<KinematicCollision3D>> = 107003663;
        pub fn get_slide_collision_count() -> i64 = 3905245786;
        pub fn get_up_direction() -> Vector3 = 3360562783;
        pub fn get_velocity() -> Vector3 = 3360562783;
        pub fn get_wall_min_slide_angle() -> f32 = 1740695150;
        pub fn is_floor_block_on_wall_enabled() -> bool = 36873697;
        pub fn is_floor_constant_speed_enabled() -> bool = 36873697;
        pub fn is_floor_stop_on_slope_enabled() -> bool = 36873697;
        pub fn is_on_floor() -> bool = 36873697;
        pub fn is_on_floor_only() -> bool = 36873697;
        pub fn move_and_slide() -> bool = 2240911060;
        pub fn set_floor_stop_on_slope_enabled(enabled: bool) = 2586408642;
        pub fn set_floor_max_angle(radians: f32) = 373806689;
        pub fn set_floor_snap_length(length: f32) = 373806689;
        pub fn set_motion_mode(mode: i64) = 2690739026;
        pub fn set_platform_floor_layers(layers: u32) = 1286410249;
        pub fn set_platform_wall_layers(layers: u32) = 1286410249;
        pub fn set_velocity(velocity: Vector3) = 3460891852;
        pub fn set_wall_min_slide_angle(radians: f32) = 373806689;
    }
    StaticBody3D {
        pub fn get_constant_angular_velocity() -> Vector3 = 3360562783;
        pub fn get_constant_linear_velocity() -> Vector3 = 3360562783;
    }
    KinematicCollision3D {
        pub fn get_collider_id(index: i64) -> i64 = 1591665591;
        pub fn get_collider_rid(index: i64) -> Rid = 1231817359;
        pub fn get_collider_velocity(index: i64) -> Vector3 = 1914908202;
        pub fn get_collision_count() -> i64 = 3905245786;
        pub fn get_normal(index: i64) -> Vector3 = 1914908202;
        pub fn get_position(index: i64) -> Vector3 = 1914908202;
    }
    PhysicsServer3D {
        pub fn body_get_collision_layer(body: Rid) -> u32 = 2198884583;
        pub fn body_get_shape(body: Rid, index: i64) -> Rid = 1066463050;
        pub fn body_get_shape_count(body: Rid) -> i64 = 2198884583;
        pub fn shape_get_type(shape: Rid) -> i64 = 3418923367;
        pub fn body_test_motion(
            body: Rid,
            parameters: &Direct<PhysicsTestMotionParameters3D>,
            result: &Direct<PhysicsTestMotionResult3D>
        ) -> bool = 1944921792;
    }
    PhysicsDirectSpaceState3D {
        pub fn intersect_shape(parameters: &Direct<PhysicsShapeQueryParameters3D>, max_results: i64) -> VarArray = 3762137681;
        pub(super) fn intersect_ray(parameters: &Direct<PhysicsRayQueryParameters3D>) -> VarDictionary = 3957970750;
    }
    PhysicsTestMotionParameters3D {
        pub fn get_max_collisions() -> i64 = 3905245786;
        pub fn set_collide_separation_ray_enabled(enabled: bool) = 2586408642;
        pub fn set_from(from: Transform3D) = 2952846383;
        pub fn set_margin(margin: f32) = 373806689;
        pub fn set_max_collisions(count: i64) = 1286410249;
        pub fn set_motion(motion: Vector3) = 3460891852;
        pub fn set_recovery_as_collision_enabled(enabled: bool) = 2586408642;
    }
    PhysicsTestMotionResult3D {
        pub fn get_collider_id(index: i64) -> i64 = 1591665591;
        pub fn get_collider_rid(index: i64) -> Rid = 1231817359;
        pub fn get_collider_velocity(index: i64) -> Vector3 = 1914908202;
        pub fn get_collision_count() -> i64 = 3905245786;
        pub fn get_collision_depth(index: i64) -> f32 = 218038398;
        pub fn get_collision_normal(index: i64) -> Vector3 = 1914908202;
        pub fn get_collision_point(index: i64) -> Vector3 = 1914908202;
        pub fn get_collision_safe_fraction() -> f32 = 1740695150;
        pub fn get_collision_unsafe_fraction() -> f32 = 1740695150;
        pub fn get_travel() -> Vector3 = 3360562783;
    }
    PhysicsShapeQueryParameters3D {
        pub fn set_collision_mask(mask: u32) = 1286410249;
        pub fn set_transform(transform: Transform3D) = 2952846383;
    }
    PhysicsRayQueryParameters3D {
        pub fn set_collision_mask(mask: u32) = 1286410249;
        pub fn set_from(from: Vector3) = 3460891852;
        pub fn set_to(to: Vector3) = 3460891852;
    }
    RayCast3D {
        pub fn add_exception_rid(body: Rid) = 2722037293;
        pub fn clear_exceptions() = 3218959716;
        pub fn force_raycast_update() = 3218959716;
        pub fn get_collider() -> Option<Direct<Object>> = 1981248198;
        pub fn get_collider_rid() -> Rid = 2944877500;
        pub fn get_collider_shape() -> i64 = 3905245786;
        pub fn get_collision_normal() -> Vector3 = 3360562783;
        pub fn get_collision_point() -> Vector3 = 3360562783;
        pub fn is_colliding() -> bool = 36873697;
        pub fn set_collision_mask(mask: u32) = 1286410249;
        pub fn set_target_position(target: Vector3) = 3460891852;
    }
}

impl Direct<Object> {
    /// The same object, if it is a node.
    pub fn to_node(&self) -> Option<Direct<Node>> {
        thread_local! {
            // Never dropped, since a thread may end after the engine has.
            static NODE: std::mem::ManuallyDrop<GString> = std::mem::ManuallyDrop::new("Node".into());
        }
        let is_node = self.is_class(NODE.with(|name| GString::clone(name)));
        // SAFETY: `live` checks the object, and the engine has just said that it is a node.
        is_node.then(|| unsafe { Direct::at(self.live()) })?
    }
}
