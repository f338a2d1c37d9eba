//! Which part of the level the search works on: that which is nearest to a goal, and more of it the
//! longer it comes no nearer. So a plain level is crossed at once, and in the end nothing is left out.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::route::level::Level;

/// Places count while they are no more than this much farther from a goal than the closest one.
const NARROWEST: f32 = 2.5;
/// That doubles in this many seconds, or sooner when there is nothing to do.
const DOUBLING_TIME: f32 = 1.5;
const IDLE_DOUBLING_TIME: f32 = 0.4;
/// Coming this much nearer is progress, and leaves this share of the width.
const PROGRESS: f32 = 0.5;
const NARROWING: f32 = 0.7;

pub struct Horizon {
    approaches: Vec<Approach>,
    width: f32,
    /// Seconds since the last progress.
    pub stall: f32,
}

struct Approach {
    goal: usize,
    is_open: bool,
    feet: Vec3,
    distance: f32,
    /// The distance at the last progress.
    milestone: f32,
}

impl Horizon {
    pub fn new(level: &impl Level, goals: &[usize], start: Vec3) -> Self {
        let approach = |&goal| Approach {
            goal,
            is_open: true,
            feet: start,
            distance: f32::INFINITY,
            milestone: level.goal(goal).distance(start),
        };
        Self {
            approaches: goals.iter().map(approach).collect(),
            width: NARROWEST,
            stall: 0.0,
        }
    }

    /// The mover has been supported here.
    pub fn note(&mut self, level: &impl Level, feet: Vec3) {
        for approach in self.approaches.iter_mut().filter(|it| it.is_open) {
            let distance = level.goal(approach.goal).distance(feet);
            if distance < approach.distance {
                (approach.distance, approach.feet) = (distance, feet);
            }
            if distance < approach.milestone - PROGRESS {
                approach.milestone = distance;
                self.width = (self.width * NARROWING).max(NARROWEST);
                self.stall = 0.0;
            }
        }
    }

    pub fn close(&mut self, goal: usize, feet: Vec3) {
        for approach in self.approaches.iter_mut().filter(|it| it.goal == goal) {
            (approach.is_open, approach.feet) = (false, feet);
        }
    }

    pub fn pass(&mut self, delta: f32, is_idle: bool) {
        let time = if is_idle {
            IDLE_DOUBLING_TIME
        } else {
            DOUBLING_TIME
        };
        // Past this it would take long to narrow again.
        const WIDEST: f32 = 10_000.0;
        self.width = (self.width * (delta / time).exp2()).min(WIDEST);
        self.stall += delta;
    }

    pub fn admits(&self, level: &impl Level, point: Vec3) -> bool {
        let is_near =
            |it: &Approach| level.goal(it.goal).distance(point) - it.distance <= self.width;
        self.open().next().is_none() || self.open().any(is_near)
    }

    pub fn distance_left(&self) -> Option<f32> {
        let distances = self.open().map(|it| it.distance);
        distances.filter(|it| it.is_finite()).reduce(f32::min)
    }

    pub fn closest(&self) -> BTreeMap<usize, Vec3> {
        let approaches = self.approaches.iter();
        approaches.map(|it| (it.goal, it.feet)).collect()
    }

    fn open(&self) -> impl Iterator<Item = &Approach> {
        self.approaches.iter().filter(|it| it.is_open)
    }
}
