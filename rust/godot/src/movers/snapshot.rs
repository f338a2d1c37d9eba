//! Capturing and restoring a mover.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::movement::bridge::{SavedMover, World};
use lightfoot_core::snapshot;

use super::mover::Mover;
use crate::physics::rig::Rig;
use crate::physics::scenery;
use crate::support::{self, ToGlam, ToGodotType};

/// A restored mover that is farther than this from where it was has a parent that moved.
const SAME_PLACE: f32 = 0.001;

pub(super) fn capture<M: Mover>(mover: &mut M) -> PackedByteArray {
    let state = mover.change_state(|state| *state);
    let node = mover.as_node();
    let motor = mover.motor();
    let local = node.get_transform();
    let in_tree = node.is_inside_tree();
    let platform = state
        .platform()
        .and_then(scenery::node_of)
        .filter(|body| in_tree && body.is_inside_tree());
    let saved = SavedMover {
        basis: local.basis.glam(),
        origin: local.origin.glam(),
        global_origin: if in_tree {
            node.get_global_position()
        } else {
            local.origin
        }
        .glam(),
        facing: motor
            .facing_node
            .get()
            .map(|model| model.get_basis().glam()),
        controls: motor.controls,
        state,
        platform: platform.map_or_else(String::new, |body| node.get_path_to(&body).to_string()),
    };
    snapshot::encode(M::KIND, &saved).into()
}

pub(super) fn restore<M: Mover>(mover: &mut M, bytes: &PackedByteArray) -> Error {
    let mut node = mover.as_node();
    let mut saved: SavedMover = match snapshot::decode(M::KIND, bytes.as_slice()) {
        Ok(saved) => saved,
        Err(why) => return support::refuse_snapshot(&node, &why),
    };
    let platform = (!saved.platform.is_empty() && node.is_inside_tree())
        .then(|| node.get_node_or_null(saved.platform.as_str()))
        .flatten();
    saved
        .state
        .rebind_platform(platform.map(|body| scenery::body_id(body.instance_id())));

    let motor = mover.motor();
    motor.state = saved.state;
    motor.controls = saved.controls;
    let model = motor.facing_node.get().cloned();
    mover.with_rig(|mover, rig| {
        mover.prepare(rig);
        let _reentrant = mover.base_mut();
        rig.resize(saved.state.stance());
        node.set_transform(Transform3D::new(saved.basis.godot(), saved.origin.godot()));
        if let Some((mut model, basis)) = model.zip(saved.facing) {
            model.set_basis(basis.godot());
        }
        if node.is_inside_tree() {
            if node
                .get_global_position()
                .glam()
                .distance(saved.global_origin)
                > SAME_PLACE
            {
                node.set_global_position(saved.global_origin.godot());
            }
            rig.restore(&saved.state);
            node.reset_physics_interpolation();
        }
        rig.show_velocity(saved.state.velocity());
    });
    mover.show(&[]);
    Error::OK
}
