//! Trying the moves of one kind from one node, at one time.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use glam::Vec3;

use super::graph::NodeId;
use super::proposal::{Attempt, Proposal, Site, Target};
use super::proposal::{Effort, Subject};
use super::trial::{Harvest, Trial};
use super::{flight, leaps, walks};
use crate::geometry::{Body, Bounds};
use crate::moves::{Move, Push, Wait};
use crate::rollout::{Gait, Rollout, Runner, Support};
use crate::track::digest;

/// A leap is tried thoroughly if it has come within this many metres of its aim.
const NEAR_MISS: f32 = 2.5;

pub(super) struct Job {
    pub node: NodeId,
    pub effort: Effort,
    pub departure: u32,
    /// The metres by which its leap has missed, with less effort.
    pub miss: f32,
    /// Those that are still open, of the proposals that do not depend on the time.
    proposals: Option<Vec<Proposal>>,
    /// The player after its last wait. `None` is as it came to the node.
    waiting: Option<Arc<Runner>>,
    /// Each stands for a proposal that has failed, and for how the level stood then.
    failures: HashSet<u64>,
    causes: BTreeSet<Subject>,
}

/// The work that a job leaves.
#[derive(Default)]
pub(super) struct Sequel {
    pub harder: Vec<Job>,
    pub later: Option<Job>,
    /// A leap that no way of pressing has made.
    pub near_miss: Option<Job>,
    /// Its leap has failed, and would at any time.
    pub is_hopeless: bool,
}

impl Job {
    pub fn new(node: NodeId, effort: Effort, departure: u32) -> Self {
        Self {
            node,
            effort,
            departure,
            miss: 0.0,
            proposals: None,
            waiting: None,
            failures: HashSet::new(),
            causes: BTreeSet::new(),
        }
    }

    /// Of a job that is one leap.
    pub fn leap(&self) -> Option<&Proposal> {
        self.proposals
            .as_ref()
            .filter(|_| matches!(self.effort, Effort::Leap | Effort::Thorough))?
            .first()
    }

    pub fn waits_on(&self) -> impl Iterator<Item = Subject> {
        self.causes.iter().copied()
    }

    pub fn run<'a>(mut self, site: &'a Site<'a>, mut rollout: Rollout<'a>) -> (Harvest, Sequel) {
        const FARTHEST_MARK: f32 = 40.0;
        let (level, node) = (site.level, &site.graph[self.node]);
        let is_near = |&mark: &usize| {
            level
                .bounds_of_mark(mark, self.departure)
                .is_none_or(|it| it.distance(node.runner.feet()) < FARTHEST_MARK)
        };
        rollout.wanted = site.marks.iter().copied().filter(is_near).collect();
        let mut runner = self
            .waiting
            .take()
            .map_or_else(|| node.runner.clone(), Arc::unwrap_or_clone);
        let lead = (self.departure > node.runner.tick()).then_some(Move::Wait(Wait {
            at: node.runner.reading.spot,
            gait: node.waiting_gait,
            until: self.departure,
        }));
        let mut trial = Trial {
            site,
            rollout,
            node: self.node,
            lead,
            harvest: Harvest::default(),
            hindrances: Vec::new(),
            miss: f32::MAX,
        };
        let waited = trial
            .lead
            .as_ref()
            .map_or(Ok(()), |it| it.make(&mut trial.rollout, &mut runner));
        trial.forget_marks_if_unsafe(&runner);
        trial.note_ways(&[], waited.is_ok());
        let sequel = waited.map(|()| self.work(&mut trial, runner));
        let (steps, is_out_of_steps) = (trial.rollout.steps, trial.rollout.is_out_of_steps());
        (
            Harvest {
                steps,
                is_out_of_steps,
                ..trial.harvest
            },
            sequel.unwrap_or_default(),
        )
    }

    fn work(mut self, trial: &mut Trial, runner: Runner) -> Sequel {
        let mut sequel = Sequel::default();
        let (site, level) = (trial.site, trial.site.level);
        let is_first = self.departure == site.graph[self.node].runner.tick();
        self.waiting = (!is_first).then(|| runner.clone().into());
        let (fixed, passing) = self.propose(site, &runner, self.proposals.is_none());
        let (mut open, mut failed) = (self.proposals.take().unwrap_or(fixed), Vec::new());
        if self.effort == Effort::Aim {
            let leaps = std::mem::take(&mut open).into_iter().chain(passing);
            sequel
                .harder
                .extend(leaps.map(|it| self.harder(Effort::Leap, Some(it))));
        } else {
            open.retain(|proposal| self.attempt(trial, &runner, proposal, &mut failed));
            for proposal in &passing {
                self.attempt(trial, &runner, proposal, &mut Vec::new());
            }
        }
        match self.effort {
            Effort::Walk if is_first => sequel.harder.push(self.harder(Effort::Aim, None)),
            Effort::Leap | Effort::Thorough => {
                // What moves is aimed at anew each time.
                open.retain(|it| it.spot.carrier.or(runner.reading.spot.carrier).is_none());
                sequel.is_hopeless = !failed.is_empty() && open.is_empty();
                let near = failed.pop().filter(|_| trial.miss < NEAR_MISS);
                let again = near.map(|it| Job {
                    miss: trial.miss,
                    ..self.harder(Effort::Thorough, Some(it))
                });
                match is_first && self.effort == Effort::Leap {
                    true => sequel.harder.extend(again),
                    false => sequel.near_miss = again,
                }
            }
            _ => {}
        }
        let range = if self.effort == Effort::Aim {
            leaps::range(level, &runner.reading)
        } else {
            1.0
        };
        let around = level
            .upright
            .bounds_out(Bounds::at(runner.feet()).grown(range));
        let is_carrier = |&it: &usize| {
            level.geometry().moves(it)
                && level
                    .geometry()
                    .first_state(it)
                    .is_some_and(Body::is_terrain)
        };
        let carriers: Vec<_> = level
            .geometry()
            .changing_in(around)
            .filter(is_carrier)
            .map(Subject::Body)
            .collect();
        let has_carriers =
            !carriers.is_empty() && matches!(self.effort, Effort::Walk | Effort::Aim);
        self.causes.extend(carriers);

        // Guards are slow to change, and there are many places to wait at near them.
        let is_for_guards = self.causes.iter().all(|it| matches!(it, Subject::Guard(_)));
        let pause = self
            .effort
            .timing()
            .0
            .max(if is_for_guards { 0.2 } else { 0.0 });
        self.departure += level.ticks(pause);
        let can_wait = self.departure <= site.graph[self.node].safe_until
            && !runner.reading.is_on(Support::Spring);
        if can_wait && (has_carriers || !open.is_empty()) {
            self.proposals = Some(open);
            sequel.later = Some(self);
        }
        sequel
    }

    /// Those that stay as they are, if they are `wanted`, and those that are for this time only.
    fn propose(
        &self,
        site: &Site,
        runner: &Runner,
        wanted: bool,
    ) -> (Vec<Proposal>, Vec<Proposal>) {
        let now = &runner.reading;
        let is_carried = now.spot.carrier.is_some();
        let of = |to_carriers| match self.effort {
            Effort::Walk => walks::propose(site, now, to_carriers),
            Effort::Aim => leaps::propose(site, now, to_carriers),
            Effort::Settle | Effort::Leap | Effort::Thorough => Vec::new(),
        };
        match self.effort {
            Effort::Settle => {
                let settle = Move::Push(Push {
                    stick: Vec3::ZERO,
                    gait: Gait::Walk,
                    ticks: 1,
                });
                let attempt = Attempt::Any(vec![settle]);
                (
                    Vec::new(),
                    vec![Proposal {
                        target: Target::Unknown,
                        spot: now.spot,
                        attempt,
                    }],
                )
            }
            _ if is_carried => (Vec::new(), [of(true), of(false)].concat()),
            _ => (if wanted { of(false) } else { Vec::new() }, of(true)),
        }
    }

    /// From the same place at the same time.
    fn harder(&self, effort: Effort, proposal: Option<Proposal>) -> Job {
        Job {
            proposals: proposal.map(|it| vec![it]),
            waiting: self.waiting.clone(),
            ..Job::new(self.node, effort, self.departure)
        }
    }

    /// Tells whether the proposal is worth another try later.
    fn attempt(
        &mut self,
        trial: &mut Trial,
        runner: &Runner,
        proposal: &Proposal,
        failed: &mut Vec<Proposal>,
    ) -> bool {
        let (site, level, tick) = (trial.site, trial.site.level, runner.tick());
        let duration = level.ticks(self.effort.timing().1);
        let aim = level.locate(proposal.spot, tick);
        let margin = level.profile.radius
            + if self.effort == Effort::Walk {
                0.3
            } else {
                1.5
            };
        let way = Bounds::around([runner.feet(), aim, aim + Vec3::Y * level.profile.height])
            .grown(margin);
        let way = level.upright.bounds_out(way);
        let held_until = trial.held_until(proposal, tick + duration / 2);
        if held_until == Some(u32::MAX) {
            return false;
        }
        let terrain: Vec<_> = (level.geometry().changing_in(way))
            .filter(|&it| {
                level
                    .geometry()
                    .first_state(it)
                    .is_some_and(Body::shapes_the_way)
            })
            .collect();
        self.causes
            .extend(terrain.iter().map(|&it| Subject::Body(it)));
        if held_until.is_some() {
            self.causes.extend(site.hazards_near(way));
            return true;
        }
        let look = |index: usize, tick| {
            let is_there = level
                .geometry()
                .body(index, tick)
                .is_some_and(|it| it.bounds().meets(way));
            if is_there {
                level.geometry().track(index).look_at(tick)
            } else {
                0
            }
        };
        let moments = [
            tick,
            tick + duration / 2,
            tick + duration + level.rules.late_ticks,
        ];
        // A walk is cheap, and may turn on less than a guard's look shows.
        let minds_looks = self.effort != Effort::Walk;
        let guards = level
            .timeline
            .guards_near(way)
            .filter(|_| minds_looks && level.rules.calm_share.is_some());
        let guards: Vec<_> = guards
            .map(|it| moments.map(|tick| level.timeline.guards[it].look_at(tick)))
            .collect();
        let bodies = level
            .geometry()
            .changing_in(way)
            .filter(|it| minds_looks || terrain.contains(it));
        let looks: Vec<_> = bodies
            .map(|it| moments.map(|tick| look(it, tick)))
            .collect();
        let situation = digest((
            (proposal.spot.local * 8.0).as_ivec3(),
            proposal.spot.carrier,
            proposal.attempt.kind(),
            looks,
            guards,
            minds_looks.then(|| runner.exposure.is_empty()),
        ));
        if self.failures.contains(&situation) {
            return !terrain.is_empty() || !self.causes.is_empty();
        }

        let has_arrived = match &proposal.attempt {
            Attempt::Any(moves) => moves
                .iter()
                .any(|it| trial.make(runner, std::slice::from_ref(it), proposal)),
            Attempt::Flight(run_up, leap) => {
                flight::explore(trial, runner, proposal, (run_up, leap), self.effort)
            }
        };
        let hindrances = std::mem::take(&mut trial.hindrances);
        if has_arrived {
            let is_for_good = trial
                .held_until(proposal, tick + duration)
                .is_none_or(|it| it == u32::MAX);
            self.causes
                .extend(site.hazards_near(way).filter(|_| !is_for_good));
            return !is_for_good;
        } else if hindrances.is_empty() {
            self.failures.insert(situation);
            failed.extend((!matches!(proposal.target, Target::Unknown)).then(|| proposal.clone()));
        } else if minds_looks {
            self.failures.insert(situation);
        }
        self.causes.extend(&hindrances);
        !terrain.is_empty() || !hindrances.is_empty()
    }
}
