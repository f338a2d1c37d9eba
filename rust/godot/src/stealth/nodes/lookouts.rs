//! The guards and lamps of a level, and its player as they sense it, for the route finder's timeline.

use std::sync::Arc;

use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::bridge::Exposure;
use lightfoot_core::stealth::{AlertLevel, Eye};
use lightfoot_core::timeline::{Guard, Senses, Target, Timeline};

use super::guard::GuardVision;
use super::readings::player_nodes;
use crate::stealth::scene::{self, Observer, Overlooked, TargetParts};
use crate::stealth::sweep::registry;
use crate::support::{ToGlam, is_in_tree};

/// A guard's `distance_rate` is read at this many places.
const RATE_SAMPLES: usize = 65;
/// No footstep or landing carries farther than this many times its radius.
const LOUDEST: f32 = 4.0;

pub(crate) struct Lookouts {
    mover: Gd<Node3D>,
    /// The node that guards look for: the mover, a part of it, or the scene that holds it.
    target: Gd<Node3D>,
    parts: TargetParts,
    /// In the order in which they were first met, which gives each its index.
    guards: Vec<Lookout>,
    lamp_count: usize,
    overlooked: Option<Overlooked>,
}

struct Lookout {
    node: Gd<GuardVision>,
    senses: Option<Arc<Senses>>,
}

impl Lookouts {
    /// The mover is in a world.
    pub fn of(mover: &Gd<Node3D>) -> Self {
        let guards = Lookout::all_around(mover);
        let observers = guards.iter().filter_map(|it| it.observer(mover));
        let target = observers
            .flat_map(|it| player_nodes(mover, &it.settings.target_group))
            .next();
        let target = target.unwrap_or_else(|| mover.clone());
        Self {
            mover: mover.clone(),
            parts: TargetParts::of(target.clone()),
            target,
            guards,
            lamp_count: 0,
            overlooked: None,
        }
    }

    /// From now on the real guards do not notice the real player.
    pub fn overlook_player(&mut self) {
        self.overlooked.get_or_insert_with(|| {
            Overlooked::new(self.target.instance_id(), self.mover.instance_id())
        });
    }

    /// Those that are in the tree as they are first asked for.
    pub fn nodes(&self) -> impl Iterator<Item = Gd<Node3D>> {
        self.guards
            .iter()
            .map(|it| match it.node.is_instance_valid() {
                true => it.node.clone().upcast(),
                false => self.mover.clone(),
            })
    }

    /// `bodies_under` gives the indices of the bodies that are a node, or below it.
    pub fn read(
        &mut self,
        timeline: &mut Timeline,
        bodies_under: impl Fn(&Gd<Node3D>) -> Vec<usize>,
    ) {
        for new in Lookout::all_around(&self.mover) {
            let is_known = self
                .guards
                .iter()
                .any(|it| it.node.instance_id_unchecked() == new.node.instance_id());
            self.guards.extend((!is_known).then_some(new));
        }
        let hears_round_corners = self
            .mover
            .get_world_3d()
            .is_some_and(|it| scene::acoustics::of(&it).is_some());
        let settings = self.parts.settings();
        let loudest = LOUDEST
            * settings
                .footstep_radius
                .as_f32()
                .max(settings.landing_radius.as_f32());
        for (index, lookout) in self.guards.iter_mut().enumerate() {
            let guard = lookout.observer(&self.mover).map(|observer| {
                let own_bodies = match &lookout.senses {
                    Some(senses) => senses.own_bodies.clone(),
                    None => observer
                        .bodies
                        .root()
                        .iter()
                        .flat_map(&bodies_under)
                        .collect(),
                };
                let senses = Senses {
                    tuning: observer.settings.tuning,
                    cone: observer.cone,
                    view_mask: observer.settings.view_mask.0,
                    looks_for_player: self.target.is_in_group(&observer.settings.target_group),
                    distance_rates: distance_rates(&observer),
                    earshot: loudest * observer.settings.tuning.hearing_scale.as_f32(),
                    hears_round_corners,
                    own_bodies,
                };
                lookout.senses.take_if(|it| **it != senses);
                Guard {
                    eye: Eye::new(&observer.pose().glam()),
                    is_calm: lookout
                        .node
                        .bind()
                        .read_mind("a search", |it| it.alert_level() == AlertLevel::Calm),
                    senses: lookout.senses.get_or_insert_with(|| senses.into()).clone(),
                }
            });
            timeline.set_guard(index, guard);
        }
        let lamps = scene::lamps_around(&self.mover);
        self.lamp_count = self.lamp_count.max(lamps.len());
        (0..self.lamp_count)
            .for_each(|index| timeline.set_lamp(index, lamps.get(index).copied().flatten()));
    }

    pub fn target(&self) -> Target {
        let (settings, origin) = (
            self.parts.settings(),
            self.mover.get_global_position().glam(),
        );
        Target {
            sight_points: self.parts.markers().map(|it| it - origin).collect(),
            traits: settings.traits,
            footstep_radius: settings.footstep_radius,
            landing_radius: settings.landing_radius,
            shadow_mask: scene::options().shadow_mask.0,
        }
    }

    /// What the real guards have of the real player. `None` if one of them is not calm.
    pub fn exposure(&self) -> Option<Exposure> {
        let (mut exposure, target) = (
            Exposure::default(),
            Some(self.target.instance_id_unchecked()),
        );
        for (index, lookout) in self
            .guards
            .iter()
            .enumerate()
            .filter(|it| it.1.observer(&self.mover).is_some())
        {
            let (awareness, level) = lookout.node.bind().read_mind("a search", |mind| {
                (mind.awareness_of(&target), mind.alert_level())
            });
            (level == AlertLevel::Calm).then(|| exposure.set(index, awareness))?;
        }
        Some(exposure)
    }
}

impl Lookout {
    fn all_around(mover: &Gd<Node3D>) -> Vec<Self> {
        let ids = mover
            .get_world_3d()
            .into_iter()
            .flat_map(|world| registry::guards_in(&world));
        ids.map(|id| Self {
            node: Gd::from_instance_id(id),
            senses: None,
        })
        .collect()
    }

    /// `None` while it is disabled or gone.
    fn observer(&self, mover: &Gd<Node3D>) -> Option<Observer> {
        (is_in_tree(&self.node) && self.node.can_process() && !mover.is_ancestor_of(&self.node))
            .then_some(())?;
        let mut observer = self.node.bind().observer();
        observer.match_light();
        observer.settings.enabled.then_some(observer)
    }
}

fn distance_rates(observer: &Observer) -> Vec<f32> {
    let depths = (0..RATE_SAMPLES).map(|it| it as f32 / (RATE_SAMPLES - 1) as f32);
    depths
        .map_while(|depth| observer.settings.rate_at(depth))
        .collect()
}
