//! What the guards of a timeline would make of a player who is only imagined.
//!
//! They are the guards of a level in which nothing has disturbed them, so a route that is planned
//! here has to leave them calm.

use std::cell::OnceCell;

use glam::Vec3;

use super::guard::{Guard, Target};
use super::tracks::Timeline;
use crate::bounded::{Bounded, Metres};
use crate::geometry::{Backs, Body, Bounds};
use crate::stealth::bridge::{Cover, Exposure};
use crate::stealth::{Noise, SightTarget, Surroundings, light_level, look};

/// Noises are made on floors, so a line to one stops this many metres short.
const NOISE_GAP: f32 = 0.1;
/// All that a guard can see of the player is within this many metres of its position.
const BODY_RANGE: f32 = 2.0;

/// Where the player is, and what it does there.
pub(crate) struct Presence<'a> {
    pub target: &'a Target,
    pub position: Vec3,
    pub points: &'a [Vec3],
    pub is_crouching: bool,
    pub noise: Option<Metres>,
}

impl Timeline {
    /// The first guard who is not calm at any tick from `start` on, with that tick.
    pub(crate) fn first_alarm(&self, start: u32) -> Option<(u32, usize)> {
        let guards = self.guards.iter().enumerate();
        let alarms = guards
            .filter_map(|(index, it)| Some((it.from(start).find(|it| !it.1.is_calm)?.0, index)));
        alarms.min()
    }

    /// Has the guards look and listen for `seconds`, each at the worst of `ticks`. It returns one who
    /// has heard the player, or has come more than `share` of the way to suspicion.
    pub(crate) fn expose(
        &self,
        presence: &Presence,
        exposure: &mut Exposure,
        ticks: &[u32],
        (seconds, share): (f64, f64),
    ) -> Option<usize> {
        let light = OnceCell::new();
        let mut disturbed = None;
        let around = Bounds::at(presence.position).grown(BODY_RANGE);
        for (index, track) in self.guards.iter().enumerate() {
            if exposure.is_empty() && !self.ranges[index].meets(around) {
                continue;
            }
            let (mut rate, mut tuning) = (0.0, None);
            for (tick, guard) in ticks
                .iter()
                .filter_map(|&tick| Some((tick, track.at(tick)?)))
            {
                tuning = Some(&guard.senses.tuning);
                if !guard.range().meets(around) {
                    continue;
                }
                let mut sensing = Sensing {
                    timeline: self,
                    tick,
                    guard,
                    presence,
                    light: &light,
                };
                rate = sensing.rate().max(rate);
                disturbed = disturbed.or(sensing.hears(share < 1.0).then_some(index));
            }
            let has_come = tuning.map_or(0.0, |it| exposure.advance(index, it, seconds, rate));
            disturbed = disturbed.or((has_come >= share).then_some(index));
        }
        disturbed
    }
}

struct Sensing<'a> {
    timeline: &'a Timeline,
    tick: u32,
    guard: &'a Guard,
    presence: &'a Presence<'a>,
    light: &'a OnceCell<f32>,
}

impl Sensing<'_> {
    fn rate(&mut self) -> f64 {
        let (Guard { eye, senses, .. }, presence) = (self.guard, self.presence);
        let target = SightTarget {
            points: presence.points,
            ..presence.target.traits
        };
        match senses.looks_for_player {
            true => {
                look(
                    &senses.tuning,
                    &senses.cone,
                    eye,
                    &target,
                    false,
                    usize::MAX,
                    self,
                )
                .rate
            }
            false => 0.0,
        }
    }

    /// No way round a wall is shorter than the line through it, so one who `is_cautious` counts on no wall.
    fn hears(&mut self, is_cautious: bool) -> bool {
        let has_walls = !(is_cautious && self.guard.senses.hears_round_corners);
        let (ear, tuning) = (self.guard.eye.origin(), &self.guard.senses.tuning);
        let heard = self.presence.noise.map(|radius| {
            let scale: f64 = self
                .covers()
                .iter()
                .map(|it| it.noise_scale.get())
                .product();
            let noise = Noise {
                location: self.presence.position,
                radius: Metres::new((radius.get() * scale).min(Metres::MAX)).unwrap_or(radius),
                source: (),
            };
            noise.is_heard(tuning, ear, |it| {
                has_walls && self.is_blocked(ear, it.location.move_towards(ear, NOISE_GAP))
            })
        });
        heard == Some(true)
    }

    /// Those that the player is in.
    fn covers(&self) -> Vec<Cover> {
        let (geometry, points) = (&self.timeline.geometry, self.presence.points);
        let middle = points.iter().sum::<Vec3>() / points.len() as f32;
        let places = [
            self.presence.position + Vec3::Y * Cover::FOOT_HEIGHT,
            middle,
        ];
        let mut covers = Vec::new();
        geometry.areas_in(Bounds::around(places), |index| {
            let body = geometry.body(index, self.tick);
            let cover = |body: &Body| {
                body.area()?
                    .cover
                    .filter(|_| places.iter().any(|&it| body.holds(it)))
            };
            covers.extend(body.and_then(cover));
        });
        covers
    }

    fn is_behind_smoke(&self, eye: Vec3, point: Vec3) -> bool {
        let is_smoke = |_, body: &Body| {
            (body.area().and_then(|it| it.cover)).is_some_and(|it| it.blocks_sight)
        };
        let meets = |line| {
            self.timeline
                .geometry
                .ray_at_areas(self.tick, line, is_smoke)
                .is_some()
        };
        meets([eye, point]) || self.covers().iter().any(|it| it.blocks_sight) || meets([point, eye])
    }

    fn is_shaded(&self, line: [Vec3; 2], mask: u32, own_bodies: &[usize]) -> bool {
        let blocks = |index, body: &Body| body.layers & mask != 0 && !own_bodies.contains(&index);
        (self
            .timeline
            .geometry
            .ray(self.tick, line, Backs::Solid, blocks))
        .is_some()
    }
}

impl Surroundings for Sensing<'_> {
    fn is_blocked(&mut self, eye: Vec3, point: Vec3) -> bool {
        let senses = &self.guard.senses;
        self.is_shaded([eye, point], senses.view_mask, &senses.own_bodies)
    }

    fn light_level(&mut self) -> f32 {
        *self.light.get_or_init(|| {
            let lamps = self.timeline.lamps.iter();
            let lamps: Vec<_> = lamps.filter_map(|it| it.at(self.tick).copied()).collect();
            let is_shaded =
                |from, to| self.is_shaded([from, to], self.presence.target.shadow_mask, &[]);
            let levels =
                (self.presence.points.iter()).map(|&it| light_level(&lamps, it, is_shaded));
            levels.sum::<f32>() / self.presence.points.len() as f32
        })
    }

    fn distance_rate(&mut self, depth: f32) -> f32 {
        let rates = &self.guard.senses.distance_rates;
        let index = (depth * rates.len().saturating_sub(1) as f32).round();
        rates.get(index as usize).copied().unwrap_or(1.0)
    }

    fn exposure(&mut self, eye: Vec3, point: Vec3) -> f64 {
        let is_crouching = self.presence.is_crouching;
        let visibility: f64 = (self.covers().iter())
            .map(|it| it.visibility(is_crouching, || false))
            .product();
        match visibility > 0.0 && self.is_behind_smoke(eye, point) {
            true => 0.0,
            false => visibility,
        }
    }
}
