//! One thing to try from a place, and how it went the last time.

use crate::route::course::Runner;
use crate::route::moves::Move;
use crate::route::space::Bounds;

/// An index among the places.
pub type PlaceId = usize;

pub struct Attempt<S> {
    pub intent: Intent,
    pub outcome: Outcome<S>,
    /// Those that are making it now. A flight may fork.
    pub walkers: u16,
    pub tries: u16,
    /// It is not made before this tick.
    pub due: u32,
    /// Where it has been.
    pub path: Bounds,
    /// The level has changed there since.
    pub is_stale: bool,
}

pub enum Intent {
    /// To the next cell in one of the eight directions.
    Walk(u8),
    /// The same, crouched. It also dives, and lets go of a ledge.
    Crawl(u8),
    /// The first of its kind. If it fails, variants may follow.
    First(Box<Move>),
    Variant(Box<Move>),
}

/// Of a flight that forks, the one that is latest in this list counts.
#[derive(Clone)]
pub enum Outcome<S> {
    Untried,
    /// It is not worth making again, whatever changes.
    Spent,
    Lost,
    Blocked,
    LeadsTo(PlaceId),
    Noticed(Runner<S>),
    /// It works, but one of its presses has a window of only this many ticks.
    Tight(u32),
    /// It was the first to get there.
    Opens(PlaceId),
}

impl<S> Attempt<S> {
    pub fn new(intent: Intent, due: u32, path: Bounds) -> Self {
        Self {
            intent,
            outcome: Outcome::Untried,
            walkers: 0,
            tries: 0,
            due,
            path,
            is_stale: false,
        }
    }

    pub fn plan(&self) -> Option<&Move> {
        match &self.intent {
            Intent::First(plan) | Intent::Variant(plan) => Some(plan),
            Intent::Walk(_) | Intent::Crawl(_) => None,
        }
    }

    pub fn is_untried(&self) -> bool {
        self.walkers == 0 && matches!(self.outcome, Outcome::Untried)
    }

    pub fn destination(&self) -> Option<PlaceId> {
        match self.outcome {
            Outcome::LeadsTo(place) | Outcome::Opens(place) => Some(place),
            _ => None,
        }
    }

    pub fn note(&mut self, outcome: Outcome<S>) {
        if outcome.rank() > self.outcome.rank() {
            self.outcome = outcome;
        }
    }
}

impl<S> Outcome<S> {
    fn rank(&self) -> (u8, u32) {
        match *self {
            Self::Untried => (0, 0),
            Self::Spent => (1, 0),
            Self::Lost => (2, 0),
            Self::Blocked => (3, 0),
            Self::LeadsTo(_) => (4, 0),
            Self::Noticed(_) => (5, 0),
            Self::Tight(ticks) => (6, ticks),
            Self::Opens(_) => (7, 0),
        }
    }
}
