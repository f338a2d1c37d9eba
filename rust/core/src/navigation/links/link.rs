//! A move that has been proved, or why there is none.

use glam::Vec3;

use super::shimmy::Shimmy;
use crate::moves::Leap;

#[derive(Debug, Clone)]
pub struct Link {
    /// Where the mover sets out from, at rest or at a run.
    pub from: Vec3,
    pub to: Vec3,
    pub kind: Kind,
    pub seconds: f32,
    /// How far below its last footing it comes down.
    pub fall: f32,
    pub(in crate::navigation) leap: Leap,
    /// For a leap that aims at a ledge, and not at `to`.
    pub(in crate::navigation) shimmy: Option<Shimmy>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Over a step, through a door, or from one mesh to the next.
    Walk,
    Drop,
    Jump,
    /// With its index among the mover's.
    Ability(usize),
}

/// A place on a border from which no link starts.
#[derive(Debug, Clone, Copy)]
pub struct DeadEnd {
    pub point: Vec3,
    pub outward: Vec3,
    pub obstacle: Obstacle,
}

/// Why an edge has no link. Of several, the last says most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    /// A wall with nothing in reach on top.
    TooHigh,
    /// An edge with nothing in reach beyond it.
    TooFar,
    NoRoom,
    FallsShort,
    /// It gets there, and slips off or goes past.
    NoFooting,
    Lethal,
}

impl Link {
    /// For ticks of which there are `ratio` times as many in a second, as in slow motion.
    pub(in crate::navigation) fn retimed(&self, ratio: f32) -> Self {
        let (mut link, scaled) = (self.clone(), |ticks: u32| {
            (ticks as f32 * ratio.min(1000.0)).round() as u32
        });
        link.leap
            .presses
            .iter_mut()
            .for_each(|it| it.delay = scaled(it.delay));
        link.leap.hop = link.leap.hop.map(scaled);
        link
    }
}
