//! Which jobs are done next, and which are not worth doing.

use std::cmp::Reverse;

use glam::{IVec3, Vec3};

use super::job::Job;
use super::proposal::{Proposal, Target};
use super::{Batch, Budget, Limit, Search, Subject};
use crate::rollout::Level;

/// Jobs in a batch. More keep more threads busy, and do more work that another job makes needless.
const BATCH: usize = 48;
/// A batch is smaller near the step limit, so that each of its jobs has this many steps left.
const LEAST_ALLOWANCE: u64 = 60_000;
/// How much a second of the way that is left counts for, against one that has passed. More finds a
/// route sooner, and a slower one.
const GREED: f32 = 4.0;
/// A metre of a leap counts for this many on foot, so that the shortest leap at a floor goes first.
const LEAP_WEIGHT: f32 = 1.2;
/// A leap is tried again this many seconds later for each metre by which it has missed.
const MISS_WEIGHT: f32 = 10.0;
/// Work in a block of this many metres is put off by a second for each this many steps that have been
/// spent there, so that a dead end near the goal does not take them all.
const BLOCK: f32 = 4.0;
const STEPS_IN_A_SECOND: f32 = 5000.0;
/// A job goes back into the frontier if its cost has risen by more milliseconds than this.
const RESORTING_COST: u64 = 250;
/// A leap is left out once this many shorter ones between the same two such blocks have failed.
const MOST_FAILURES: usize = 3;
const FAILURE_BLOCK: Vec3 = Vec3::new(2.0, 0.5, 2.0);
/// Seconds after the last change in a level for which a meter may still be draining.
const AFTERMATH: f32 = 3.0;

impl Search {
    /// Empty once it is over.
    pub fn next_batch(&mut self, level: &Level, budget: Budget) -> Batch {
        if self.frontier.is_empty() {
            for job in std::mem::take(&mut self.parked) {
                self.requeue(level, job, budget);
            }
        }
        let is_over = self.is_satisfied()
            || self.has_stalled(budget)
            || matches!(self.limit, Some(Limit::Steps | Limit::Area));
        let size = (1 + budget.steps / LEAST_ALLOWANCE).min(BATCH as u64);
        let mut jobs = Vec::new();
        while !is_over
            && jobs.len() < size as usize
            && let Some(Reverse((cost, id))) = self.frontier.pop()
            && let Some(job) = self.jobs.remove(&id)
        {
            if self.is_needless(level, &job) {
                continue;
            } else if self.cost(level, &job) > cost + RESORTING_COST {
                self.queue(level, job);
                continue;
            }
            // An advance, so that one batch is not all in one block.
            *self.spent.entry(self.account(level, &job)).or_default() += job.effort.usual_steps();
            jobs.push(job);
        }
        Batch(jobs)
    }

    /// For a job that waits for the level to change.
    pub(super) fn requeue(&mut self, level: &Level, job: Job, budget: Budget) {
        let (timeline, geometry) = (&level.timeline, level.geometry());
        let history = |subject| match subject {
            Subject::Body(index) => (
                geometry.track(index).last_change(),
                geometry.track(index).last_novelty(),
            ),
            Subject::Guard(index) => (level.last_change(), timeline.guards[index].last_novelty()),
            Subject::Mark(index) => (timeline.marks[index].last_change(), 0),
            Subject::Player => (0, 0),
        };
        let causes = job.waits_on().map(|it| (it, history(it)));
        let causes = causes
            .filter(|(_, (last_change, _))| job.departure <= last_change + level.ticks(AFTERMATH));
        let Some((subject, (_, novelty))) = causes.max_by_key(|(_, (_, novelty))| *novelty) else {
            return;
        };
        // What has gone one way for some time takes as long to come back.
        let round = 2 * novelty.saturating_sub(level.start);
        if job.departure > self.last_news + round.max(budget.patience) {
            self.parked.push(job);
        } else if job.departure <= budget.time {
            self.queue(level, job);
        } else if round > budget.patience {
            self.unsettled.insert(subject);
        } else {
            self.limit.get_or_insert(Limit::Time);
        }
    }

    pub(super) fn queue(&mut self, level: &Level, job: Job) {
        self.frontier
            .push(Reverse((self.cost(level, &job), self.job_count)));
        self.jobs.insert(self.job_count, job);
        self.job_count += 1;
    }

    /// For a search that has new targets.
    pub(super) fn resort(&mut self, level: &Level) {
        let costs = self
            .jobs
            .iter()
            .map(|(&id, job)| Reverse((self.cost(level, job), id)));
        self.frontier = costs.collect();
    }

    /// Where a job starts, and where it is to end.
    fn ends(&self, level: &Level, job: &Job) -> [Vec3; 2] {
        let feet = level.locate(self.graph[job.node].runner.reading.spot, job.departure);
        let aim = job
            .leap()
            .filter(|it| !matches!(it.target, Target::Unknown));
        [
            feet,
            aim.map_or(feet, |it| level.locate(it.spot, job.departure)),
        ]
    }

    /// Of a leap at a floor: its kind, which is its two blocks and how those move apart, and its length.
    pub(super) fn span(&self, level: &Level, job: &Job) -> Option<([IVec3; 3], f32)> {
        let leap = job.leap().filter(|it| matches!(it.target, Target::Floor))?;
        let (own, later) = (
            self.graph[job.node].runner.reading.spot,
            job.departure + level.ticks(1.0),
        );
        let [from, to] = self.ends(level, job);
        let drift = (level.locate(leap.spot, later) - to) - (level.locate(own, later) - from);
        let block = |it: Vec3| (it / FAILURE_BLOCK).floor().as_ivec3();
        Some((
            [block(from), block(to), (drift * 2.0).round().as_ivec3()],
            from.distance(to),
        ))
    }

    /// Whether its floor has been reached since, or shorter leaps like it have all failed.
    fn is_needless(&self, level: &Level, job: &Job) -> bool {
        let is_reached = |it: &Proposal| {
            self.graph
                .floor_held_until(level, it.spot, job.departure + level.ticks(0.6))
                == Some(u32::MAX)
        };
        self.span(level, job).is_some_and(|(blocks, length)| {
            let shorter = self
                .failures
                .get(&blocks)
                .into_iter()
                .flatten()
                .filter(|&&it| it < length - 0.01);
            job.leap().is_some_and(is_reached) || shorter.count() >= MOST_FAILURES
        })
    }

    /// Leaps count for the block that they aim at, so that failed ones never hold up a walk.
    pub(super) fn account(&self, level: &Level, job: &Job) -> (IVec3, bool) {
        (
            (self.ends(level, job)[1] / BLOCK).floor().as_ivec3(),
            job.leap().is_some(),
        )
    }

    /// In metres, to the nearest mark that it is heading for.
    pub(super) fn way_left(&self, level: &Level, feet: Vec3, tick: u32) -> f32 {
        let distances =
            (self.targets()).filter_map(|it| Some(level.bounds_of_mark(it, tick)?.distance(feet)));
        distances.reduce(f32::min).unwrap_or(0.0)
    }

    /// In milliseconds.
    fn cost(&self, level: &Level, job: &Job) -> u64 {
        let ([from, feet], profile) = (self.ends(level, job), &level.profile);
        let left = (self.way_left(level, feet, job.departure) + LEAP_WEIGHT * from.distance(feet))
            / profile.top_speed(profile.fastest_gait());
        let toil = self
            .spent
            .get(&self.account(level, job))
            .map_or(0.0, |&it| it as f32 / STEPS_IN_A_SECOND);
        let seconds = job.departure as f32 * profile.delta
            + GREED * left
            + job.effort.penalty()
            + MISS_WEIGHT * job.miss
            + toil;
        (seconds * 1000.0) as u64
    }
}
