//! Finding the presses that get a leap to its aim.
//!
//! It starts with none. Each flight shows the moments at which one more press might help, and each
//! of those is tried in turn, so the first that arrives has the fewest presses.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use glam::Vec3;

use super::presses::{Flight, MOST_PRESSES};
use super::proposal::{Effort, Proposal, Target};
use super::trial::Trial;
use crate::moves::{Leap, Move, Press, RELEASE_TICKS, Via};
use crate::rollout::{Fault, LONGEST_AIM, Reading, Runner, Spot, across};
use crate::route::polish::is_roomy;

/// The steps that one proposal may take: with no target, at a player's moments, and thoroughly.
const BLIND_STEPS: u64 = 2_000;
const STEPS: u64 = 6_000;
const THOROUGH_STEPS: u64 = 40_000;
/// One more press has helped if the flight comes this many metres nearer to its aim.
const LEAST_GAIN: f32 = 0.2;
/// In metres: the miss under which a flight is tuned finely, each shift of its line, and the least
/// by which a round of that has to help.
const FINE_RANGE: f32 = 1.5;
const FINE_SHIFT: f32 = 0.12;
const FINE_GAIN: f32 = 0.01;
/// A flight with no target is given up this many metres below its start.
const BLIND_DEPTH: f32 = 8.0;

/// Tells whether any flight got to what `proposal` is after.
pub(super) fn explore(
    trial: &mut Trial,
    from: &Runner,
    proposal: &Proposal,
    (run_up, base): (&Option<Move>, &Leap),
    effort: Effort,
) -> bool {
    let (level, mut start) = (trial.site.level, from.clone());
    let made = run_up
        .as_ref()
        .map_or(Ok(()), |it| it.make(&mut trial.rollout, &mut start));
    if made.is_err() {
        return trial.conclude(start, run_up.as_slice(), made, proposal, false);
    }
    let mut flights = Flights {
        aim: level.locate(base.aim, start.tick()),
        is_thorough: effort == Effort::Thorough,
        best: None,
        trial,
        start,
        proposal,
        run_up,
    };
    let is_straight = base.vias.iter().all(|it| matches!(it, Via::Below(_)));
    let way = across(flights.aim - flights.start.feet()).try_normalize();
    let heading = way.filter(|_| flights.is_thorough && is_straight);
    heading.is_some()
        && flights
            .try_all(&Leap::to(base.aim, base.gait), heading)
            .is_break()
        || flights.try_all(base, None).is_break()
        || level.profile.repeats_presses && flights.press_on().is_break()
        || flights.is_thorough && flights.fine_tune().is_break()
}

/// The flights of one proposal. Each of its functions breaks off once one has arrived.
struct Flights<'a, 'b> {
    trial: &'a mut Trial<'b>,
    start: Runner,
    proposal: &'a Proposal,
    run_up: &'a Option<Move>,
    aim: Vec3,
    is_thorough: bool,
    /// The one that has come nearest, with the metres by which it missed.
    best: Option<(Leap, f32)>,
}

impl Flights<'_, '_> {
    /// With a `heading`, the player goes all out that way, and does not brake for the landing.
    fn try_all(&mut self, base: &Leap, heading: Option<Vec3>) -> ControlFlow<()> {
        let last_step = self.trial.rollout.steps
            + match self.proposal.target {
                _ if self.is_thorough && heading.is_none() => THOROUGH_STEPS,
                Target::Unknown => BLIND_STEPS,
                _ => STEPS,
            };
        let mut leaps = VecDeque::from([base.clone()]);
        while let Some(leap) = leaps.pop_front()
            && self.trial.rollout.steps < last_step
        {
            let (log, made) = self.fly(&leap)?;
            let flight = self.flight(&leap, &log);
            leaps.extend(flight.hops(made));
            for press in flight.next_presses(if self.is_thorough { 2 } else { 1 }) {
                // A shaft takes many presses, and there is little choice of when.
                match press.heading {
                    Some(_) => leaps.push_front(leap.with(press)),
                    None => leaps.push_back(leap.with(Press { heading, ..press })),
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds to the best flight whichever press helps most, for as long as one does.
    fn press_on(&mut self) -> ControlFlow<()> {
        let mut before = f32::MAX;
        while let Some((leap, miss)) = self.best.clone().filter(|it| it.1 < before - LEAST_GAIN) {
            let (log, _) = self.fly(&leap)?;
            for press in self.flight(&leap, &log).next_presses(MOST_PRESSES) {
                _ = self.fly(&leap.with(press))?;
            }
            before = miss;
        }
        ControlFlow::Continue(())
    }

    /// Shifts the best flight's line and presses a little at a time, for as long as that helps. The
    /// search's cells are too coarse to find the shortest way from one corner to another.
    fn fine_tune(&mut self) -> ControlFlow<()> {
        let (level, tick) = (self.trial.site.level, self.start.tick());
        let side = across(self.aim - self.start.feet())
            .normalize_or_zero()
            .cross(Vec3::Y);
        let shifted = |spot: Spot, by: f32| {
            level.spot(spot.carrier, level.locate(spot, tick) + side * by, tick)
        };
        let mut before = FINE_RANGE;
        while let Some((leap, miss)) = self.best.clone().filter(|it| it.1 < before - FINE_GAIN) {
            let mut changed = Vec::new();
            for by in [-FINE_SHIFT, FINE_SHIFT] {
                let mut other = Leap {
                    aim: shifted(leap.aim, 2.0 * by),
                    ..leap.clone()
                };
                let turn = side * 2.0 * by / self.aim.distance(self.start.feet());
                let headings = other.presses.iter_mut().flat_map(|it| &mut it.heading);
                headings.for_each(|it| *it = (*it + turn).normalize_or_zero());
                changed.push(other);
                let vias = leap.vias.iter().map(|&it| match it {
                    Via::Round(spot) => Via::Round(shifted(spot, by / 2.0)),
                    Via::Below(spot) => Via::Below(shifted(spot, by)),
                });
                changed.extend((!leap.vias.is_empty()).then(|| Leap {
                    vias: vias.collect(),
                    ..leap.clone()
                }));
            }
            for (index, ticks) in
                (0..leap.presses.len()).flat_map(|it| [(it, -1), (it, 1), (it, 2)])
            {
                let mut other = leap.clone();
                other.presses[index..]
                    .iter_mut()
                    .for_each(|it| it.delay = it.delay.saturating_add_signed(ticks));
                changed.extend(
                    other
                        .presses
                        .is_sorted_by(|a, b| a.delay + RELEASE_TICKS < b.delay)
                        .then_some(other),
                );
            }
            for other in changed {
                _ = self.fly(&other)?;
            }
            before = miss;
        }
        ControlFlow::Continue(())
    }

    fn fly(&mut self, leap: &Leap) -> ControlFlow<(), (Vec<Reading>, Result<(), Fault>)> {
        let (trial, start, aim) = (&mut *self.trial, &self.start, self.aim);
        let (profile, from) = (&trial.site.level.profile, start.feet());
        let bottom = match self.proposal.target {
            Target::Unknown => aim.y - BLIND_DEPTH,
            _ => aim.y.min(from.y) - profile.highest_aim(0.0, profile.usable_air_jumps(1)) - 0.5,
        };
        let (mut runner, mut log, step) = (start.clone(), Vec::new(), Move::Leap(leap.clone()));
        let made = step.make_while(&mut trial.rollout, &mut runner, |_, runner, _| {
            log.push(runner.reading.clone());
            runner.feet().y > bottom
        });
        let miss = log
            .iter()
            .map(|it| it.feet.distance(aim))
            .fold(f32::MAX, f32::min);
        trial.miss = trial.miss.min(miss);
        if self.best.as_ref().is_none_or(|it| miss < it.1) {
            self.best = Some((leap.clone(), miss));
        }
        let is_far = |it: &Reading| {
            let way = (it.feet - from) * Vec3::new(1.0, 2.0, 1.0);
            it.support.is_none() && across(way).length().max(way.y) > LONGEST_AIM - 1.0
        };
        if profile.has_scripts && !leap.presses.is_empty() && log.iter().any(is_far) {
            trial.harvest.long_flight = Some(from);
        }
        let is_fair = made.is_err() && trial.rollout.reached.is_empty()
            || is_roomy(&mut trial.rollout, start, leap, &runner);
        let moves: Vec<_> = self.run_up.iter().cloned().chain([step]).collect();
        if !is_fair {
            trial.rollout.reached.clear();
        } else if trial.conclude(runner, &moves, made, self.proposal, false) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue((log, made))
    }

    fn flight<'f>(&'f self, leap: &'f Leap, log: &'f [Reading]) -> Flight<'f> {
        Flight {
            level: self.trial.site.level,
            leap,
            start: &self.start.reading,
            log,
            aim: self.aim,
            is_thorough: self.is_thorough,
        }
    }
}
