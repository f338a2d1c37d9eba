//! Putting a kinematic body somewhere at once, as a load does.
//!
//! An AnimatableBody3D with `sync_to_physics` answers each move by going back to where the engine's
//! last step left it, and nothing can tell it that it has been put elsewhere since. So until the
//! engine has stepped again, such a body is kept where the physics server has it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use godot::classes::object::ConnectFlags;
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{AnimatableBody3D, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

use super::server;

/// The ticks that must end before the engine has surely stepped: a load may come late in one.
const TICKS_TO_SETTLE: u8 = 2;

thread_local! {
    static UNSETTLED: RefCell<BTreeSet<InstanceId>> = const { RefCell::new(BTreeSet::new()) };
    static AWAITS_TICK: Cell<bool> = const { Cell::new(false) };
    static TICKS_LEFT: Cell<u8> = const { Cell::new(0) };
}

pub(crate) fn is_kinematic(body: &Gd<PhysicsBody3D>) -> bool {
    PhysicsServer3D::singleton().body_get_mode(body.get_rid()) == BodyMode::KINEMATIC
}

/// The body, if its node follows the physics server and not the other way round.
pub(crate) fn synced(body: &Gd<PhysicsBody3D>) -> Option<Gd<AnimatableBody3D>> {
    let body = body.clone().try_cast::<AnimatableBody3D>().ok();
    body.filter(|body| body.is_inside_tree() && body.is_sync_to_physics_enabled())
}

/// Where queries find it. Between two ticks, that is a step ahead of a synced node.
pub(crate) fn solid_pose(body: &Gd<PhysicsBody3D>) -> Transform3D {
    let pose = PhysicsServer3D::singleton().body_get_state(body.get_rid(), BodyState::TRANSFORM);
    pose.to()
}

/// Has every query find `body` at `pose`, with no speed from the move.
pub(crate) fn place(body: &Gd<PhysicsBody3D>, pose: Transform3D) {
    body.clone().force_update_transform();
    body.clone().reset_physics_interpolation();
    server::publish(body.get_rid(), pose);
    let Some(body) = synced(body) else {
        return;
    };
    UNSETTLED.with_borrow_mut(|bodies| bodies.insert(body.instance_id()));
    TICKS_LEFT.set(TICKS_TO_SETTLE);
    if !AWAITS_TICK.replace(true) {
        let mut tree = body.get_tree();
        let begin_tick = Callable::from_linked_fn("lightfoot_settle", &tree, |_| {
            AWAITS_TICK.set(false);
            follow_server();
        });
        tree.connect_flags("physics_frame", &begin_tick, ConnectFlags::ONE_SHOT);
    }
}

/// Call it before reading the level, wherever a script may have moved a body since the last call.
#[inline]
pub(crate) fn follow_server() {
    if TICKS_LEFT.get() > 0 {
        UNSETTLED.with_borrow(|bodies| bodies.iter().copied().for_each(follow));
    }
}

pub(crate) fn end_tick(root: &Node) {
    follow_server();
    if TICKS_LEFT.get() > 0 && !root.get_tree().is_paused() {
        TICKS_LEFT.set(TICKS_LEFT.get() - 1);
        if TICKS_LEFT.get() == 0 {
            UNSETTLED.take();
        }
    }
}

fn follow(id: InstanceId) {
    let Some(mut body) = Gd::try_from_instance_id(id).ok().as_ref().and_then(synced) else {
        return;
    };
    let pose = solid_pose(&body.clone().upcast());
    if body.get_global_transform() != pose {
        body.set_notify_local_transform(false);
        body.set_global_transform(pose);
        body.set_notify_local_transform(true);
    }
}
