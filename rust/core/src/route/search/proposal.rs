//! What a job may try, and what it goes by.

use super::graph::Graph;
use crate::geometry::Bounds;
use crate::moves::{Floors, Leap, Move};
use crate::rollout::{Level, Spot};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// From the start to whatever first holds the player.
    Settle,
    Walk,
    /// Choosing what to leap at. Each choice is a job of its own.
    Aim,
    /// One leap, with each press at the moments that a player would think of.
    Leap,
    /// One that nearly worked, with each press on every few ticks.
    Thorough,
}

/// Something in a level, by its index in the timeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Body(usize),
    Guard(usize),
    Mark(usize),
    Player,
}

/// What all the jobs of a batch read.
pub(super) struct Site<'a> {
    pub level: &'a Level,
    pub floors: &'a Floors,
    pub graph: &'a Graph,
    /// Those that are yet to be reached, and the goals among them.
    pub marks: &'a [usize],
    pub goals: &'a [usize],
    pub patience: u32,
}

#[derive(Clone)]
pub(super) struct Proposal {
    pub target: Target,
    pub spot: Spot,
    pub attempt: Attempt,
}

/// What makes a proposal needless, once it is reached.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Floor,
    Mark(usize),
    Zone(usize),
    /// Nothing does: it is made to see where it leads.
    Unknown,
}

#[derive(Clone)]
pub(super) enum Attempt {
    /// The first of these that gets there.
    Any(Vec<Move>),
    /// With its run-up, if it has one.
    Flight(Option<Move>, Box<Leap>),
}

impl Effort {
    /// In seconds. Walking goes first, so that few leaps are tried at floors that it reaches anyway.
    pub fn penalty(self) -> f32 {
        match self {
            Self::Settle | Self::Walk => 0.0,
            Self::Aim => 1.0,
            Self::Leap => 1.5,
            Self::Thorough => 20.0,
        }
    }

    pub fn usual_steps(self) -> u64 {
        match self {
            Self::Settle | Self::Walk | Self::Aim => 50,
            Self::Leap => 2_000,
            Self::Thorough => 20_000,
        }
    }

    /// Seconds between two departures, and how long an attempt takes.
    pub fn timing(self) -> (f32, f32) {
        match self {
            Self::Settle | Self::Walk => (0.05, 0.15),
            Self::Aim | Self::Leap => (0.25, 1.2),
            Self::Thorough => (1.0, 1.2),
        }
    }
}

impl Attempt {
    /// Tells it from others with the same aim.
    pub fn kind(&self) -> (usize, u32) {
        match self {
            Self::Any(moves) => (moves.len(), 0),
            Self::Flight(_, leap) => (leap.vias.len(), 1 + leap.gait as u32),
        }
    }
}

impl Site<'_> {
    /// What may make a place in the global `bounds` unsafe at some times.
    pub fn hazards_near(&self, bounds: Bounds) -> impl Iterator<Item = Subject> {
        let guards = self
            .level
            .timeline
            .guards_near(bounds)
            .filter(|_| self.level.rules.calm_share.is_some());
        (guards.map(Subject::Guard))
            .chain(self.level.geometry().changing_in(bounds).map(Subject::Body))
    }
}
