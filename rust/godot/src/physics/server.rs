//! Bodies as the physics server knows them.

use godot::classes::physics_server_3d::{BodyMode, BodyState, ShapeType};
use godot::classes::{CharacterBody3D, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use lightfoot_core::collision::BodyId;

pub(crate) fn body_id(id: InstanceId) -> BodyId {
    BodyId(id.to_i64())
}

pub(crate) fn node_of(body: BodyId) -> Option<Gd<Node3D>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(body.0)?).ok()
}

/// That of `node`, if it is a body, and those below it.
pub(crate) fn bodies_of(node: &Gd<Node3D>) -> Vec<Rid> {
    let below = node
        .find_children_ex("*")
        .type_("PhysicsBody3D")
        .owned(false)
        .done();
    let nodes = below.iter_shared().chain([node.clone().upcast()]);
    let bodies = nodes.filter_map(|node| node.try_cast::<PhysicsBody3D>().ok());
    bodies.map(|body| body.get_rid()).collect()
}

/// Whether a shape is a mesh, a heightmap or a cloth, which has no inside.
pub(crate) fn is_sheet(node: Option<InstanceId>, (body, index): (Rid, i32)) -> bool {
    let node = node.and_then(|id| node_of(body_id(id)));
    if node.is_some_and(|it| it.is_class("SoftBody3D")) {
        return true;
    }
    let server = PhysicsServer3D::singleton();
    let kind = server.shape_get_type(server.body_get_shape(body, index));
    is_sheet_type(kind.ord().into())
}

/// For the number of a [`ShapeType`].
pub(crate) fn is_sheet_type(kind: i64) -> bool {
    let sheets = [ShapeType::CONCAVE_POLYGON, ShapeType::HEIGHTMAP];
    sheets.iter().any(|it| i64::from(it.ord()) == kind)
}

pub(super) fn is_in_space(body: Rid) -> bool {
    PhysicsServer3D::singleton().body_get_space(body).is_valid()
}

/// Has every query find `body` at `transform` from now on. By itself a kinematic body gets there
/// only in the engine's next step.
pub(super) fn publish(body: Rid, transform: Transform3D) {
    let mut server = PhysicsServer3D::singleton();
    let transform = transform.to_variant();
    if server.body_get_mode(body) == BodyMode::KINEMATIC {
        server.body_set_mode(body, BodyMode::STATIC);
        server.body_set_state(body, BodyState::TRANSFORM, &transform);
        server.body_set_mode(body, BodyMode::KINEMATIC);
    }
    server.body_set_state(body, BodyState::TRANSFORM, &transform);
    await_changes(body);
}

/// With physics on its own thread, changes wait in a queue that queries bypass. Reading anything
/// back empties the queue.
pub(super) fn await_changes(body: Rid) {
    PhysicsServer3D::singleton().body_get_mode(body);
}

pub(super) fn is_character(body: BodyId) -> bool {
    node_of(body).is_some_and(|node| node.try_cast::<CharacterBody3D>().is_ok())
}
