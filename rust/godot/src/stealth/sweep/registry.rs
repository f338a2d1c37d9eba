//! Every enabled guard in the tree, and the sweep that advances them.

use std::cell::RefCell;

use godot::classes::World3D;
use godot::prelude::*;
use lightfoot_core::bounded::Delta;
use lightfoot_core::stealth::{Noise, RayRequest, share_rays};

use super::group::{Footstep, GuardGroup, Selection};
use super::member::Member;
use super::state::SharedState;
use crate::diagnostics;
use crate::stealth::scene::{NodeId, Observer, RayNode};

thread_local! {
    /// Never borrowed while a script runs.
    static REGISTRY: RefCell<Registry> = RefCell::default();
}

#[derive(Default)]
struct Registry {
    groups: Vec<GuardGroup>,
    last_serial: u64,
    requests: Vec<RayRequest>,
    granted: Vec<usize>,
    last_rays: usize,
}

/// A guard's place in the sweep, which ends when this is dropped.
pub(crate) struct Registration {
    serial: u64,
}

impl Registration {
    /// The observer's node is in a world.
    pub fn new(observer: Observer, guard: SharedState) -> Option<Self> {
        let (world, group) = (
            observer.node.get_world_3d()?,
            &observer.settings.target_group,
        );
        let group = group.clone();
        REGISTRY.with_borrow_mut(|registry| {
            let groups = &mut registry.groups;
            let known = groups
                .iter()
                .position(|guards| guards.is_in(&world) && guards.group == group);
            if known.is_none() {
                groups.push(GuardGroup::new(&observer.node, group)?);
            }
            let index = known.unwrap_or(groups.len() - 1);
            registry.last_serial += 1;
            let serial = registry.last_serial;
            groups[index].add(Member::new(serial, observer, guard));
            Some(Self { serial })
        })
    }

    /// Takes new settings, with the same target group.
    pub fn retune(&self, observer: Observer) {
        self.with_member(|member| {
            *member = Member::new(self.serial, observer, member.guard.clone())
        });
    }

    /// Has the next sweep look at a guard whose mind was changed from outside.
    pub fn wake(&self) {
        self.with_member(|member| member.is_at_rest = false);
    }

    /// What a manual step needs, as a value that does not borrow the node.
    pub fn selection(&self) -> Selection {
        Selection::Only {
            serial: self.serial,
        }
    }

    fn with_member(&self, change: impl FnOnce(&mut Member)) {
        REGISTRY.with_borrow_mut(|registry| {
            let mut groups = registry.groups.iter_mut();
            groups
                .find_map(|guards| guards.member(self.serial))
                .map(change);
        });
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        REGISTRY.with_borrow_mut(|registry| {
            registry.groups.retain_mut(|guards| {
                guards.remove(self.serial);
                guards.len() > 0
            });
        });
    }
}

/// Notes the rays of a sweep, and gives the guards whose target group has stayed empty.
pub(super) fn finish_sweep(rays: usize, delta: Delta) -> Vec<(Gd<Node3D>, StringName)> {
    REGISTRY.with_borrow_mut(|registry| {
        registry.last_rays = rays;
        let groups = registry.groups.iter_mut();
        groups
            .filter_map(|guards| guards.guard_without_targets(delta))
            .collect()
    })
}

/// `is_bodily`: the source made it by moving, so a guard that it carries takes no notice.
pub(crate) fn spread_noise(world: &Gd<World3D>, noise: Noise<NodeId>, is_bodily: bool) {
    diagnostics::note_noise((world.instance_id(), noise));
    REGISTRY.with_borrow_mut(|registry| {
        let groups = registry
            .groups
            .iter_mut()
            .filter(|guards| guards.is_in(world));
        for member in groups.flat_map(GuardGroup::members) {
            member.offer(noise, is_bodily);
        }
    });
}

pub(crate) fn highest_awareness(target: NodeId) -> f64 {
    REGISTRY.with_borrow_mut(|registry| {
        let members = registry.groups.iter_mut().flat_map(GuardGroup::members);
        members
            .filter(|member| !member.is_at_rest)
            .map(|member| member.guard.borrow().mind.awareness_of(&target))
            .fold(0.0, f64::max)
    })
}

/// The guards with some awareness of `target`, the highest first.
pub(crate) fn watchers(target: NodeId) -> Vec<InstanceId> {
    let mut found: Vec<_> = REGISTRY.with_borrow_mut(|registry| {
        let members = registry.groups.iter_mut().flat_map(GuardGroup::members);
        let awake = members.filter(|member| !member.is_at_rest);
        let meters = awake.map(|it| (it.guard.borrow().mind.awareness_of(&target), it.id()));
        meters.filter(|&(level, _)| level > 0.0).collect()
    });
    found.sort_by(|one, other| other.0.total_cmp(&one.0));
    found.into_iter().map(|(_, guard)| guard).collect()
}

pub(crate) fn guards_in(world: &Gd<World3D>) -> Vec<InstanceId> {
    REGISTRY.with_borrow_mut(|registry| {
        let groups = registry.groups.iter_mut().filter(|it| it.is_in(world));
        (groups.flat_map(GuardGroup::members).map(|it| it.id())).collect()
    })
}

/// Every node that any guard looks for.
pub(super) fn targets() -> Vec<Gd<Node>> {
    let mut targets = Vec::new();
    REGISTRY.with_borrow(|registry| {
        for guards in &registry.groups {
            targets.extend(guards.targets().iter_shared());
        }
    });
    targets
}

pub(crate) fn guard_count() -> usize {
    REGISTRY.with_borrow(|registry| registry.groups.iter().map(GuardGroup::len).sum())
}

/// The lines of sight that the last sweep tested.
pub(crate) fn ray_count() -> usize {
    REGISTRY.with_borrow(|registry| registry.last_rays)
}

/// `budget` 0 is unlimited. Returns the number of rays.
pub(super) fn advance(
    selection: Selection,
    delta: Delta,
    budget: usize,
    footsteps: &[Footstep],
) -> usize {
    REGISTRY.with_borrow_mut(|registry| {
        for guards in &mut registry.groups {
            guards.cull(selection, footsteps);
        }
        if budget > 0 {
            registry.ration_rays(budget);
        }
        let groups = registry.groups.iter_mut();
        groups.map(|guards| guards.advance(delta)).sum()
    })
}

impl Registry {
    fn ration_rays(&mut self, budget: usize) {
        let sightings = self.groups.iter().flat_map(|guards| &guards.sightings);
        self.requests.clear();
        self.requests
            .extend(sightings.enumerate().map(|(index, sighting)| RayRequest {
                index,
                rays: sighting.rays,
                waited_ticks: sighting.waited_ticks,
            }));
        self.granted.clear();
        self.granted.resize(self.requests.len(), 0);
        for request in share_rays(&mut self.requests, budget) {
            self.granted[request.index] = request.rays;
        }
        let sightings = self
            .groups
            .iter_mut()
            .flat_map(|guards| &mut guards.sightings);
        for (sighting, &rays) in sightings.zip(&self.granted) {
            sighting.rays = rays;
        }
    }
}

pub(super) fn add_a_ray_node() {
    let wish = REGISTRY.with_borrow_mut(|registry| {
        let mut groups = registry.groups.iter_mut().enumerate();
        groups.find_map(|(index, guards)| Some((index, guards.home_for_ray_node()?)))
    });
    let Some((index, viewport)) = wish else {
        return;
    };
    // Handlers run here. Should they change the groups, the next check of the ray node drops it.
    let ray_node = RayNode::add_to(viewport);
    REGISTRY.with_borrow_mut(|registry| {
        if let Some(guards) = registry.groups.get_mut(index) {
            guards.sensed.rays.set_ray_node(ray_node);
        }
    });
}
