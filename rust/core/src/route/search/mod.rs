//! Spreading over a level.
//!
//! The level is cut into cells. The first walker to be supported in a cell makes it a place, and a
//! copy of it stays there as the resident. A place has attempts: a walk in each direction, and
//! jumps that are added where a walk meets an edge. Each is made by a walker, and may be made again
//! from the resident once the level has changed. That is how a route comes to wait.

mod aiming;
mod arrival;
mod attempt;
mod claims;
mod floors;
mod forks;
mod horizon;
mod leaps;
mod places;
mod regions;
mod residents;
mod schedule;
mod traps;
mod walker;
mod walks;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use glam::Vec3;

use self::claims::Claims;
use self::floors::Floors;
use self::horizon::Horizon;
use self::places::{PlaceId, Places};
use self::walker::Walker;
use super::course::{Course, Limit};
use super::level::{Change, Level, Phase, Problem};
use super::moves::Passage;

/// Each takes about 1.4 KB.
const MOST_PLACES: usize = 250_000;
/// Seconds between two looks at which attempts are due.
const POLL_TIME: f32 = 0.1;
/// A level that has never changed is exhausted by a time limit that comes after this many seconds
/// with no news.
const STILL_PATIENCE: f32 = 5.0;

/// What a search found.
pub(super) struct Survey {
    /// By goal.
    pub routes: BTreeMap<usize, Vec<Passage>>,
    pub closest: BTreeMap<usize, Vec3>,
    pub floor: Vec<Vec3>,
    pub traps: Vec<Vec3>,
    pub limit: Option<Limit>,
}

struct Search<'a, L: Level> {
    course: &'a mut Course<L>,
    goals: &'a [usize],
    seeks_traps: bool,
    places: Places<L::Saved>,
    walkers: Vec<Walker<L::Saved>>,
    /// The places whose residents are not at rest.
    awake: BTreeSet<PlaceId>,
    floors: Floors,
    claims: Claims,
    horizon: Horizon,
    /// Since the last poll, by their ids.
    changes: BTreeMap<usize, Change>,
    has_changed: bool,
    /// The last tick that brought a new place, or anything else that leads on.
    last_news: u32,
    /// Until this tick it may still take up a jump that it has put off.
    picky_until: u32,
    routes: BTreeMap<usize, Vec<Passage>>,
    /// The regions that lead to a goal, once it has begun to seek ways out of the others.
    safe: HashSet<PlaceId>,
}

/// With `seeks_traps` it goes on past the goals, through the whole level.
pub(super) async fn survey<L: Level>(
    course: &mut Course<L>,
    goals: &[usize],
    seeks_traps: bool,
) -> Result<Survey, Problem> {
    let start = course.start();
    let mut search = Search {
        horizon: Horizon::new(&course.level, goals, start.reading().feet),
        places: Places::starting_at(start.reading()),
        walkers: vec![Walker::settling(start, course.tick())],
        last_news: course.tick(),
        picky_until: 0,
        course,
        goals,
        seeks_traps,
        awake: BTreeSet::new(),
        floors: Floors::default(),
        claims: Claims::default(),
        changes: BTreeMap::new(),
        has_changed: false,
        routes: BTreeMap::new(),
        safe: HashSet::new(),
    };
    let limit = search.run().await?;
    Ok(Survey {
        traps: match seeks_traps && limit.is_none() {
            true => search.traps(),
            false => Vec::new(),
        },
        floor: search.places.floor(),
        closest: search.horizon.closest(),
        routes: search.routes,
        limit,
    })
}

impl<L: Level> Search<'_, L> {
    async fn run(&mut self) -> Result<Option<Limit>, Problem> {
        loop {
            let phase = Phase::Searching(self.horizon.distance_left());
            self.course.next_tick(phase).await?;
            self.note_changes();
            if self
                .course
                .tick()
                .is_multiple_of(self.course.ticks(POLL_TIME))
            {
                self.poll();
            }
            self.tend_residents();
            self.advance_walkers();
            let delta = self.course.profile().delta;
            self.horizon.pass(delta, self.walkers.is_empty());

            if self.walkers.is_empty() && self.places.is_start_a_void() {
                return Err(NO_FLOOR.into());
            } else if self.routes.len() == self.goals.len() && !self.seeks_traps {
                return Ok(None);
            } else if let Some(end) = self.end() {
                return Ok(end);
            }
        }
    }

    /// Whether it is over, and if so, which limit cut it short.
    fn end(&self) -> Option<Option<Limit>> {
        let (now, budget) = (self.course.tick(), self.course.budget);
        let is_quiet_for =
            |seconds| now >= (self.last_news + self.course.ticks(seconds)).max(self.picky_until);
        if self.course.is_out_of_steps() {
            Some(Some(Limit::Steps))
        } else if self.places.len() >= MOST_PLACES {
            Some(Some(Limit::Area))
        } else if is_quiet_for(budget.patience) && !self.has_untried_attempts() {
            Some(None)
        } else if self.course.is_out_of_time() {
            let is_still = !self.has_changed && is_quiet_for(STILL_PATIENCE);
            Some((!is_still || self.has_untried_attempts()).then_some(Limit::Time))
        } else {
            None
        }
    }
}

const NO_FLOOR: &str = "the player never comes to stand anywhere. Put a floor under its start, on \
    a layer in its collision mask and clear of lethal zones";
