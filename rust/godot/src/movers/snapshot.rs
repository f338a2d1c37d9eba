//! Capturing and restoring a mover.

use std::rc::Rc;

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::{self, Kind, Payload, Refusal, v2};
use lightfoot_core::movement::bridge::SavedMover;

use super::abilities::{self, AbilityList};
use super::collision;
use super::mover::Mover;
use crate::support::{self, Hold, ToGlam, ToGodotType, may_call};

/// A restored mover that is farther than this from where it was has a parent that moved.
const SAME_PLACE: real = 0.001;

/// Returns only bytes that [`restore`] accepts. If there are none, it reports why.
pub(super) fn capture<M: Mover>(mut this: Gd<M>) -> Option<Vec<u8>> {
    let node = this.clone().upcast::<Node3D>();
    if !may_start(&this, "capture_snapshot()") {
        return None;
    }
    let (_hold, abilities) = hold_abilities(&mut this, &node);
    let sections = abilities.map_or(Ok(Vec::new()), |list| abilities::capture(&list));
    let bytes = sections.and_then(|abilities| {
        let saved = read(&mut *this.bind_mut(), &node, abilities);
        encode(M::KIND, saved, &node)
    });
    bytes
        .inspect_err(|why| support::error(&node, &format!("no snapshot was made: {why}.")))
        .ok()
}

fn encode(kind: Kind, saved: SavedMover, node: &Node3D) -> Result<Vec<u8>, String> {
    let saved = storable(saved, node).map_err(|why| {
        let part = match why {
            Refusal::BadValue(part) => part,
            _ => "state",
        };
        let fix = "Check the scripts that set it, or teleport() the mover";
        format!("its {part} is NaN or out of range. {fix}")
    })?;
    let (bytes, limit) = (format::encode(kind, &saved), kind.size_limit());
    if bytes.len() > limit {
        let fix = "Keep large data in another node, or mark it @export_storage";
        return Err(format!(
            "its abilities' variables take over {limit} bytes. {fix}"
        ));
    }
    Ok(bytes)
}

pub(super) fn restore<M: Mover>(mut this: Gd<M>, bytes: &[u8]) -> Error {
    let mut node = this.clone().upcast::<Node3D>();
    if !may_start(&this, "restore_snapshot()") {
        return Error::ERR_UNAVAILABLE;
    }
    let (_hold, list) = hold_abilities(&mut this, &node);
    let decoded = format::decode(M::KIND, bytes).and_then(|mut saved: SavedMover| {
        let sections = std::mem::take(&mut saved.abilities);
        Ok((saved, abilities::decode(list.as_deref(), sections)?))
    });
    let (mut saved, abilities) = match decoded {
        Ok(decoded) => decoded,
        Err(why) => return support::refuse_snapshot(&node, &why),
    };
    let platform = (!saved.platform.is_empty() && node.is_inside_tree())
        .then(|| node.get_node_or_null(saved.platform.as_str()))
        .flatten();

    let model = {
        let mut mover = this.bind_mut();
        collision::rebind_platform(&mut *mover, &mut saved, platform);
        let up = collision::up(&mut *mover);
        let motor = mover.motor_mut();
        motor.state = saved.state;
        motor.input.restore(saved.controls, &motor.tuning.stick, up);
        motor.jolts.note_restore();
        motor.facing_node.clone()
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
        abilities.apply();
    });
    Error::OK
}

fn may_start<M: Mover>(this: &Gd<M>, method: &str) -> bool {
    let (node, fix) = (this.upcast_ref::<Node>(), "Call it from a signal's handler");
    may_call(node, method) && this.bind().motor().abilities.allow(node, method, fix)
}

/// Reading and writing a script's variables may run it, and it may free the mover.
fn hold_abilities<M: Mover>(
    this: &mut Gd<M>,
    node: &Gd<Node3D>,
) -> (Hold, Option<Rc<AbilityList>>) {
    let mut mover = this.bind_mut();
    let motor = mover.motor_mut();
    (motor.keep_alive.hold(), motor.abilities.find(node))
}

fn read(mover: &mut impl Mover, node: &Gd<Node3D>, abilities: Vec<v2::Ability>) -> SavedMover {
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
        abilities,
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
