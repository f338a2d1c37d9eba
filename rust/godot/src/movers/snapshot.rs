//! Capturing and restoring a mover.

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::movement::bridge::SavedMover;
use lightfoot_core::snapshot::{self, Payload, Refusal};

use super::collision;
use super::mover::Mover;
use crate::support::{self, ToGlam, ToGodotType, may_call};

/// A restored mover that is farther than this from where it was has a parent that moved.
const SAME_PLACE: f32 = 0.001;

/// Returns only bytes that [`restore`] accepts. If there are none, it reports why.
pub(super) fn capture<M: Mover>(mut this: Gd<M>) -> Option<Vec<u8>> {
    let node = this.clone().upcast::<Node3D>();
    if !may_call(&node, "capture_snapshot()") {
        return None;
    }
    let saved = read(&mut *this.bind_mut(), &node);
    match storable(saved, &node) {
        Ok(saved) => Some(snapshot::encode(M::KIND, &saved)),
        Err(why) => {
            let part = match why {
                Refusal::BadValue(part) => part,
                _ => "state",
            };
            let fix = "Check the scripts that set it, or teleport() the mover";
            let message =
                format!("no snapshot was made: its {part} is NaN or out of range. {fix}.");
            support::error(&node, &message);
            None
        }
    }
}

pub(super) fn restore<M: Mover>(mut this: Gd<M>, bytes: &[u8]) -> Error {
    let mut node = this.clone().upcast::<Node3D>();
    if !may_call(&node, "restore_snapshot()") {
        return Error::ERR_UNAVAILABLE;
    }
    let mut saved: SavedMover = match snapshot::decode(M::KIND, bytes) {
        Ok(saved) => saved,
        Err(why) => return support::refuse_snapshot(&node, &why),
    };
    let platform = (!saved.platform.is_empty() && node.is_inside_tree())
        .then(|| node.get_node_or_null(saved.platform.as_str()))
        .flatten();

    let (_hold, model) = {
        let mut mover = this.bind_mut();
        collision::rebind_platform(&mut *mover, &mut saved, platform);
        let up = collision::up(&mut *mover);
        let motor = mover.motor_mut();
        motor.state = saved.state;
        motor.input.restore(saved.controls, up);
        (motor.keep_alive.hold(), motor.facing_node.clone())
    };
    collision::restore(&mut this, || {
        node.set_transform(Transform3D::new(saved.basis.godot(), saved.origin.godot()));
        if let Some((mut model, basis)) = model.get().cloned().zip(saved.facing) {
            model.set_basis(basis.godot());
        }
        let place = saved.global_origin.godot();
        if node.is_inside_tree() && node.get_global_position().distance_to(place) > SAME_PLACE {
            node.set_global_position(place);
        }
    });
    Error::OK
}

fn read(mover: &mut impl Mover, node: &Gd<Node3D>) -> SavedMover {
    let state = collision::change_state(mover, |state| *state);
    let motor = mover.motor();
    let local = node.get_transform();
    let in_tree = node.is_inside_tree();
    let global_origin = if in_tree {
        node.get_global_position()
    } else {
        local.origin
    };
    let platform = collision::platform_node(&state).filter(|body| in_tree && body.is_inside_tree());
    SavedMover {
        basis: local.basis.glam(),
        origin: local.origin.glam(),
        global_origin: global_origin.glam(),
        facing: motor
            .facing_node
            .get()
            .map(|model| model.get_basis().glam()),
        controls: motor.input.capture(),
        state,
        platform: platform.map_or_else(String::new, |body| node.get_path_to(&body).to_string()),
        has_global_anchor: false,
        abilities: Vec::new(),
    }
}

/// A node that pops in from scale zero has a basis that cannot be stored, and that nobody wants
/// back. Such a model is left out, and such a mover is stored at full size.
fn storable(mut saved: SavedMover, node: &Node3D) -> Result<SavedMover, Refusal> {
    if saved.validate().is_ok() {
        return Ok(saved);
    }
    let facing = saved.facing.take();
    if saved.validate().is_err() {
        saved.basis = Basis::from_euler(node.get_rotation_order(), node.get_rotation()).glam();
        saved.validate()?;
    }
    let with_model = SavedMover {
        facing,
        ..saved.clone()
    };
    Ok(if with_model.validate().is_ok() {
        with_model
    } else {
        saved
    })
}
