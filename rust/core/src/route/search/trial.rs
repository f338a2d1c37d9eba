//! Making moves for a job, and noting what comes of them.

use glam::Vec3;

use super::graph::Arrival;
use super::graph::{Cell, NodeId};
use super::proposal::Subject;
use super::proposal::{Attempt, Proposal, Site, Target};
use crate::moves::{Move, Wait};
use crate::rollout::{Fault, Gait, Rollout, Runner, Support};

/// A player who drifts this many metres from where it waits has not stayed there.
const DRIFT: f32 = 1.0;

/// A way to a mark: to a node, and by some moves from there.
#[derive(Clone)]
pub(in crate::route) struct Way {
    pub from: NodeId,
    pub moves: Vec<Move>,
    pub survives: bool,
}

#[derive(Default)]
pub(super) struct Harvest {
    pub arrivals: Vec<Arrival>,
    pub ways: Vec<(usize, Way)>,
    pub obstacles: Vec<(Subject, Vec3)>,
    /// Where a flight began that went past all that is aimed at.
    pub long_flight: Option<Vec3>,
    pub steps: u64,
    pub is_out_of_steps: bool,
}

/// A job at work.
pub(super) struct Trial<'a> {
    pub site: &'a Site<'a>,
    pub rollout: Rollout<'a>,
    pub node: NodeId,
    /// The wait before each attempt.
    pub lead: Option<Move>,
    pub harvest: Harvest,
    /// What has stopped the present proposal, and may not another time.
    pub hindrances: Vec<Subject>,
    /// The metres by which its flights have missed their aim, at the least.
    pub miss: f32,
}

impl Trial<'_> {
    /// Makes `moves` from `start`, and tells whether they got to what `proposal` is after.
    pub fn make(&mut self, start: &Runner, moves: &[Move], proposal: &Proposal) -> bool {
        let (mut runner, mut has_flown) = (start.clone(), false);
        let made = moves.iter().try_for_each(|it| {
            it.make_while(&mut self.rollout, &mut runner, |_, runner, _| {
                has_flown |= runner.reading.support.is_none();
                true
            })
        });
        let can_go_back = !has_flown && runner.reading.spot.carrier == start.reading.spot.carrier;
        self.conclude(runner, moves, made, proposal, can_go_back)
    }

    /// Notes what has come of `moves`, and tells whether they got to what `proposal` is after.
    pub fn conclude(
        &mut self,
        runner: Runner,
        moves: &[Move],
        made: Result<(), Fault>,
        proposal: &Proposal,
        can_go_back: bool,
    ) -> bool {
        self.forget_marks_if_unsafe(&runner);
        let has_arrived = self.has_arrived(&runner, made, proposal);
        self.note_ways(moves, made.is_ok());
        let met = self.rollout.take_met();
        if !has_arrived {
            self.note_obstacles(met, made, runner.feet());
        }
        let (level, cell) = (self.site.level, Cell::of(&runner.reading));
        let is_known = self
            .site
            .graph
            .held_until(level, cell, runner.tick())
            .is_some()
            || (self.harvest.arrivals.iter()).any(|it| Cell::of(&it.runner.reading) == cell);
        if made.is_ok() && runner.reading.support.is_some() && !is_known {
            let (safe_until, waiting_gait) = self.safe_span(&runner);
            self.harvest.arrivals.push(Arrival {
                from: self.node,
                moves: self.lead.iter().chain(moves).cloned().collect(),
                runner,
                safe_until,
                waiting_gait,
                can_go_back,
            });
        }
        has_arrived
    }

    pub fn has_arrived(
        &self,
        runner: &Runner,
        made: Result<(), Fault>,
        proposal: &Proposal,
    ) -> bool {
        let (level, now) = (self.site.level, &runner.reading);
        let offset = level.locate(proposal.spot, now.tick) - now.feet;
        let near = if matches!(proposal.attempt, Attempt::Any(_)) {
            0.3
        } else {
            1.5
        };
        match (proposal.target, now.support.filter(|_| made.is_ok())) {
            (Target::Mark(mark), _) => self.rollout.reached.contains(&mark),
            (_, None) => false,
            (Target::Floor, Some(Support::Grip)) => offset.length() < near + level.profile.height,
            (Target::Floor, Some(_)) => offset.with_y(0.0).length() < near && offset.y.abs() < 0.5,
            (Target::Zone(_), Some(support)) => support != Support::Ground,
            (Target::Unknown, Some(_)) => matches!(proposal.attempt, Attempt::Any(_)),
        }
    }

    pub fn held_until(&self, proposal: &Proposal, tick: u32) -> Option<u32> {
        let (site, level) = (self.site, self.site.level);
        let is_reached = match proposal.target {
            Target::Floor => {
                let cell = Cell::at(proposal.spot, Some(Support::Ground));
                let mut arrivals = self.harvest.arrivals.iter();
                let here = arrivals
                    .find(|it| Cell::of(&it.runner.reading) == cell)
                    .map(|it| it.safe_until);
                return here.or_else(|| site.graph.floor_held_until(level, proposal.spot, tick));
            }
            Target::Mark(mark) => {
                !site.marks.contains(&mark) || self.harvest.ways.iter().any(|it| it.0 == mark)
            }
            Target::Zone(zone) => site.graph.has_been_in(zone),
            Target::Unknown => false,
        };
        is_reached.then_some(u32::MAX)
    }

    /// For marks that `runner` has reached at a time when it could not stay there.
    pub fn forget_marks_if_unsafe(&mut self, runner: &Runner) {
        if !self.rollout.reached.is_empty() && !Wait::has_grace(&mut self.rollout, runner) {
            self.rollout.reached.clear();
            (self.hindrances).extend(self.site.hazards_near(self.rollout.reach_of(runner)));
        }
    }

    pub fn note_ways(&mut self, moves: &[Move], survives: bool) {
        for mark in std::mem::take(&mut self.rollout.reached) {
            let moves = self.lead.iter().chain(moves).cloned().collect();
            self.harvest.ways.push((
                mark,
                Way {
                    from: self.node,
                    moves,
                    survives,
                },
            ));
        }
    }

    fn note_obstacles(&mut self, met: Vec<usize>, made: Result<(), Fault>, place: Vec3) {
        let geometry = self.site.level.geometry();
        let stopper = match made {
            Err(Fault::Noticed(guard)) => Some(Subject::Guard(guard)),
            Err(Fault::Killed(area)) => area.map(Subject::Body),
            _ => None,
        };
        for subject in met.into_iter().map(Subject::Body).chain(stopper) {
            let passes = match subject {
                Subject::Body(it) => {
                    geometry.changes(it)
                        && geometry
                            .first_state(it)
                            .is_some_and(|it| !it.shapes_the_way())
                }
                _ => true,
            };
            self.hindrances.extend(passes.then_some(subject));
            self.harvest.obstacles.push((subject, place));
        }
    }

    /// The last tick to which `runner` can wait where it is, and the gait for that.
    fn safe_span(&mut self, runner: &Runner) -> (u32, Gait) {
        let (site, level) = (self.site, self.site.level);
        let is_steady = site
            .hazards_near(self.rollout.reach_of(runner))
            .next()
            .is_none();
        if is_steady || runner.reading.is_on(Support::Spring) {
            return (u32::MAX, Gait::Walk);
        }
        let wanted = std::mem::take(&mut self.rollout.wanted);
        let can_hide = level.rules.calm_share.is_some()
            && level.profile.may.crouch
            && runner.reading.is_on(Support::Ground);
        let mut span = (self.wait_out(runner.clone(), Gait::Walk), Gait::Walk);
        if can_hide && span.0 != u32::MAX {
            let crouched = self.wait_out(runner.clone(), Gait::Sneak);
            span = if crouched > span.0 {
                (crouched, Gait::Sneak)
            } else {
                span
            };
        }
        self.rollout.wanted = wanted;
        self.rollout.take_met();
        span
    }

    fn wait_out(&mut self, mut runner: Runner, gait: Gait) -> u32 {
        let (level, at) = (self.site.level, runner.reading.spot);
        let end = (runner.tick() + self.site.patience)
            .min(level.last_change().max(runner.tick()) + level.ticks(5.0));
        while runner.tick() < end {
            let (before, until) = (runner.tick(), runner.tick() + 6 - runner.tick() % 6);
            let waited = Wait { at, gait, until }.make(&mut self.rollout, &mut runner);
            if waited.is_err() || level.locate(at, until).distance(runner.feet()) > DRIFT {
                return before;
            }
        }
        u32::MAX
    }
}
