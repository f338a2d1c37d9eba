//! A state that is making an attempt.

use glam::Vec3;

use super::places::{PlaceId, START};
use crate::route::course::Runner;
use crate::route::moves::{Move, Run, Trail};
use crate::route::profile::Gait;
use crate::route::space::Bounds;

#[derive(Clone)]
pub struct Walker<S> {
    pub run: Run<S>,
    /// The state that its move began in, at which tick, and how that came about.
    pub start: Runner<S>,
    pub start_tick: u32,
    pub trail: Trail,
    pub source: PlaceId,
    /// An index among the source's.
    pub attempt: usize,
    pub is_retry: bool,
    /// It was forked from the walker that began the attempt.
    pub is_fork: bool,
    pub path: Bounds,
    /// For how many steps in a row it has not moved.
    pub halted: u32,
    pub has_flown: bool,
    pub hit_ceiling: bool,
    /// A goal that it has been at, and has yet to stop for.
    pub errand: Option<usize>,
}

impl<S: Clone> Walker<S> {
    pub fn new(
        plan: Move,
        start: Runner<S>,
        start_tick: u32,
        trail: Trail,
        (source, attempt): (PlaceId, usize),
    ) -> Self {
        Self {
            path: Bounds::at(start.reading().feet),
            run: Run::new(plan, start.clone()),
            start,
            start_tick,
            trail,
            source,
            attempt,
            is_retry: false,
            is_fork: false,
            halted: 0,
            has_flown: false,
            hit_ceiling: false,
            errand: None,
        }
    }

    /// The first one, which only waits to be supported.
    pub fn settling(start: Runner<S>, tick: u32) -> Self {
        let plan = endless_push(Vec3::ZERO, Gait::Walk);
        Self::new(plan, start, tick, Trail::default(), (START, 0))
    }

    pub fn trail_at(&self, tick: u32) -> Trail {
        self.trail.then(self.run.passage(tick))
    }
}

/// The search ends it.
pub fn endless_push(stick: Vec3, gait: Gait) -> Move {
    let ticks = u32::MAX;
    Move::Push { stick, gait, ticks }
}
