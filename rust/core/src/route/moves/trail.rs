//! Moves that have been made.

use std::ops::Range;
use std::rc::Rc;

use super::plan::{Cue, Move};
use crate::route::reading::{Reading, Support};
use crate::route::space::Spot;

#[derive(Debug, Clone)]
pub struct Passage {
    pub plan: Move,
    /// The player's steps before it and after it.
    pub ticks: Range<u32>,
    pub end: Spot,
    pub support: Option<Support>,
    /// For a leap: where its cue came, and how far its aim was from its start.
    pub mark: Option<Spot>,
    pub span: f32,
}

/// The passages that led somewhere. Trails share their beginnings.
#[derive(Clone, Default)]
pub struct Trail(Option<Rc<(Trail, Passage)>>);

impl Passage {
    pub fn new(plan: Move, end: &Reading, ticks: Range<u32>) -> Self {
        Self {
            plan,
            ticks,
            end: end.spot,
            support: end.support,
            mark: None,
            span: 0.0,
        }
    }

    /// The plan for a start that is not quite the same: a leap takes off at the same place.
    pub fn loose_plan(&self) -> Move {
        let mut plan = self.plan.clone();
        if let (Move::Leap(leap), Some(mark)) = (&mut plan, self.mark)
            && let Cue::Tick(tick @ 1..) = leap.cue
        {
            leap.cue = Cue::Mark(mark, 2 * tick + 30);
        }
        plan
    }
}

impl Trail {
    pub fn then(&self, passage: Passage) -> Self {
        Self(Some(Rc::new((self.clone(), passage))))
    }

    pub fn last(&self) -> Option<&Passage> {
        self.0.as_deref().map(|(_, passage)| passage)
    }

    pub fn passages(&self) -> Vec<Passage> {
        let links = std::iter::successors(self.0.as_deref(), |(before, _)| before.0.as_deref());
        let mut passages: Vec<_> = links.map(|(_, passage)| passage.clone()).collect();
        passages.reverse();
        passages
    }
}

/// Link by link, since a long trail would overflow the stack.
impl Drop for Trail {
    fn drop(&mut self) {
        while let Some((mut before, _)) = self.0.take().and_then(Rc::into_inner) {
            self.0 = before.0.take();
        }
    }
}
