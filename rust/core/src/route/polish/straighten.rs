//! Putting one straight walk in place of each stretch of moves that needs no more.

use super::draft::Draft;
use crate::moves::{Leap, Move, Wait, Walk};
use crate::rollout::{Gait, Runner, Spot, Support, across};

/// In metres.
const LONGEST_SHORTCUT: f32 = 30.0;
/// A shortcut has come to the end of its stretch within this many metres.
const NEAR: f32 = 0.3;
/// The seconds by which a route may grow: for each press that it saves, and in any case.
const PRESS_WORTH: f32 = 1.0;
const TURN_WORTH: f32 = 0.1;
/// Seconds by which a take-off is put off, to save a press.
const LATEST_TAKEOFF: f32 = 0.5;
/// A ride that is walked onto may be waited for this many seconds longer, in steps of this many.
const LONGEST_BOARDING: f32 = 4.0;
const BOARDING_STEP: f32 = 0.2;

impl Draft<'_, '_> {
    pub(super) fn straighten(&mut self) {
        self.mark_takeoffs();
        let moves = self.moves.clone();
        let Ok((_, mut arrival)) = self.arrival(self.start.clone(), &moves) else {
            return;
        };
        let (mut index, mut station) = (0, self.start.clone());
        while index < self.moves.len() && !self.rollout.is_out_of_steps() {
            arrival = self.shorten(index, &station, arrival).unwrap_or(arrival);
            _ = self.moves[index].make(self.rollout, &mut station);
            index += 1;
        }
        self.spare_presses();
    }

    /// Leaves out the last presses of each leap, where some take-off does without them.
    fn spare_presses(&mut self) {
        let (mut index, mut station) = (0, self.start.clone());
        while index < self.moves.len() && !self.rollout.is_out_of_steps() {
            while let Move::Leap(leap) = &self.moves[index]
                && leap.presses.len() > 1
            {
                let mut plainer = leap.clone();
                plainer.presses.pop();
                let later = |(ticks, is_direct): (u32, bool)| {
                    let mut leap = plainer.clone();
                    leap.vias.retain(|_| !is_direct);
                    leap.presses.iter_mut().for_each(|it| it.delay += ticks);
                    // It may come down short of its aim.
                    let rest = is_direct.then_some(Move::Walk(Walk {
                        to: leap.aim,
                        gait: leap.gait,
                        stops: false,
                    }));
                    [
                        &[Move::Leap(leap)],
                        rest.as_slice(),
                        &self.moves[index + 1..],
                    ]
                    .concat()
                };
                let tries: Vec<_> = (0..self.rollout.level.ticks(LATEST_TAKEOFF))
                    .step_by(4)
                    .flat_map(|it| [(it, false), (it, true)])
                    .map(later)
                    .collect();
                if tries
                    .into_iter()
                    .find_map(|it| self.replace(index, &station, it, u32::MAX))
                    .is_none()
                {
                    break;
                }
            }
            _ = self.moves[index].make(self.rollout, &mut station);
            index += 1;
        }
    }

    /// Has each leap take off at a place and not after a time, so that it can start from elsewhere.
    fn mark_takeoffs(&mut self) {
        let (mut index, mut station) = (0, self.start.clone());
        while index < self.moves.len() {
            if let Some(leap) = self.with_takeoff(index, &station) {
                let moves = [&[Move::Leap(leap)], &self.moves[index + 1..]].concat();
                self.replace(index, &station, moves, u32::MAX);
            }
            _ = self.moves[index].make(self.rollout, &mut station);
            index += 1;
        }
    }

    fn with_takeoff(&mut self, index: usize, station: &Runner) -> Option<Leap> {
        let step @ Move::Leap(leap) = &self.moves[index] else {
            return None;
        };
        let delay = leap
            .presses
            .first()
            .filter(|_| station.reading.is_on(Support::Ground))?
            .delay;
        let mut runner = station.clone();
        if delay > 0 {
            step.make_while(self.rollout, &mut runner, |_, _, elapsed| {
                elapsed < Some(delay - 1)
            })
            .ok()?;
        }
        let mut leap = leap.clone();
        leap.takeoff = Some(self.rollout.level.spot(
            station.reading.spot.carrier,
            runner.feet(),
            runner.tick(),
        ));
        leap.presses.iter_mut().for_each(|it| it.delay -= delay);
        Some(leap)
    }

    /// Tries the longest stretch from `index` first. It returns the new tick of arrival.
    fn shorten(&mut self, index: usize, station: &Runner, arrival: u32) -> Option<u32> {
        let level = self.rollout.level;
        let ahead = self.stations_ahead(index, station);
        let is_special =
            |count: usize| !matches!(self.moves.get(index + count), Some(Move::Walk(_)));
        let counts = (1..ahead.len()).rev();
        let counts: Vec<_> = counts
            .filter(|&it| it < 8 || it % (it / 4) == 0 || is_special(it) || is_special(it - 1))
            .collect();
        counts.into_iter().find_map(|count| {
            let stretch = self.moves[index..index + count].to_vec();
            let presses: usize = stretch
                .iter()
                .map(|it| {
                    if let Move::Leap(leap) = it {
                        leap.presses.len()
                    } else {
                        0
                    }
                })
                .sum();
            let deadline = arrival + level.ticks(TURN_WORTH + PRESS_WORTH * presses as f32);
            let shortcuts = self.shortcuts(
                &stretch,
                station,
                &ahead[count],
                self.moves.get(index + count),
            );
            shortcuts.into_iter().find_map(|(mut shortcut, patience)| {
                self.leads_to(
                    station,
                    &shortcut,
                    &ahead[count],
                    index + count == self.moves.len(),
                )
                .then_some(())?;
                let rest = self.moves[index + count..].to_vec();
                let hasty = self.replace(
                    index,
                    station,
                    [&shortcut[..], &rest].concat(),
                    deadline + patience,
                );
                // What follows may have to happen when it did.
                hasty.or_else(|| {
                    (level.last_change() > station.tick() && count > 2 && !shortcut.is_empty())
                        .then_some(())?;
                    let (at, until) = (ahead[count].reading.spot, ahead[count].tick());
                    shortcut.push(Move::Wait(Wait {
                        at,
                        gait: stretch[count - 1].gait(),
                        until,
                    }));
                    self.replace(index, station, [shortcut, rest].concat(), deadline)
                })
            })
        })
    }

    fn stations_ahead(&mut self, index: usize, station: &Runner) -> Vec<Runner> {
        let (mut runner, mut stations) = (station.clone(), vec![station.clone()]);
        for step in &self.moves[index..] {
            _ = step.make(self.rollout, &mut runner);
            stations.push(runner.clone());
            if runner.feet().distance(station.feet()) > LONGEST_SHORTCUT || stations.len() > 80 {
                break;
            }
        }
        stations
    }

    /// Each with the ticks that it is worth, beyond the usual.
    fn shortcuts(
        &self,
        stretch: &[Move],
        from: &Runner,
        to: &Runner,
        next: Option<&Move>,
    ) -> Vec<(Vec<Move>, u32)> {
        let (level, now, end) = (self.rollout.level, &from.reading, &to.reading);
        let is_last = next.is_none();
        if let [Move::Push(_), ..] = stretch {
            return Vec::new();
        } else if !now.is_on(Support::Ground) || !end.is_on(Support::Ground) && !is_last {
            return Vec::new();
        }
        let mut shortcuts = Vec::new();
        let runs_up = matches!(
            next,
            Some(Move::Leap(Leap {
                takeoff: Some(_),
                ..
            }))
        );
        let only_waits = matches!(stretch, [Move::Wait(_)]);
        shortcuts.extend((runs_up || only_waits && !is_last).then_some((Vec::new(), 0)));
        let goal = is_last
            .then(|| level.aim_for_mark(self.mark, now.feet, end.tick))
            .flatten();
        let (spot, stops) = (
            goal.map_or(end.spot, Spot::fixed),
            matches!(
                stretch.last(),
                Some(Move::Walk(Walk { stops: true, .. }) | Move::Wait(_))
            ),
        );
        let mut gaits = vec![level.profile.fastest_gait()];
        for gait in [Gait::Walk, Gait::Sneak] {
            gaits.extend(
                (!gaits.contains(&gait) && stretch.iter().any(|it| it.gait() == gait))
                    .then_some(gait),
            );
        }
        let walk = |gait| {
            Move::Walk(Walk {
                to: spot,
                gait,
                stops,
            })
        };
        if !matches!(stretch, [Move::Walk(_) | Move::Wait(_)]) {
            shortcuts.extend(gaits.iter().map(|&gait| (vec![walk(gait)], 0)));
        }
        if now.spot.carrier != end.spot.carrier
            && stretch.len() <= 4
            && stretch.iter().any(|it| matches!(it, Move::Leap(_)))
        {
            let delays =
                (0..level.ticks(LONGEST_BOARDING)).step_by(level.ticks(BOARDING_STEP) as usize);
            let wait = |delay| {
                Move::Wait(Wait {
                    at: now.spot,
                    gait: Gait::Walk,
                    until: end.tick.saturating_sub(level.ticks(1.0)) + delay,
                })
            };
            shortcuts.extend(delays.map(|delay| {
                (
                    vec![wait(delay), walk(Gait::Walk)],
                    level.ticks(LONGEST_BOARDING),
                )
            }));
        }
        shortcuts
    }

    /// A quick test, before the whole of the route is tried.
    fn leads_to(
        &mut self,
        station: &Runner,
        shortcut: &[Move],
        end: &Runner,
        is_last: bool,
    ) -> bool {
        let mut runner = station.clone();
        if shortcut.is_empty() || is_last {
            return true;
        }
        let is_made = shortcut
            .iter()
            .all(|it| it.make(self.rollout, &mut runner).is_ok());
        let offset = self.rollout.level.locate(end.reading.spot, runner.tick()) - runner.feet();
        is_made && across(offset).length() < NEAR && offset.y.abs() < 2.0 * NEAR
    }
}
