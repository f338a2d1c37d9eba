//! The guards of a level as the route finder asks them: what would they make of the player, if it
//! were there?

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::stealth::bridge::Exposure;
use lightfoot_core::stealth::{Eye, Noise, noise_radius};

use super::guard::GuardVision;
use super::readings::player_nodes;
use crate::stealth::scene::covers;
use crate::stealth::scene::{
    Listening, Look, Observer, Overlooked, SensedWorld, TargetParts, Targets, acoustics,
};
use crate::stealth::sweep::registry;
use crate::support::{ToGlam, is_in_tree};

/// An imagined noise is this much louder, since the real guard listens a tick later.
const LOUDER: f64 = 1.05;

pub(crate) struct Lookouts {
    mover: Gd<Node3D>,
    /// The node that guards look for: the mover, a part of it, or the scene that holds it.
    target: Gd<Node3D>,
    parts: TargetParts,
    sensed: SensedWorld,
    /// In the order in which they were first met, which an [`Exposure`] goes by.
    guards: Vec<Lookout>,
    overlooked: Option<Overlooked>,
}

struct Lookout {
    node: Gd<GuardVision>,
    /// `None` while it is disabled or gone.
    view: Option<(Observer, Eye)>,
    looks_for_target: bool,
}

/// The player, as guards would sense it.
#[derive(Clone, Default)]
pub(crate) struct Figure {
    position: Vec3,
    points: Vec<Vec3>,
    is_crouching: bool,
    /// The radius of its footstep or its landing.
    noise: Option<Metres>,
}

impl Lookouts {
    /// The mover is in a world.
    pub fn of(mover: &Gd<Node3D>) -> Option<Self> {
        let mut lookouts = Self {
            mover: mover.clone(),
            target: mover.clone(),
            parts: TargetParts::of(mover.clone()),
            sensed: SensedWorld::around(mover, Targets::default())?,
            guards: Vec::new(),
            overlooked: None,
        };
        lookouts.refresh();
        let groups = lookouts
            .views()
            .map(|(observer, _)| &observer.settings.target_group);
        let target = groups.flat_map(|group| player_nodes(mover, group)).next();
        lookouts.target = target.unwrap_or_else(|| mover.clone());
        lookouts.parts = TargetParts::of(lookouts.target.clone());
        lookouts.refresh();
        Some(lookouts)
    }

    /// From now on the real guards do not see the real player.
    pub fn overlook_player(&mut self) {
        self.overlooked = Some(Overlooked::new(self.target.instance_id()));
    }

    /// Once a tick.
    pub fn refresh(&mut self) {
        self.sensed.expire_lights();
        for id in registry::guards_in(self.sensed.world()) {
            if self
                .guards
                .iter()
                .all(|it| it.node.instance_id_unchecked() != id)
            {
                let node = Gd::from_instance_id(id);
                self.guards.push(Lookout {
                    node,
                    view: None,
                    looks_for_target: false,
                });
            }
        }
        for lookout in &mut self.guards {
            let is_running = is_in_tree(&lookout.node)
                && lookout.node.can_process()
                && !self.mover.is_ancestor_of(&lookout.node);
            let observer = is_running.then(|| lookout.node.bind().observer());
            lookout.view = observer
                .filter(|it| it.settings.enabled)
                .map(|mut observer| {
                    observer.match_light();
                    lookout.looks_for_target =
                        self.target.is_in_group(&observer.settings.target_group);
                    let eye = Eye::new(&observer.pose().glam());
                    (observer, eye)
                });
        }
    }

    /// How many look for the player.
    pub fn count(&self) -> usize {
        (self
            .guards
            .iter()
            .filter(|it| it.view.is_some() && it.looks_for_target))
        .count()
    }

    /// Where each is, and how far it sees or hears the player at a run.
    pub fn ranges(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let loudest = 2.0 * self.parts.settings().footstep_radius.as_f32();
        self.views().map(move |(observer, eye)| {
            let earshot = loudest * observer.settings.tuning.hearing_scale.as_f32();
            (eye.origin(), observer.cone.range(false).max(earshot))
        })
    }

    /// What the real guards have of the real player.
    pub fn exposure(&self) -> Exposure {
        let mut exposure = Exposure::default();
        (self.meters()).for_each(|(index, level)| exposure.set(index, level));
        exposure
    }

    /// The player as it is now. The speeds are those of its feet on the ground, and of a landing.
    pub fn figure(&self, is_crouching: bool, ground_speed: f64, fall_speed: f64) -> Figure {
        let (position, mut points) = (self.target.get_global_position().glam(), Vec::new());
        self.parts.add_sight_points(position, &mut points);
        let settings = self.parts.settings();
        let noises = [
            (settings.footstep_radius, ground_speed),
            (settings.landing_radius, fall_speed),
        ];
        let radii = noises
            .into_iter()
            .filter_map(|(nominal, speed)| noise_radius(nominal, speed * LOUDER));
        Figure {
            position,
            points,
            is_crouching: is_crouching
                && (self.target == self.mover || self.target.has_method("is_crouching")),
            noise: radii.max_by(|a, b| a.get().total_cmp(&b.get())),
        }
    }

    /// One tick of every guard's meter for `figure`. False if one of them would not stay calm.
    pub fn expose(&mut self, figure: &Figure, exposure: &mut Exposure, delta: f64) -> bool {
        let (mut imagined, mut is_calm) = (None, true);
        for (index, lookout) in self.guards.iter().enumerate() {
            let Some((observer, eye)) = &lookout.view else {
                continue;
            };
            let mut rate = 0.0;
            if lookout.looks_for_target
                && observer.cone.count_inside(eye, &figure.points, false) > 0
            {
                let targets = imagined.get_or_insert_with(|| {
                    Targets::imagined(
                        &self.parts,
                        figure.position,
                        &figure.points,
                        figure.is_crouching,
                    )
                });
                rate = self
                    .sensed
                    .look_among(targets, &Look::first(observer, eye))
                    .sight
                    .rate;
            }
            is_calm &= exposure.advance(index, &observer.settings.tuning, delta, rate);
        }
        is_calm && !self.is_heard(figure)
    }

    fn is_heard(&mut self, figure: &Figure) -> bool {
        let Some(mut radius) = figure.noise else {
            return false;
        };
        if covers::any() {
            let scale = self.sensed.noise_scale(figure.position, figure.points[0]);
            radius = Metres::new((radius.get() * scale).min(Metres::MAX)).unwrap_or(radius);
        }
        let rays = &mut self.sensed.rays;
        let (location, source) = (figure.position, Some(self.target.instance_id()));
        let noise = Noise {
            location,
            radius,
            source,
        };
        let mut views = self.guards.iter().filter_map(|it| it.view.as_ref());
        views.any(|(observer, eye)| {
            let (tuning, ear) = (&observer.settings.tuning, eye.origin());
            if !noise.reaches(ear, tuning.hearing_scale.as_f32()) {
                return false;
            }
            let settings = acoustics::of(rays.world());
            let mut listening = Listening::new(rays, observer, ear, &noise);
            match settings {
                Some((_, settings)) => listening.loudest_way(settings).is_some(),
                None => noise.is_heard(tuning, ear, |_| listening.is_behind_wall()),
            }
        })
    }

    fn views(&self) -> impl Iterator<Item = &(Observer, Eye)> {
        self.guards.iter().filter_map(|it| it.view.as_ref())
    }

    fn meters(&self) -> impl Iterator<Item = (usize, f64)> {
        let target = Some(self.target.instance_id_unchecked());
        let present = self
            .guards
            .iter()
            .enumerate()
            .filter(|it| it.1.view.is_some());
        present.map(move |(index, it)| {
            (
                index,
                it.node
                    .bind()
                    .read_mind("a search", |mind| mind.awareness_of(&target)),
            )
        })
    }
}
