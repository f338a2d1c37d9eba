//! Finding the presses that get a leap to its aim.
//!
//! It starts with none. Each flight shows the moments at which one more press might help, and each
//! of those is tried in turn, so the first that arrives has the fewest presses.

use std::collections::VecDeque;

use super::proposal::Effort;
use super::proposal::{Proposal, Target};
use super::trial::Trial;
use crate::moves::{Button, Leap, Move, Press, RELEASE_TICKS};
use crate::rollout::{Fault, Level, Reading, Runner, Support, across};
use crate::route::polish::is_roomy;

/// The steps that one proposal may take: with no target, at a player's moments, and thoroughly.
const BLIND_STEPS: u64 = 2_000;
const STEPS: u64 = 6_000;
const THOROUGH_STEPS: u64 = 40_000;
/// Seconds between two moments of a thorough try.
const THOROUGH_SPACING: f32 = 0.1;
const MOST_PRESSES: usize = 16;
/// Seconds for which a hop holds the button.
const HOPS: [f32; 3] = [0.2, 0.1, 0.0];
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
    let is_blind = matches!(proposal.target, Target::Unknown);
    let last_step = trial.rollout.steps
        + match effort {
            Effort::Thorough => THOROUGH_STEPS,
            _ if is_blind => BLIND_STEPS,
            _ => STEPS,
        };
    let aim = level.locate(base.aim, start.tick());
    let mut leaps = VecDeque::from([base.clone()]);
    while let Some(leap) = leaps.pop_front()
        && trial.rollout.steps < last_step
        && !trial.rollout.is_out_of_steps()
    {
        let bottom = match is_blind {
            true => aim.y - BLIND_DEPTH,
            false => {
                aim.y.min(start.feet().y)
                    - level
                        .profile
                        .highest_aim(0.0, level.profile.usable_air_jumps(1))
                    - 0.5
            }
        };
        let (mut runner, mut log, step) = (start.clone(), Vec::new(), Move::Leap(leap.clone()));
        let made = step.make_while(&mut trial.rollout, &mut runner, |_, runner, _| {
            log.push(runner.reading.clone());
            runner.feet().y > bottom
        });
        trial.miss = log
            .iter()
            .map(|it| it.feet.distance(aim))
            .fold(trial.miss, f32::min);
        let flight = Flight {
            level,
            leap: &leap,
            start: &start.reading,
            log: &log,
            aim,
            is_thorough: effort == Effort::Thorough,
        };
        let is_fair = made.is_err() && trial.rollout.reached.is_empty()
            || is_roomy(&mut trial.rollout, &start, &leap, &runner);
        let moves: Vec<_> = run_up.iter().cloned().chain([step]).collect();
        if !is_fair {
            trial.rollout.reached.clear();
        } else if trial.conclude(runner, &moves, made, proposal, false) {
            return true;
        }
        leaps.extend(flight.hops(made));
        for press in flight
            .next_presses()
            .into_iter()
            .filter(|_| leap.presses.len() < MOST_PRESSES)
        {
            let mut longer = leap.clone();
            longer.presses.push(press);
            // A shaft takes many presses, and there is little choice of when.
            match press.heading {
                Some(_) => leaps.push_front(longer),
                None => leaps.push_back(longer),
            }
        }
    }
    false
}

struct Flight<'a> {
    level: &'a Level,
    leap: &'a Leap,
    start: &'a Reading,
    /// After each step. A press with some delay is made in the step of that index.
    log: &'a [Reading],
    aim: glam::Vec3,
    is_thorough: bool,
}

impl Flight<'_> {
    /// Lower jumps, for one that has met something on its way up.
    fn hops(&self, made: Result<(), Fault>) -> Vec<Leap> {
        let is_one_jump = matches!(
            self.leap.presses[..],
            [Press {
                button: Button::Jump,
                ..
            }]
        );
        let was_too_high = matches!(made, Err(Fault::Killed(_) | Fault::Noticed(_)))
            && self
                .log
                .last()
                .is_some_and(|it| it.feet.y > self.start.feet.y + 0.3);
        let hops = HOPS.into_iter().filter(|_| {
            is_one_jump
                && self.leap.hop.is_none()
                && (was_too_high || self.is_thorough && self.has_bumped())
        });
        hops.map(|it| Leap {
            hop: Some(self.level.ticks(it)),
            ..self.leap.clone()
        })
        .collect()
    }

    fn has_bumped(&self) -> bool {
        self.log
            .windows(2)
            .any(|it| it[0].velocity.y > 2.0 && it[1].velocity.y <= 0.0)
    }

    fn next_presses(&self) -> Vec<Press> {
        let profile = &self.level.profile;
        let earliest = self
            .leap
            .presses
            .last()
            .map_or(0, |it| it.delay + RELEASE_TICKS + 1) as usize;
        let press = |button| {
            move |delay: usize| Press {
                delay: delay as u32,
                button,
                heading: None,
            }
        };
        let is_unused = |&&index: &&usize| {
            let uses = self
                .leap
                .presses
                .iter()
                .filter(|it| it.button == Button::Ability(index));
            uses.count() < if self.is_thorough { 2 } else { 1 }
        };
        let has_jumped = self.leap.presses.iter().any(|it| it.button == Button::Jump);
        let takeoffs = if has_jumped {
            Vec::new()
        } else {
            self.takeoffs(earliest)
        };
        let mut presses = Vec::new();
        if profile.may.jump || self.start.is_on(Support::Grip) {
            presses.extend(takeoffs.iter().copied().map(press(Button::Jump)));
        }
        // After a jump or a spring. A press in a plain fall is seldom better than one of those.
        let moments = match has_jumped
            || !profile.may.jump
            || !self.start.is_on(Support::Ground)
            || self.is_thorough
        {
            true => self.moments_in_the_air(earliest),
            false => Vec::new(),
        };
        presses.extend(
            self.air_jumps(&moments, earliest)
                .into_iter()
                .map(press(Button::Jump)),
        );
        for &index in profile.movers.iter().filter(is_unused) {
            let delays = takeoffs.iter().take(2).chain(&moments).copied();
            presses.extend(delays.map(press(Button::Ability(index))));
        }
        presses.extend(
            self.wall_jumps(earliest)
                .filter(|_| profile.jumps_off_walls && has_jumped),
        );
        presses
    }

    /// The likeliest first.
    fn takeoffs(&self, earliest: usize) -> Vec<usize> {
        let profile = &self.level.profile;
        match self.start.support {
            Some(Support::Ground) => {}
            Some(Support::Spring) | None => return Vec::new(),
            Some(_) => return vec![earliest],
        }
        let edge = self.log.iter().position(|it| it.support.is_none());
        let stall = || {
            self.log
                .iter()
                .skip(profile.turnaround() as usize)
                .position(|it| across(it.velocity).length() < 0.1)
        };
        let end = edge
            .or_else(|| stall().map(|it| it + profile.turnaround() as usize + 1))
            .unwrap_or(self.log.len());
        let coyote = edge.map(|it| it + (profile.coyote_ticks() as usize).saturating_sub(1));
        let climb = profile.top_speed(self.leap.gait) * profile.jump_speed() / profile.gravity();
        let in_time = (self.log.iter().take(end))
            .position(|it| across(self.aim - it.feet).length() < climb + 2.0 * profile.radius);
        let mut ticks = vec![
            Some(end.saturating_sub(3)),
            coyote,
            in_time.filter(|_| self.aim.y > self.start.feet.y + 0.1),
            Some(0),
        ];
        if self.is_thorough {
            ticks.splice(
                0..0,
                [
                    coyote.map(|it| it + 1),
                    Some(end),
                    end.checked_sub(8),
                    end.checked_sub(14),
                ],
            );
        }
        distinct(ticks.into_iter().flatten().filter(|&it| it >= earliest))
    }

    fn moments_in_the_air(&self, earliest: usize) -> Vec<usize> {
        let flying = || {
            (earliest.max(1)..self.log.len())
                .filter(|&it| self.log[it - 1].support.is_none() && !self.log[it - 1].is_driven)
        };
        let sinks_to = |height: f32| {
            flying().find(|&it| self.log[it].velocity.y <= 0.0 && self.log[it].feet.y <= height)
        };
        let low = self.aim.y.min(self.start.feet.y);
        let usual = [
            f32::MAX,
            self.aim.y + 0.2,
            low,
            low - self.level.profile.height / 2.0,
        ]
        .map(sinks_to);
        let all = flying()
            .step_by(self.level.ticks(THOROUGH_SPACING) as usize)
            .filter(|_| self.is_thorough);
        distinct(usual.into_iter().flatten().chain(all))
    }

    fn air_jumps(&self, moments: &[usize], earliest: usize) -> Vec<usize> {
        let is_open = |&tick: &usize| {
            let before = &self.log[tick - 1];
            self.level.profile.usable_air_jumps(before.air_jumps_left) > 0
                && before
                    .air_window
                    .as_ref()
                    .is_some_and(|it| it.contains(&0.0))
        };
        let open: Vec<_> = (earliest.max(1)..self.log.len()).filter(is_open).collect();
        let is_timed = open.first().is_some_and(|&it| {
            self.log[it - 1]
                .air_window
                .as_ref()
                .is_some_and(|it| it.end.is_finite())
        });
        let ends = [
            open.get(open.len() / 2).filter(|_| is_timed),
            open.first(),
            open.last().filter(|_| is_timed),
        ];
        let ends = ends.into_iter().flatten().filter(|_| !moments.is_empty());
        distinct(
            moments
                .iter()
                .filter(|it| open.contains(it))
                .chain(ends)
                .copied(),
        )
    }

    /// The last of those that head away from the wall is tried first.
    fn wall_jumps(&self, earliest: usize) -> impl Iterator<Item = Press> {
        let at_wall = || {
            (earliest.max(1)..self.log.len()).filter(|&it| {
                self.log[it - 1].support.is_none()
                    && self.log[it - 1].wall.y.abs() < 0.3
                    && self.log[it - 1].wall != glam::Vec3::ZERO
            })
        };
        let at_top = at_wall().find(|&it| self.log[it - 1].velocity.y <= 0.5);
        let first = at_wall().next();
        let rising = at_wall().take_while(|&it| self.log[it - 1].velocity.y > 0.5);
        let below_rim = rising
            .filter(|&it| self.log[it - 1].feet.y < self.log[at_top.unwrap_or(it)].feet.y - 0.5)
            .last();
        let ticks = distinct(
            [first.filter(|_| self.is_thorough), below_rim, at_top]
                .into_iter()
                .flatten(),
        );
        ticks.into_iter().flat_map(|tick| {
            let away = across(self.log[tick - 1].wall).normalize_or_zero();
            [None, Some(away)].map(|heading| Press {
                delay: tick as u32,
                button: Button::Jump,
                heading,
            })
        })
    }
}

fn distinct(ticks: impl Iterator<Item = usize>) -> Vec<usize> {
    ticks.fold(Vec::new(), |mut kept, tick| {
        kept.extend((!kept.contains(&tick)).then_some(tick));
        kept
    })
}
