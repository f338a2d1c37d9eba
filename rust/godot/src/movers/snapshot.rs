//! Capturing and restoring a mover.

use std::rc::Rc;

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::{self, Kind, Payload, Refusal, v2};
use lightfoot_core::movement::bridge::SavedMover;

use super::abilities::{self, AbilityList};
use super::collision;
use super::mover::Mover;
use super::observers::Observers;
use super::zones::springs;
use crate::support::address::{self, Scope};
use crate::support::{self, Hold, ToGlam, ToGodotType, may_call, refuse_snapshot};

/// A restored mover that is farther than this from where it was has a parent that moved.
const SAME_PLACE: real = 0.001;

/// Returns only bytes that [`restore`] accepts. If there are none, it reports why.
pub(super) fn capture<M: Mover>(this: Gd<M>) -> Option<Vec<u8>> {
    let node = this.clone().upcast::<Node>();
    if !may_start(&this, "capture_snapshot()") {
        return None;
    }
    let (_hold, observers) = hold_observers(&this);
    let bytes = capture_in(this, &Scope::of(&node))
        .inspect_err(|why| support::error(&node, &format!("no snapshot was made: {why}.")))
        .ok()?;
    observers.iter().for_each(|it| it.captured(&bytes));
    Some(bytes)
}

pub(super) fn capture_in<M: Mover>(mut this: Gd<M>, scope: &Scope) -> Result<Vec<u8>, String> {
    let node = this.clone().upcast::<Node3D>();
    if this.bind().motor().abilities.are_stepping() {
        return Err("it is in the middle of a step. Save from a signal's handler".into());
    }
    let (_hold, abilities) = hold_abilities(&mut this, &node);
    let sections = abilities.map_or(Ok(Vec::new()), |list| abilities::capture(&list))?;
    let mut saved = read(&mut *this.bind_mut(), &node, sections);
    springs::store_keys(&mut saved.state, scope);
    encode(M::KIND, saved, &node)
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
    let bytes = format::encode(kind, &saved);
    if bytes.len() > kind.size_limit() {
        return Err(abilities::too_large());
    }
    Ok(bytes)
}

pub(super) fn restore<M: Mover>(this: Gd<M>, bytes: &[u8]) -> Error {
    if !may_start(&this, "restore_snapshot()") {
        return Error::ERR_UNAVAILABLE;
    }
    let (_hold, observers) = hold_observers(&this);
    let scope = Scope::of(&this.clone().upcast());
    if let Err(code) = restore_in(this, &scope, bytes) {
        return code;
    }
    observers.iter().for_each(|it| it.restored(bytes, bytes));
    Error::OK
}

pub(super) fn decode<M: Mover>(this: &Gd<M>, bytes: &[u8]) -> Result<SavedMover, Error> {
    if !may_start(this, "restore_level()") {
        return Err(Error::ERR_UNAVAILABLE);
    }
    format::decode(M::KIND, bytes).map_err(|why| refuse_snapshot(this.upcast_ref(), &why))
}

pub(super) fn restore_in<M: Mover>(
    mut this: Gd<M>,
    scope: &Scope,
    bytes: &[u8],
) -> Result<(), Error> {
    let mut node = this.clone().upcast::<Node3D>();
    let mut saved = decode(&this, bytes)?;
    let (_hold, list) = hold_abilities(&mut this, &node);
    let sections = std::mem::take(&mut saved.abilities);
    let abilities = abilities::decode(list.as_deref(), sections, scope)
        .map_err(|why| refuse_snapshot(&node, &why))?;
    let platform = (!saved.platform.is_empty() && node.is_inside_tree())
        .then(|| scope.find(&node.clone().upcast(), &saved.platform))
        .flatten();
    springs::restore_keys(&mut saved.state, scope);

    let model = {
        let mut mover = this.bind_mut();
        collision::rebind_platform(&mut *mover, &mut saved, platform);
        let up = collision::up(&mut *mover);
        let motor = mover.motor_mut();
        motor.state = saved.state;
        motor.input.restore(saved.controls, &motor.tuning.stick, up);
        motor.jolts.note_restore();
        motor
            .pilot()
            .inspect(|it| it.load(saved.navigator.as_deref()));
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
    Ok(())
}

fn may_start<M: Mover>(this: &Gd<M>, method: &str) -> bool {
    let (node, fix) = (this.upcast_ref::<Node>(), "Call it from a signal's handler");
    may_call(node, method) && this.bind().motor().abilities.allow(node, method, fix)
}

fn hold_observers<M: Mover>(this: &Gd<M>) -> (Hold, Observers) {
    let mover = this.bind();
    let motor = mover.motor();
    (motor.keep_alive.hold(), motor.observers.clone())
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
    let platform = collision::platform_node(&state)
        .and_then(|body| address::between(&node.clone().upcast(), &body.upcast()));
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
        platform: platform.unwrap_or_default(),
        has_global_anchor: false,
        navigator: motor.pilot().and_then(|it| it.save()).map(Box::new),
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
