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
mod proposal;
mod trial;
mod walks;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet};
use std::sync::Arc;

use glam::IVec3;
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

/// Each takes about 1.5 KB.
const MOST_NODES: usize = 300_000;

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

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Until {
    #[default]
    AllGoals,
    AnyGoal,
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
    pub limit: Option<Limit>,
    /// By cost in milliseconds, and then by age.
    frontier: BinaryHeap<Reverse<(u64, usize)>>,
    jobs: BTreeMap<usize, Job>,
    job_count: usize,
    /// For each pair of blocks, the lengths of the leaps between them that have failed.
    failures: HashMap<[IVec3; 2], Vec<f32>>,
    spent: HashMap<(IVec3, bool), u64>,
    /// Those that have waited as long as is of use, unless something new happens.
    parked: Vec<Job>,
    /// The latest tick at which the player first came to any cell.
    pub last_news: u32,
    /// The least metres to a goal so far, and the steps that it has taken since.
    nearest: (f32, u64),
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
            limit: None,
            frontier: BinaryHeap::new(),
            jobs: BTreeMap::new(),
            job_count: 0,
            nearest: (f32::MAX, 0),
            failures: HashMap::new(),
            spent: HashMap::new(),
            parked: Vec::new(),
        };
        search.queue(level, Job::new(0, Effort::Settle, search.last_news));
        search
    }

    pub fn is_satisfied(&self) -> bool {
        let mut found = self.query.goals.iter().map(|it| self.ways.contains_key(it));
        self.exit.is_some()
            || match self.query.until {
                Until::AllGoals => found.all(|it| it),
                Until::AnyGoal => found.any(|it| it),
                Until::Exhausted => false,
            }
    }

    /// Whether it has given up with jobs left.
    pub fn has_stalled(&self, budget: Budget) -> bool {
        self.nearest.1 > budget.stall && !self.is_satisfied()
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
                if self.query.goals.contains(&mark) {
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
