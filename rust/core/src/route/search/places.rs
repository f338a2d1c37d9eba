//! The cells in which the mover has been supported.

use std::collections::{BTreeSet, HashMap};
use std::ops::{Index, IndexMut};

use glam::{IVec3, Vec3};

pub use super::attempt::PlaceId;
use super::attempt::{Attempt, Intent, Outcome};
use super::regions::Regions;
use crate::route::course::Runner;
use crate::route::moves::{Move, Passage, Trail};
use crate::route::profile::Gait;
use crate::route::reading::{Reading, Support};
use crate::route::space::{Bounds, Carrier, Spot};

/// The size of a cell, in metres. Water is plain and may be deep, so its cells are larger.
pub const CELL: f32 = 0.5;
const WATER_CELL: f32 = 1.0;
/// Where the mover is put, which need not be supported. It has one attempt: to settle.
pub const START: PlaceId = 0;

pub struct Place<S> {
    pub spot: Spot,
    /// Where that was when it was found.
    pub feet: Vec3,
    pub support: Support,
    pub tenancy: Tenancy<S>,
    pub attempts: Vec<Attempt<S>>,
    /// The places with an attempt that leads here.
    pub entrances: Vec<PlaceId>,
    /// How far from it its attempts have been.
    pub extent: f32,
    /// Until this tick a walker is on its way here.
    pub is_expecting_until: u32,
    pub outlook: Outlook,
    /// When it is to look for floors to jump to.
    pub aims_at: Option<u32>,
    pub leads_to_goal: bool,
}

pub enum Tenancy<S> {
    Held(Resident<S>),
    /// Nobody can stay: it is slippery, or on the way up a ledge.
    Untenable,
    /// Something came and pushed its resident away.
    Disturbed,
    /// A guard noticed its resident, as this state.
    Watched(Runner<S>),
}

/// A state that waits in a place, to make its attempts later.
pub struct Resident<S> {
    pub runner: Runner<S>,
    pub gait: Gait,
    /// For how many steps it has not moved.
    pub still: u32,
    trail: Trail,
    /// The tick at which the trail ends.
    since: u32,
}

/// Which floors a place looks for, to jump to.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Outlook {
    Nothing,
    /// It is in the open, where only a floor overhead takes a jump.
    Overhead,
    /// It is at an edge or a wall.
    AllRound,
}

pub struct Places<S> {
    list: Vec<Place<S>>,
    by_cell: HashMap<(Option<Carrier>, IVec3, Support), PlaceId>,
    pub regions: Regions,
    /// Those that may have something to do.
    pub busy: BTreeSet<PlaceId>,
}

pub fn cell_size(support: Support) -> f32 {
    match support {
        Support::Water => WATER_CELL,
        _ => CELL,
    }
}

impl<S> Resident<S> {
    pub fn new(runner: Runner<S>, gait: Gait, trail: Trail, since: u32) -> Self {
        Self {
            runner,
            gait,
            still: 0,
            trail,
            since,
        }
    }

    /// With its wait until the end of `tick`.
    pub fn trail_until(&self, tick: u32) -> Trail {
        if tick == self.since {
            return self.trail.clone();
        }
        let wait = Move::Wait {
            until: tick,
            gait: self.gait,
            at: None,
        };
        (self.trail).then(Passage::new(wait, self.runner.reading(), self.since..tick))
    }

    pub fn duck_after(&mut self, tick: u32) {
        (self.trail, self.since) = (self.trail_until(tick), tick);
        (self.gait, self.still) = (Gait::Sneak, 0);
    }
}

impl<S> Place<S> {
    pub fn resident(&self) -> Option<&Resident<S>> {
        match &self.tenancy {
            Tenancy::Held(resident) => Some(resident),
            _ => None,
        }
    }

    pub fn has_untried_attempts(&self) -> bool {
        self.aims_at.is_some() || self.attempts.iter().any(Attempt::is_untried)
    }

    /// Whether it is worth going there again.
    pub fn is_wanted(&self) -> bool {
        match self.tenancy {
            Tenancy::Held(_) => false,
            Tenancy::Untenable => self.attempts.iter().any(Attempt::is_untried),
            Tenancy::Disturbed | Tenancy::Watched(_) => true,
        }
    }
}

impl<S> Places<S> {
    pub fn starting_at(reading: &Reading) -> Self {
        let mut places = Self {
            list: Vec::new(),
            by_cell: HashMap::new(),
            regions: Regions::default(),
            busy: BTreeSet::new(),
        };
        places.push(reading, Support::Ground);
        places.add_attempt(START, Intent::Walk(0), 0);
        places[START].attempts[0].walkers = 1;
        places
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn ids(&self) -> std::ops::Range<PlaceId> {
        START + 1..self.list.len()
    }

    /// Whether the mover's first fall ended nowhere, though no guard stopped it.
    pub fn is_start_a_void(&self) -> bool {
        self.ids().is_empty() && matches!(self[START].attempts[0].outcome, Outcome::Lost)
    }

    pub fn find(&self, spot: Spot, support: Support) -> Option<PlaceId> {
        self.find_beside(spot, support, IVec3::ZERO)
    }

    /// One in the same column of cells that is at about the same height.
    pub fn find_near(&self, spot: Spot, support: Support) -> Option<PlaceId> {
        let mut heights = [0, -1, 1].into_iter();
        heights.find_map(|y| self.find_beside(spot, support, IVec3::Y * y))
    }

    pub fn find_beside(&self, spot: Spot, support: Support, offset: IVec3) -> Option<PlaceId> {
        let size = cell_size(support);
        let key = (spot.carrier, spot.cell(size, size) + offset, support);
        self.by_cell.get(&key).copied()
    }

    pub fn add(&mut self, reading: &Reading, support: Support) -> PlaceId {
        let (size, id) = (cell_size(support), self.push(reading, support));
        let key = (reading.spot.carrier, reading.spot.cell(size, size), support);
        self.by_cell.insert(key, id);
        id
    }

    pub fn add_attempt(&mut self, id: PlaceId, intent: Intent, due: u32) {
        self.busy.insert(id);
        let place = &mut self.list[id];
        let attempt = Attempt::new(intent, due, Bounds::at(place.feet));
        let is_spent = |it: &&mut Attempt<S>| matches!(it.outcome, Outcome::Spent);
        match place.attempts.iter_mut().find(is_spent) {
            Some(spent) => *spent = attempt,
            None => place.attempts.push(attempt),
        }
    }

    pub fn add_entrance(&mut self, from: PlaceId, to: PlaceId) {
        if !self[to].entrances.contains(&from) {
            self[to].entrances.push(from);
        }
    }

    pub fn vacate(&mut self, id: PlaceId, why: Tenancy<S>) {
        self.list[id].tenancy = why;
        self.busy.extend(&self.list[id].entrances);
    }

    pub fn floor(&self) -> Vec<Vec3> {
        let places = self.ids().map(|id| &self[id]);
        let on_ground = places.filter(|place| place.support == Support::Ground);
        on_ground.map(|place| place.feet).collect()
    }

    fn push(&mut self, reading: &Reading, support: Support) -> PlaceId {
        self.regions.add_place();
        self.list.push(Place {
            spot: reading.spot,
            feet: reading.feet,
            support,
            tenancy: Tenancy::Untenable,
            attempts: Vec::with_capacity(8),
            entrances: Vec::new(),
            extent: 2.0 * cell_size(support),
            is_expecting_until: 0,
            outlook: Outlook::Nothing,
            aims_at: None,
            leads_to_goal: false,
        });
        self.list.len() - 1
    }
}

impl<S> Index<PlaceId> for Places<S> {
    type Output = Place<S>;

    fn index(&self, id: PlaceId) -> &Place<S> {
        &self.list[id]
    }
}

impl<S> IndexMut<PlaceId> for Places<S> {
    fn index_mut(&mut self, id: PlaceId) -> &mut Place<S> {
        &mut self.list[id]
    }
}
