//! The noise that the parent of a `LightfootTarget` makes by moving.

use std::cell::RefCell;

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::stealth::{Noise, noise_radius};

use super::group::Footstep;
use super::registry;
use crate::stealth::scene::covers::{self, Covers};
use crate::stealth::scene::{
    Motion, NodeId, Overlooked, Rays, TargetSettings, Targets, find_node, placed_parent,
};
use crate::support::address::Scope;
use crate::support::{check_location, world_is_locked};

thread_local! {
    static WALKERS: RefCell<Vec<Walker>> = const { RefCell::new(Vec::new()) };
    static SPARE: RefCell<Vec<Footstep>> = const { RefCell::new(Vec::new()) };
}

/// A `LightfootTarget` that needs a visit each tick.
#[derive(Clone, Copy)]
struct Walker {
    target: InstanceId,
    /// As of the last tick, for a parent that has no signal for its landings.
    fall_speed: Option<f64>,
}

/// Has a target visited each tick, for its footsteps and, with `polls_landings`, its landings.
pub(crate) fn add_walker(target: InstanceId, polls_landings: bool) {
    let fall_speed = polls_landings.then_some(0.0);
    WALKERS.with_borrow_mut(|walkers| {
        match walkers.iter_mut().find(|walker| walker.target == target) {
            Some(known) => known.fall_speed = fall_speed.and(known.fall_speed.or(fall_speed)),
            None => walkers.push(Walker { target, fall_speed }),
        }
    });
}

pub(crate) fn remove_walker(target: InstanceId) {
    WALKERS.with_borrow_mut(|walkers| walkers.retain(|walker| walker.target != target));
}

/// Once a tick: notices landings that no signal reports.
pub(super) fn poll_landings() {
    for walker in walkers().filter(|walker| walker.fall_speed.is_some()) {
        poll_landing(walker.target);
    }
}

/// After a load: a fall that it has ended is no landing.
pub(crate) fn forget_falls(scope: &Scope) {
    WALKERS.with_borrow_mut(|walkers| {
        for walker in walkers.iter_mut().filter(|it| it.fall_speed.is_some()) {
            let character = character_of(walker.target);
            if character.is_some_and(|it| scope.contains(&it.upcast())) {
                walker.fall_speed = Some(0.0);
            }
        }
    });
}

/// Calls `hear` with the sound of everyone who is walking now.
pub(super) fn with_current<R>(hear: impl FnOnce(&[Footstep]) -> R) -> R {
    let mut footsteps = SPARE.take();
    footsteps.clear();
    footsteps.extend(walkers().filter_map(|walker| footstep(walker.target)));
    let result = hear(&footsteps);
    SPARE.set(footsteps);
    result
}

/// The sound of everyone who is walking, each with its world.
pub(crate) fn footsteps_now() -> Vec<(InstanceId, Noise<NodeId>)> {
    with_current(|steps| steps.iter().map(|step| (step.world, step.noise)).collect())
}

pub(crate) fn sound_landing(target: InstanceId, fall_speed: f64) {
    if let Some(settings) = TargetSettings::of(target)
        && let Some(character) = character_of(target)
        && let Some(noise) = noise_of(&character, settings.landing_radius, fall_speed)
        && let Some(world) = character.get_world_3d()
    {
        registry::spread_noise(&world, noise, true);
    }
}

/// Borrows the list only for a moment at a time, since scripts may run in between.
fn walkers() -> impl Iterator<Item = Walker> {
    (0..).map_while(|index| WALKERS.with_borrow(|walkers| walkers.get(index).copied()))
}

pub(super) fn character_of(target: InstanceId) -> Option<Gd<Node3D>> {
    placed_parent(&*find_node(Some(target))?)
}

fn footstep(target: InstanceId) -> Option<Footstep> {
    let nominal = TargetSettings::of(target)?.footstep_radius;
    let character = (nominal.get() > 0.0).then(|| character_of(target))??;
    let motion = Motion::of(&character).filter(|motion| motion.is_grounded)?;
    Some(Footstep {
        world: character.get_world_3d()?.instance_id(),
        noise: noise_of(&character, nominal, motion.ground_speed)?,
    })
}

fn poll_landing(target: InstanceId) -> Option<()> {
    let motion = Motion::of(&character_of(target)?)?;
    let now = if motion.is_grounded {
        0.0
    } else {
        motion.fall_speed
    };
    let before = WALKERS.with_borrow_mut(|walkers| {
        let walker = walkers.iter_mut().find(|walker| walker.target == target)?;
        Some(std::mem::replace(walker.fall_speed.as_mut()?, now))
    })?;
    motion.is_grounded.then(|| sound_landing(target, before))
}

fn noise_of(character: &Gd<Node3D>, nominal: Metres, speed: f64) -> Option<Noise<NodeId>> {
    noise_radius(nominal, speed).filter(|_| !Overlooked::is(character.instance_id()))?;
    let location = check_location(character.get_global_position()).ok()?;
    let scaled = nominal.get() * noise_scale(character, location).unwrap_or(1.0);
    Some(Noise {
        radius: noise_radius(Metres::new(scaled.min(Metres::MAX)).ok()?, speed)?,
        location,
        source: Some(character.instance_id()),
    })
}

/// Of the covers that the character stands in.
fn noise_scale(character: &Gd<Node3D>, feet: Vec3) -> Option<f64> {
    (covers::any() && !world_is_locked()).then_some(())?;
    let mut rays = Rays::new(character.get_world_3d()?);
    rays.reveal_new_shapes();
    let middle = Targets::only(character).anchor(0);
    Some(Covers::default().noise_scale(&mut rays, feet, middle))
}
