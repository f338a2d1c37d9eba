//! The singleton's `footstep` signal.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::Vec3;
use godot::classes::CollisionObject3D;
use godot::prelude::*;
use lightfoot_core::bounded::Delta;
use lightfoot_core::stealth::bridge::Stride;

use super::footsteps::character_of;
use super::signals;
use crate::stealth::scene::{Motion, OwnBodies, Rays, TargetSettings, floor_under};
use crate::support::ToGlam;

/// The floor is looked for from this far above a character's origin to this far below it, in metres.
const ABOVE: f32 = 0.25;
const BELOW: f32 = 2.0;

thread_local! {
    /// By `LightfootTarget`.
    static STRIDES: RefCell<BTreeMap<InstanceId, Stride>> = const { RefCell::new(BTreeMap::new()) };
}

/// Once a tick. It reads no character unless the signal is connected.
pub(super) fn queue_steps(delta: Delta) {
    let before = STRIDES.take();
    let is_wanted = || signals::singleton().is_some_and(|it| it.has_connections("footstep"));
    if !TargetSettings::any() || !is_wanted() {
        return;
    }
    let advance = |target| {
        let mut stride = before.get(&target).copied().unwrap_or_default();
        let character = character_of(target)?;
        let motion = Motion::of(&character).filter(|motion| motion.is_grounded);
        if stride.steps(motion.map_or(0.0, |motion| motion.ground_speed), delta) {
            signals::queue_step(character.instance_id(), floor_of(&character));
        }
        Some((target, stride))
    };
    STRIDES.set(
        TargetSettings::all()
            .into_iter()
            .filter_map(advance)
            .collect(),
    );
}

fn floor_of(character: &Gd<Node3D>) -> Option<InstanceId> {
    let body = character.clone().try_cast::<CollisionObject3D>();
    let mask = body.map_or(u32::MAX, |body| body.get_collision_mask());
    let mut rays = Rays::new(character.get_world_3d()?);
    let top = character.get_global_position().glam() + Vec3::Y * ABOVE;
    let own = OwnBodies::of_character(character);
    floor_under(&mut rays, top, ABOVE + BELOW, mask, &own)?.node
}
