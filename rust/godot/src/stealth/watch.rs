//! Every enabled guard in the tree, and the sweep that advances them.

use std::cell::RefCell;

use godot::classes::World3D;
use godot::prelude::*;
use lightfoot_core::bounded::Delta;
use lightfoot_core::stealth::{Noise, RayRequest, share_rays};

use super::guard::SharedGuard;
use super::member::Member;
use super::observer::Observer;
use super::probe::Probe;
use super::stage::{Cast, Stage};
use super::{NodeId, footsteps, news, singleton, vacancy};
use crate::diagnostics::{self, Work};
use crate::editor;

thread_local! {
    /// Never borrowed while a script runs.
    static WATCH: RefCell<Watch> = RefCell::default();
}

#[derive(Default)]
struct Watch {
    stages: Vec<Stage>,
    last_serial: u64,
    requests: Vec<RayRequest>,
    granted: Vec<usize>,
    last_rays: usize,
}

/// A guard's membership of the watch, which ends when this is dropped.
pub(super) struct Post {
    serial: u64,
}

impl Post {
    /// The observer's node is in a world.
    pub fn take(observer: Observer, guard: SharedGuard) -> Option<Self> {
        let (world, group) = (
            observer.node.get_world_3d()?,
            &observer.settings.target_group,
        );
        let group = group.clone();
        WATCH.with_borrow_mut(|watch| {
            let stages = &mut watch.stages;
            let known = stages
                .iter()
                .position(|stage| stage.is_in(&world) && stage.group == group);
            if known.is_none() {
                stages.push(Stage::new(&observer.node, group)?);
            }
            let index = known.unwrap_or(stages.len() - 1);
            watch.last_serial += 1;
            let serial = watch.last_serial;
            stages[index].add(Member::new(serial, observer, guard));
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

    /// What [`step`] needs, as a value that does not borrow the node.
    pub fn cast(&self) -> Cast {
        Cast::Only {
            serial: self.serial,
        }
    }

    fn with_member(&self, change: impl FnOnce(&mut Member)) {
        WATCH.with_borrow_mut(|watch| {
            let mut stages = watch.stages.iter_mut();
            stages
                .find_map(|stage| stage.member(self.serial))
                .map(change);
        });
    }
}

impl Drop for Post {
    fn drop(&mut self) {
        WATCH.with_borrow_mut(|watch| {
            watch.stages.retain_mut(|stage| {
                stage.remove(self.serial);
                stage.len() > 0
            });
        });
    }
}

/// One tick of every guard that advances by itself.
pub(super) fn sweep(delta: Delta) {
    add_a_probe();
    footsteps::poll_targets();
    let rays = run(Cast::Automatic, delta, singleton::options().ray_budget);
    let vacant: Vec<_> = WATCH.with_borrow_mut(|watch| {
        watch.last_rays = rays;
        let stages = watch.stages.iter_mut();
        stages
            .filter_map(|stage| stage.vacant_post(delta))
            .collect()
    });
    for (guard, group) in vacant {
        vacancy::report(&guard, &group);
    }
    news::send();
}

/// One tick of one guard, outside the ray budget.
pub(super) fn step(cast: Cast, delta: Delta) {
    run(cast, delta, 0);
    news::send();
}

/// `is_bodily`: the source made it by moving, so a guard that it carries takes no notice.
pub(super) fn spread_noise(world: &Gd<World3D>, noise: Noise<NodeId>, is_bodily: bool) {
    editor::note_noise(world, &noise);
    WATCH.with_borrow_mut(|watch| {
        let stages = watch.stages.iter_mut().filter(|stage| stage.is_in(world));
        for member in stages.flat_map(Stage::members) {
            member.offer(noise, is_bodily);
        }
    });
}

pub(super) fn highest_awareness(target: NodeId) -> f64 {
    WATCH.with_borrow_mut(|watch| {
        let members = watch.stages.iter_mut().flat_map(Stage::members);
        members
            .filter(|member| !member.is_at_rest)
            .map(|member| member.guard.borrow().mind.awareness_of(&target))
            .fold(0.0, f64::max)
    })
}

pub(crate) fn guard_count() -> usize {
    WATCH.with_borrow(|watch| watch.stages.iter().map(Stage::len).sum())
}

/// The lines of sight that the last sweep tested.
pub(crate) fn ray_count() -> usize {
    WATCH.with_borrow(|watch| watch.last_rays)
}

/// `budget` 0 is unlimited. Returns the number of rays.
fn run(cast: Cast, delta: Delta, budget: usize) -> usize {
    let _stopwatch = diagnostics::stopwatch(Work::Guards);
    footsteps::with_current(|footsteps| {
        WATCH.with_borrow_mut(|watch| {
            for stage in &mut watch.stages {
                stage.survey(cast, footsteps);
            }
            if budget > 0 {
                watch.ration_rays(budget);
            }
            watch
                .stages
                .iter_mut()
                .map(|stage| stage.advance(delta))
                .sum()
        })
    })
}

impl Watch {
    fn ration_rays(&mut self, budget: usize) {
        let sightings = self.stages.iter().flat_map(|stage| &stage.sightings);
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
            .stages
            .iter_mut()
            .flat_map(|stage| &mut stage.sightings);
        for (sighting, &rays) in sightings.zip(&self.granted) {
            sighting.rays = rays;
        }
    }
}

fn add_a_probe() {
    let wish = WATCH.with_borrow_mut(|watch| {
        let mut stages = watch.stages.iter_mut().enumerate();
        stages.find_map(|(index, stage)| Some((index, stage.home_for_probe()?)))
    });
    let Some((index, viewport)) = wish else {
        return;
    };
    // Handlers run here. Should they change the stages, the next check of the probe drops it.
    let probe = Probe::add_to(viewport);
    WATCH.with_borrow_mut(|watch| {
        if let Some(stage) = watch.stages.get_mut(index) {
            stage.scenery.rays.set_probe(Some(probe));
        }
    });
}
