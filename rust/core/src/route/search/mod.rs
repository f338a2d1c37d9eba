//! Spreading over a level, the most promising work first.
//!
//! A node is a state in which something holds the player, with the span of time for which it could
//! wait there. Arriving earlier in a span is never worse, so a cell has one node for each. The
//! frontier holds jobs: each tries the moves of one kind from one node, and comes back later in the
//! level's time if something that changes was in the way.
//!
//! Jobs run in batches, on any number of threads, and are merged in a fixed order.

mod corridor;
mod flight;
mod frontier;
mod graph;
mod job;
mod leaps;
mod presses;
mod proposal;
mod trial;
mod walks;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet};
use std::sync::Arc;

use foldhash::HashMap;
use glam::{IVec3, Vec3};
use rayon::prelude::*;

use self::graph::Arrival;

pub(super) use self::graph::{Cell, Graph, NodeId};
use self::job::Job;
use self::job::Sequel;
use self::proposal::Effort;
use self::proposal::Site;
pub use self::proposal::Subject;
use self::trial::Harvest;
use self::trial::Way;
use crate::geometry::Bounds;
use crate::moves::{CELL, Floors, Move};
use crate::rollout::{Level, Rollout, Runner, Scripts};
use crate::timeline::Reach;

/// Each takes about 1.5 KB.
const MOST_NODES: usize = 300_000;
/// A player who starts in the air at more metres a second than this can steer its flight.
const THROWN_SPEED: f32 = 1.0;

/// What a search is after. Marks are given by their indices.
#[derive(Clone, Default)]
pub(super) struct Query {
    /// It heads for these.
    pub goals: Vec<usize>,
    /// It also notes a way to each of these that it comes across.
    pub others: Vec<usize>,
    pub until: Until,
    /// Only a way that the player survives counts.
    pub must_survive: bool,
    /// Reaching any of these cells ends the search too.
    pub exits: Option<Arc<HashSet<Cell>>>,
}

#[derive(Clone, Default)]
pub(super) enum Until {
    #[default]
    AllGoals,
    /// All the goals of any one of these sets.
    AnySet(Vec<Vec<usize>>),
    Exhausted,
}

/// In ticks of the level, but for the steps.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub steps: u64,
    pub time: u32,
    /// It waits this long for something that has begun to repeat itself.
    pub patience: u32,
    /// It gives up after this many steps that bring it no nearer to a goal.
    pub stall: u64,
    /// It does not even head for a goal that is switched off.
    pub is_hasty: bool,
}

/// What cut the work short.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    Steps,
    Time,
    Area,
}

pub(super) struct Search {
    pub query: Query,
    pub graph: Graph,
    pub ways: BTreeMap<usize, Way>,
    /// The node at which it has come to one of the query's exits.
    pub exit: Option<NodeId>,
    /// For each thing that has stopped a move: the space in which it did.
    pub obstacles: BTreeMap<Subject, Bounds>,
    /// What it was still waiting on when time ran out, since that kept doing something new.
    pub unsettled: BTreeSet<Subject>,
    /// Where a flight began that went past all that is aimed at.
    pub long_flight: Option<Vec3>,
    pub limit: Option<Limit>,
    /// For each block, the leap at it that missed by the fewest metres.
    near_misses: BTreeMap<[i32; 3], Job>,
    /// How many nodes it had when it was stretched.
    sure_nodes: usize,
    /// By cost in milliseconds, and then by age.
    frontier: BinaryHeap<Reverse<(u64, usize)>>,
    jobs: HashMap<usize, Job>,
    job_count: usize,
    /// For each kind of leap, the lengths of those that have failed.
    failures: HashMap<[IVec3; 3], Vec<f32>>,
    spent: HashMap<(IVec3, bool), u64>,
    /// Those that have waited as long as is of use, unless something new happens.
    parked: Vec<Job>,
    /// The latest tick at which the player first came to any cell.
    pub last_news: u32,
    /// The least metres to a goal so far, and the steps that it has taken since.
    nearest: (f32, u64),
    /// It has stalled on its way to the goals, and now heads for the other marks.
    is_wandering: bool,
}

impl Search {
    pub fn new(level: &Level, start: Runner, query: Query) -> Self {
        let mut search = Self {
            query,
            last_news: start.tick(),
            graph: Graph::starting_at(start),
            ways: BTreeMap::new(),
            exit: None,
            obstacles: BTreeMap::new(),
            unsettled: BTreeSet::new(),
            long_flight: None,
            limit: None,
            near_misses: BTreeMap::new(),
            sure_nodes: usize::MAX,
            frontier: BinaryHeap::new(),
            jobs: HashMap::default(),
            job_count: 0,
            nearest: (f32::MAX, 0),
            is_wandering: false,
            failures: HashMap::default(),
            spent: HashMap::default(),
            parked: Vec::new(),
        };
        search.queue(level, Job::new(0, Effort::Settle, search.last_news));
        let now = &search.graph[0].runner.reading;
        if now.support.is_none() && now.velocity.length() > THROWN_SPEED {
            search.queue(level, Job::new(0, Effort::Aim, search.last_news));
        }
        let has_unplanned = level.profile.has_unplanned_air_jumps();
        search.long_flight = has_unplanned.then(|| search.graph[0].runner.feet());
        search
    }

    /// For a level that has turned out to change.
    pub fn restart(&mut self, level: &Level) {
        *self = Self::new(level, self.graph[0].runner.clone(), self.query.clone());
    }

    /// Goes on with the leaps that nearly worked, for a player who has been made better, and from
    /// each of `starts` too.
    pub fn stretch(&mut self, level: &Level, starts: Vec<Runner>) {
        self.sure_nodes = self.graph.len();
        self.failures.clear();
        for job in std::mem::take(&mut self.near_misses).into_values() {
            self.queue(level, job);
        }
        for start in starts {
            let tick = start.tick();
            let node = self.graph.add_start(start);
            self.queue(level, Job::new(node, Effort::Aim, tick));
        }
    }

    /// Goes on from `start` too.
    pub fn add_start(&mut self, level: &Level, start: Runner) {
        let tick = start.tick();
        let node = self.graph.add_start(start);
        self.queue(level, Job::new(node, Effort::Settle, tick));
    }

    /// Whether the real player can get to `node`.
    pub fn is_sure(&self, node: NodeId) -> bool {
        node < self.sure_nodes
    }

    pub fn is_exhausted(&self) -> bool {
        self.jobs.is_empty() && self.limit.is_none()
    }

    pub fn is_watched(&self) -> bool {
        (self.obstacles.keys()).any(|it| matches!(it, Subject::Guard(_)))
    }

    /// Whether guards leave the player nowhere to stay. It may have set out at a bad time.
    pub fn is_cornered(&self) -> bool {
        self.is_exhausted()
            && self.is_watched()
            && self.graph.nodes().all(|it| it.1.safe_until < u32::MAX)
    }

    pub fn is_satisfied(&self) -> bool {
        let has_all = |marks: &Vec<usize>| marks.iter().all(|it| self.ways.contains_key(it));
        self.exit.is_some()
            || match &self.query.until {
                Until::AllGoals => has_all(&self.query.goals),
                Until::AnySet(sets) => sets.iter().any(has_all),
                Until::Exhausted => false,
            }
    }

    /// Whether it has given up with jobs left.
    pub fn has_stalled(&self, budget: Budget) -> bool {
        let is_done = || self.targets().next().is_none() && budget.stall != u64::MAX;
        self.is_wandering
            && (self.nearest.1 > budget.stall || is_done())
            && !self.is_satisfied()
            && !self.jobs.is_empty()
    }

    /// The marks that it is heading for.
    fn targets(&self) -> impl Iterator<Item = usize> {
        let marks = if self.is_wandering {
            &self.query.others
        } else {
            &self.query.goals
        };
        marks
            .iter()
            .copied()
            .filter(|it| !self.ways.contains_key(it))
    }

    /// The moves from the start to `mark`.
    pub fn route_to(&self, mark: usize) -> Option<Vec<Move>> {
        let way = self.ways.get(&mark)?;
        Some([self.graph.moves_to(way.from), way.moves.clone()].concat())
    }

    /// Returns the steps that it took.
    pub fn run(
        &mut self,
        Batch(jobs): Batch,
        level: &Level,
        floors: &Floors,
        scripts: Option<&dyn Scripts>,
        budget: Budget,
    ) -> u64 {
        let is_open = |mark: &usize| self.ways.get(mark).is_none_or(|it| !it.survives);
        let marks = |list: &[usize]| list.iter().copied().filter(is_open).collect::<Vec<_>>();
        let (goals, others) = (marks(&self.query.goals), marks(&self.query.others));
        let site = Site {
            level,
            floors,
            graph: &self.graph,
            marks: &[goals.as_slice(), &others].concat(),
            goals: &goals,
            patience: budget.patience,
        };
        let allowance = budget.steps / jobs.len() as u64;
        let accounts: Vec<_> = jobs
            .iter()
            .map(|it| {
                (
                    self.account(level, it),
                    it.effort.usual_steps(),
                    self.span(level, it).filter(|_| it.effort == Effort::Leap),
                )
            })
            .collect();
        let harvests: Vec<_> = match scripts {
            Some(_) => jobs
                .into_iter()
                .map(|job| job.run(&site, Rollout::new(level, scripts, allowance)))
                .collect(),
            None => jobs
                .into_par_iter()
                .map(|job| job.run(&site, Rollout::new(level, None, allowance)))
                .collect(),
        };
        let steps = harvests.iter().map(|it| it.0.steps).sum();
        for ((harvest, sequel), (account, advance, span)) in harvests.into_iter().zip(accounts) {
            self.spent
                .entry(account)
                .and_modify(|it| *it = *it - advance + harvest.steps);
            if let Some((blocks, length)) = span.filter(|_| sequel.is_hopeless) {
                self.failures.entry(blocks).or_default().push(length);
            }
            self.merge(level, harvest, sequel, budget);
        }
        let is_off = |mark| {
            level
                .first_mark(mark)
                .is_none_or(|it| matches!(it.reach, Reach::Off(_)))
        };
        let is_hopeless =
            budget.is_hasty && !self.query.others.is_empty() && self.targets().all(is_off);
        if !self.is_wandering && (self.nearest.1 > budget.stall || is_hopeless) {
            (self.is_wandering, self.nearest) = (true, (f32::MAX, 0));
            self.resort(level);
        }
        steps
    }

    fn merge(&mut self, level: &Level, harvest: Harvest, sequel: Sequel, budget: Budget) {
        self.nearest.1 += harvest.steps;
        for (mark, way) in harvest.ways {
            let is_better = self
                .ways
                .get(&mark)
                .is_none_or(|it| way.survives && !it.survives);
            if is_better && (way.survives || !self.query.must_survive) {
                self.ways.insert(mark, way);
                if self.is_wandering || self.query.goals.contains(&mark) {
                    self.nearest = (f32::MAX, 0);
                }
            }
        }
        for (subject, place) in harvest.obstacles {
            let space = self.obstacles.entry(subject).or_insert(Bounds::EMPTY);
            *space = space.joined(Bounds::at(place));
        }
        for arrival in harvest.arrivals {
            self.arrive(level, arrival, budget);
        }
        self.long_flight = self.long_flight.or(harvest.long_flight);
        if let Some(job) = sequel.near_miss {
            let block = self.account(level, &job).0.to_array();
            if self
                .near_misses
                .get(&block)
                .is_none_or(|it| job.miss < it.miss)
            {
                self.near_misses.insert(block, job);
            }
        }
        sequel
            .harder
            .into_iter()
            .for_each(|job| self.queue(level, job));
        sequel
            .later
            .into_iter()
            .for_each(|job| self.requeue(level, job, budget));
        if harvest.is_out_of_steps {
            self.limit = Some(Limit::Steps);
        } else if self.graph.len() >= MOST_NODES {
            self.limit = Some(Limit::Area);
        }
    }

    fn arrive(&mut self, level: &Level, arrival: Arrival, budget: Budget) {
        let (tick, cell) = (arrival.runner.tick(), Cell::of(&arrival.runner.reading));
        if tick > budget.time {
            self.limit.get_or_insert(Limit::Time);
        } else if self.graph.held_until(level, cell, tick).is_none() {
            if !self.graph.has(cell) {
                self.last_news = self.last_news.max(tick);
            }
            let left = self.way_left(level, arrival.runner.feet(), tick);
            if left < self.nearest.0 - CELL {
                self.nearest = (left, 0);
            }
            let node = self.graph.add(level, cell, arrival);
            let is_exit = self
                .query
                .exits
                .as_ref()
                .is_some_and(|it| it.contains(&cell));
            self.exit = self.exit.or(is_exit.then_some(node));
            self.queue(level, Job::new(node, Effort::Walk, tick));
        }
    }
}

pub(super) struct Batch(Vec<Job>);

impl Batch {
    /// The latest tick that any of its jobs sets out at.
    pub fn departure(&self) -> Option<u32> {
        self.0.iter().map(|it| it.departure).max()
    }
}
