//! One guard's place in the sweep, and its share of a tick.

use std::cell::RefCell;

use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::stealth::{Eye, Glance, Noise, Verdict};

use super::senses::Senses;
use super::signals;
use super::state::SharedState;
use crate::ffi::Direct;
use crate::stealth::scene::{Look, NodeId, Observer, SensedWorld, Targets, find_node};
use crate::support::{ToGlam, local_peer};

/// A guard that is stepped by hand may never be, and must not gather noises for ever.
const NOISES_BETWEEN_MANUAL_STEPS: usize = 4096;

/// Holds inline all that it takes to learn that a guard has nothing to do.
pub(super) struct Member {
    /// Rises with each guard that joins, and so gives the order of signals.
    pub serial: u64,
    node: Direct<Node3D>,
    pub reach: f32,
    pub hearing: f32,
    pub auto_step: bool,
    has_light: bool,
    pub follows_light: bool,
    pub is_at_rest: bool,
    pub has_left: bool,
    pub observer: Box<Observer>,
    pub guard: SharedState,
}

/// A target in a guard's view.
pub(super) struct Sighting {
    pub target: usize,
    pub spotted: bool,
    pub was_seen: bool,
    pub waited_ticks: u32,
    /// How many it needs, and then how many the budget grants.
    pub rays: usize,
}

/// What each guard's turn needs besides the world. The vectors only save allocations.
#[derive(Default)]
pub(super) struct Scratch {
    /// Everyone who is walking in this world.
    pub walkers: Vec<Noise<NodeId>>,
    audible: Vec<Noise<NodeId>>,
    glances: Vec<(NodeId, Glance)>,
}

/// This game's multiplayer id, which a pass over many guards asks for only once.
#[derive(Default)]
pub(super) struct LocalPeer {
    multiplayer_key: usize,
    id: Option<i32>,
}

impl LocalPeer {
    fn of(&mut self, member: &Member) -> Option<i32> {
        let key = member.node.get_multiplayer().map_or(0, |api| api.key());
        if std::mem::replace(&mut self.multiplayer_key, key) != key {
            self.id = local_peer(&member.node);
        }
        self.id
    }
}

impl Member {
    pub fn new(serial: u64, observer: Observer, guard: SharedState) -> Self {
        let settings = &observer.settings;
        let is_at_rest = guard.borrow().mind.is_at_rest();
        Self {
            serial,
            node: Direct::new(&observer.node),
            reach: observer.cone.reach(),
            hearing: settings.tuning.hearing_scale.as_f32(),
            auto_step: settings.stepping.auto_step,
            has_light: settings.spot_light.get().is_some(),
            follows_light: settings.follow_light,
            is_at_rest,
            has_left: false,
            observer: Box::new(observer),
            guard,
        }
    }

    pub fn id(&self) -> InstanceId {
        self.node.id()
    }

    /// The pose is read afresh each time: a notice that it changed would come a tick late.
    #[inline]
    pub fn pose(&self) -> Transform3D {
        match self.follows_light {
            true => self.observer.pose(),
            false => self.node.get_global_transform(),
        }
    }

    /// Whether pause, `process_mode` and multiplayer let it advance by itself.
    pub fn is_running(&self, peer: &mut LocalPeer) -> bool {
        let is_authority = |id| i64::from(id) == self.node.get_multiplayer_authority();
        self.node.can_process()
            && (!self.observer.settings.stepping.authority_only
                || peer.of(self).is_none_or(is_authority))
    }

    /// Keeps `noise` for the guard's next tick, if it is loud enough and the guard is running.
    pub fn offer(&mut self, noise: Noise<NodeId>, is_bodily: bool) {
        if noise.reaches(self.pose().origin.glam(), self.hearing)
            && (!self.auto_step || self.is_running(&mut LocalPeer::default()))
            && !(is_bodily && self.is_carried_by(noise.source))
        {
            let mind = &mut self.guard.borrow_mut().mind;
            mind.expect_noise(noise);
            if !self.auto_step {
                mind.keep_latest_noises(NOISES_BETWEEN_MANUAL_STEPS);
            }
            self.is_at_rest = false;
        }
    }

    /// Adds those of the `close` targets that are in the guard's view.
    pub fn find_sightings(
        &mut self,
        eye: &Eye,
        close: impl Iterator<Item = usize>,
        targets: &Targets,
        sightings: &mut Vec<Sighting>,
    ) {
        if self.has_light {
            self.observer.match_light();
        }
        for target in close {
            let (spotted, was_seen, waited_ticks) = match self.is_at_rest {
                true => (false, false, 0),
                false => {
                    let (mind, id) = (&self.guard.borrow().mind, &targets.list[target].id);
                    let was_seen = mind.visible_targets().any(|seen| seen == id);
                    (mind.is_spotted(id), was_seen, mind.waited_ticks(id))
                }
            };
            let points = targets.sight_target(target).points;
            let rays = self.observer.cone.count_inside(eye, points, spotted);
            if rays > 0 {
                sightings.push(Sighting {
                    target,
                    spotted,
                    was_seen,
                    waited_ticks,
                    rays,
                });
            }
        }
    }

    /// Casts this guard's rays and advances it. Returns the number of rays.
    pub fn advance(
        &mut self,
        delta: Delta,
        eye: &Eye,
        sightings: &[Sighting],
        sensed: &mut SensedWorld,
        scratch: &mut Scratch,
    ) -> usize {
        let rays = self.glance(eye, sightings, sensed, &mut scratch.glances);
        let is_audible = |step: &&Noise<NodeId>| {
            step.reaches(eye.origin(), self.hearing) && !self.is_carried_by(step.source)
        };
        scratch.audible.clear();
        scratch
            .audible
            .extend(scratch.walkers.iter().filter(is_audible));

        let senses = Senses {
            ear: eye.origin(),
            observer: &self.observer,
            glances: &scratch.glances,
            footsteps: &scratch.audible,
            targets: &sensed.targets,
            rays: RefCell::new(&mut sensed.rays),
        };
        let settings = &self.observer.settings;
        let mut guard = self.guard.borrow_mut();
        let awareness = guard.mind.awareness;
        guard.mind.advance(
            &settings.tuning,
            delta,
            &senses,
            signals::queue_for(self.node.id()),
        );
        if guard.mind.awareness != awareness {
            guard.show_awareness(settings);
        }
        self.is_at_rest = guard.mind.is_at_rest();
        rays
    }

    fn glance(
        &self,
        eye: &Eye,
        sightings: &[Sighting],
        sensed: &mut SensedWorld,
        glances: &mut Vec<(NodeId, Glance)>,
    ) -> usize {
        let mut rays = 0;
        glances.clear();
        for sighting in sightings {
            let target = &sensed.targets.list[sighting.target];
            let (id, position) = (target.id, target.position);
            if sighting.rays == 0 {
                glances.push((id, Glance::Skipped));
                continue;
            }
            let is_hiding = sighting.spotted && !sighting.was_seen;
            let last_seen = || self.guard.borrow().mind.last_seen(&id);
            let looked = sensed.look(&Look {
                observer: &self.observer,
                eye,
                target: sighting.target,
                spotted: sighting.spotted,
                was_seen: sighting.was_seen,
                last_seen: is_hiding.then(last_seen).flatten(),
                max_rays: sighting.rays,
            });
            rays += looked.rays;
            if looked.sight.verdict == Verdict::Clear {
                let rate = looked.sight.rate;
                glances.push((id, Glance::Seen { rate, position }));
            }
        }
        rays
    }

    /// A guard that makes footsteps of its own does not startle itself.
    fn is_carried_by(&self, walker: NodeId) -> bool {
        find_node(walker).is_some_and(|walker| walker.is_ancestor_of(&self.observer.node))
    }
}
