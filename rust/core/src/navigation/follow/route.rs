//! What is left of the way that a navigator has planned.

use std::collections::VecDeque;

use glam::Vec3;

use crate::navigation::atlas::Chart;
use crate::navigation::links::holds;
use crate::navigation::search::{Leg, Preferences, Way, seconds};
use crate::rollout::across;

/// It plans again for a goal that has moved by this many metres, or by this share of its distance.
pub(super) const DRIFT: f32 = 0.25;
const DRIFT_SHARE: f32 = 0.1;
/// A corner has been turned within this many metres, and a stride more.
const CORNER: f32 = 0.15;
/// Or within this many, by one who is past it.
const WIDE_CORNER: f32 = 0.8;
/// A turn may carry it this many metres wide. It slows down for that, since there may be an edge.
const SKID: f32 = 0.2;

/// Another way is better if it ends this many metres nearer, or takes under this share of the time.
const NEARER: f32 = 0.2;
const QUICKER: f32 = 0.85;
/// A walk may be this many metres off its mesh, as at its start.
const LEEWAY: f32 = 0.8;

#[derive(Debug, Clone)]
pub(super) struct Route {
    /// There is at least one.
    pub legs: VecDeque<Leg>,
    /// What it was planned for.
    pub goal: Vec3,
    pub edition: u64,
    /// With no mesh underfoot, it is a straight line.
    pub is_on_mesh: bool,
}

impl Route {
    pub fn leg(&self) -> &Leg {
        &self.legs[0]
    }

    pub fn is_on_last_leg(&self) -> bool {
        self.legs.len() == 1
    }

    /// The end of the leg after this one, if it only has to walk there.
    pub fn next_corner(&self) -> Option<Vec3> {
        Some(self.legs.get(1).filter(|_| self.leg().link.is_none())?.to)
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.legs.iter().flat_map(Leg::points)
    }

    pub fn length(&self, mut from: Vec3) -> f32 {
        self.points()
            .map(|it| std::mem::replace(&mut from, it).distance(it))
            .sum()
    }

    pub fn has_lost(&self, goal: Vec3, feet: Vec3) -> bool {
        self.goal.distance(goal) > DRIFT.max(DRIFT_SHARE * goal.distance(feet))
    }

    pub fn is_outdone_by(&self, way: &Way, feet: Vec3, speed: f32) -> bool {
        let miss = self
            .points()
            .last()
            .map_or(0.0, |it| it.distance(self.goal));
        way.end().distance(self.goal) < miss - NEARER
            || seconds(&way.legs, feet, speed) < QUICKER * seconds(&self.legs, feet, speed) - 0.1
    }

    /// Whether each walk is still open, and each link can still be made.
    pub fn holds(&self, chart: &Chart, mut from: Vec3, preferences: Preferences) -> bool {
        let mesh = &chart.mesh;
        self.legs.iter().all(|leg| {
            let start = std::mem::replace(&mut from, leg.points().last().unwrap_or(leg.to));
            let ends = mesh
                .underfoot(start, LEEWAY)
                .zip(mesh.underfoot(leg.to, LEEWAY));
            ends.is_some_and(|(start, end)| mesh.trace(start, end.point).is_whole)
                && leg.link.as_ref().is_none_or(|link| {
                    preferences.allows(link) && holds(mesh.terrain, mesh.agent, link)
                })
        })
    }

    pub fn pass_corners(&mut self, feet: Vec3, stride: f32) {
        while let Some(next) = self.next_corner() {
            let offset = feet - self.leg().to;
            let is_past = across(offset).dot(next - self.leg().to) > 0.0;
            let reach = if is_past {
                WIDE_CORNER
            } else {
                CORNER + stride
            };
            if across(offset).length() > reach || offset.y.abs() > 1.0 {
                break;
            }
            self.legs.pop_front();
        }
    }

    /// The speed at which the end of this leg can be passed, by one who brakes at this rate.
    pub fn passing_speed(&self, feet: Vec3, braking: f32) -> f32 {
        let leg = self.leg();
        let Some(next) = leg.link.as_ref().map(|it| it.to).or(self.next_corner()) else {
            return 0.0;
        };
        let [before, after] =
            [leg.to - feet, next - leg.to].map(|it| across(it).normalize_or_zero());
        (2.0 * braking * SKID).sqrt() / before.distance(after).clamp(1e-3, 1.0)
    }
}
