//! How long the player has for each press and each setting off, if all else stays as it is.

use glam::Vec3;

use super::draft::Draft;
use crate::moves::{Button, Leap, Move, RELEASE_TICKS, Wait, Walk};
use crate::rollout::{Gait, Reading, Rollout, Runner, Spot, Support, across};

/// Seconds by which a moment is shifted, each way. One that may be this late is not timed.
const WIDEST_SHIFT: f32 = 0.6;
/// A shift is tried on each of this many ticks, and past them on one in this many.
const EXACT_TICKS: i32 = 9;
const STRIDE: i32 = 4;
/// Another landing counts if the player can walk from it to the right one, within this many metres.
const FARTHEST_LANDING: f32 = 15.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Moment {
    Jump,
    AirJump,
    /// The jump button, which an ability took.
    WallJump,
    Ability(usize),
    /// After a wait, to get past something that comes and goes.
    SettingOff,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Timing {
    pub moment: Moment,
    pub feet: Vec3,
    /// How many ticks it could be on.
    pub window: u32,
    /// Where its leap ends.
    pub(crate) landing: Option<Spot>,
}

/// By how many ticks a moment may be early, and late.
#[derive(Clone, Copy)]
struct Window {
    early: i32,
    late: i32,
}

/// A leap as it was made.
struct Rehearsal<'a> {
    start: &'a Runner,
    leap: &'a Leap,
    /// Before each step, and after the last.
    log: Vec<Reading>,
    /// The index of its first step after the take-off.
    cue: usize,
    reaches_mark: bool,
}

impl Window {
    /// It looks no farther than `widest` each way.
    fn of(widest: i32, needs_early: bool, mut works: impl FnMut(i32) -> bool) -> Self {
        let mut count = |way: i32| {
            let mut good = 0;
            while good < widest {
                let next = widest.min(good + if good < EXACT_TICKS { 1 } else { STRIDE });
                if !works(way * next) {
                    return good
                        + (good + 1..next).take_while(|&it| works(way * it)).count() as i32;
                }
                good = next;
            }
            good
        };
        let late = count(1);
        // One that may be late without end is not timed, however early it may be.
        let early = if late < widest || needs_early {
            count(-1)
        } else {
            0
        };
        Self { early, late }
    }

    /// `None` if it may be late without end, and so can be taken at leisure.
    fn ticks(self, widest: i32) -> Option<u32> {
        (self.late < widest).then_some((1 + self.early + self.late) as u32)
    }

    fn middle(self) -> i32 {
        (self.late - self.early) / 2
    }

    /// The shift that takes it just off its early end. To wait any longer would only make the route slower.
    fn clear_of_ends(self) -> i32 {
        const ENOUGH: i32 = 6;
        self.middle().min(ENOUGH - self.early)
    }
}

/// Whether each press of a leap that has led to `end` has the window that the rules ask for. One that
/// could be made before the leap's start is given the benefit of the doubt.
pub(in crate::route) fn is_roomy(
    rollout: &mut Rollout,
    start: &Runner,
    leap: &Leap,
    end: &Runner,
) -> bool {
    let (level, reached) = (rollout.level, rollout.reached.clone());
    let is_banned = |&spot: &Spot| level.locate(spot, end.tick()).distance(end.feet()) < 2.0;
    if level.rules.least_window == 0
        || leap.presses.is_empty()
        || end.reading.support.is_none() && reached.is_empty()
    {
        return true;
    } else if level.rules.tight_landings.iter().any(is_banned) {
        return false;
    }
    let (rehearsal, least) = (
        Rehearsal::of(rollout, start, leap),
        level.rules.least_window as i32,
    );
    let is_roomy = (0..leap.presses.len()).all(|press| {
        let window = Window::of(least - 1, false, |shift| {
            rehearsal.works(rollout, press, shift).unwrap_or(press == 0)
        });
        1 + window.early + window.late >= least
    });
    rollout.reached = reached;
    is_roomy
}

impl<'a> Rehearsal<'a> {
    fn of(rollout: &mut Rollout, start: &'a Runner, leap: &'a Leap) -> Self {
        let (mut runner, mut log, mut cue) = (start.clone(), vec![start.reading.clone()], 0);
        rollout.reached.clear();
        _ = Move::Leap(leap.clone()).make_while(rollout, &mut runner, |_, runner, elapsed| {
            log.push(runner.reading.clone());
            cue += usize::from(elapsed.is_none());
            true
        });
        Self {
            start,
            leap,
            log,
            cue,
            reaches_mark: !rollout.reached.is_empty(),
        }
    }

    fn before(&self, press: usize) -> Option<&Reading> {
        self.log
            .get(self.cue + self.leap.presses[press].delay as usize)
    }

    /// With this press and those after it shifted. `None` if it would come before the one that
    /// precedes it, or before the leap's start.
    fn shifted(&self, rollout: &Rollout, press: usize, shift: i32) -> Option<Leap> {
        let mut leap = self.leap.clone();
        let own = leap.presses[press].delay as i32 + shift;
        let earliest = press
            .checked_sub(1)
            .map_or(0, |it| leap.presses[it].delay + RELEASE_TICKS + 1);
        let mut shift = shift;
        if own < 0 && press == 0 && leap.takeoff.is_some() {
            let there = self.log.get(self.cue.checked_add_signed(own as isize)?)?;
            leap.takeoff = Some(rollout.level.spot(
                self.start.reading.spot.carrier,
                there.feet,
                there.tick,
            ));
            shift -= own;
        } else if own < earliest as i32 {
            return None;
        }
        leap.presses[press..]
            .iter_mut()
            .for_each(|it| it.delay = it.delay.saturating_add_signed(shift));
        Some(leap)
    }

    fn works(&self, rollout: &mut Rollout, press: usize, shift: i32) -> Option<bool> {
        let (leap, mut runner) = (self.shifted(rollout, press, shift)?, self.start.clone());
        rollout.reached.clear();
        let mut made = Move::Leap(leap).make(rollout, &mut runner);
        let lands = (self.log.last()).is_some_and(|it| it.is_on(Support::Ground));
        // A leap ends where it takes hold, and a vault goes on from there by itself.
        if made.is_ok() && lands && runner.reading.is_on(Support::Grip) {
            made = Move::Leap(Leap::to(self.leap.aim, self.leap.gait)).make(rollout, &mut runner);
        }
        Some(
            self.reaches_mark && !rollout.reached.is_empty()
                || made.is_ok() && self.rejoins(rollout, runner),
        )
    }

    /// Whether a route could go on from `runner` as it does from this leap's end.
    fn rejoins(&self, rollout: &mut Rollout, mut runner: Runner) -> bool {
        let (level, wanted) = (rollout.level, &self.log[self.log.len() - 1]);
        let to = if wanted.support.is_some() {
            wanted.spot
        } else {
            self.leap.aim
        };
        let offset = |runner: &Runner| level.locate(to, runner.tick()) - runner.feet();
        match (runner.reading.support, wanted.support) {
            _ if wanted.support.is_some() && runner.reading.spot.carrier != to.carrier => false,
            (Some(Support::Ground), Some(Support::Ground) | None)
                if offset(&runner).length() < FARTHEST_LANDING =>
            {
                let walk = Move::Walk(Walk {
                    to,
                    gait: Gait::Walk,
                    stops: false,
                });
                let is_made = walk
                    .make_while(rollout, &mut runner, |_, runner, _| {
                        offset(runner).length() > 0.4
                    })
                    .is_ok();
                let is_there =
                    across(offset(&runner)).length() <= 0.4 && offset(&runner).y.abs() < 0.5;
                is_made
                    && (is_there && wanted.support.is_some()
                        || self.reaches_mark && !rollout.reached.is_empty())
            }
            // It is on top of the ledge already.
            (Some(Support::Ground), Some(Support::Grip)) => {
                -offset(&runner).y > level.profile.height / 2.0
                    && across(offset(&runner)).length() < 3.0
            }
            (now, wanted) => now.is_some() && now == wanted && offset(&runner).length() < 2.0,
        }
    }

    fn moment(&self, press: usize) -> Moment {
        let index = self.cue + self.leap.presses[press].delay as usize;
        let (before, after) = (self.log.get(index), self.log.get(index + 1));
        match (self.leap.presses[press].button, before.zip(after)) {
            (Button::Ability(ability), _) => Moment::Ability(ability),
            (_, Some((before, after)))
                if after.air_jumps_left < before.air_jumps_left && before.support.is_none() =>
            {
                Moment::AirJump
            }
            _ if self.leap.presses[..press]
                .iter()
                .any(|it| it.button == Button::Jump) =>
            {
                Moment::WallJump
            }
            _ => Moment::Jump,
        }
    }
}

impl Draft<'_, '_> {
    /// Moves each moment to the middle of its window, and returns the one that has the narrowest.
    pub(super) fn time(&mut self) -> Option<Timing> {
        let level = self.rollout.level;
        let (at, until) = (self.start.reading.spot, self.start.tick());
        if level.last_change() > until && !matches!(self.moves.first(), Some(Move::Wait(_))) {
            self.moves.insert(
                0,
                Move::Wait(Wait {
                    at,
                    gait: Gait::Walk,
                    until,
                }),
            );
        }
        let (mut timings, mut station, mut index) = (Vec::new(), self.start.clone(), 0);
        while index < self.moves.len() && !self.rollout.is_out_of_steps() {
            match self.moves[index].clone() {
                Move::Leap(leap) => timings.extend(self.time_leap(index, &station, leap)),
                Move::Wait(wait) => timings.extend(self.time_wait(index, &station, &wait)),
                _ => {}
            }
            _ = self.moves[index].make(self.rollout, &mut station);
            index += 1;
        }
        timings.into_iter().min_by_key(|it| it.window)
    }

    fn widest(&self) -> i32 {
        self.rollout.level.ticks(WIDEST_SHIFT) as i32
    }

    fn with_move(&self, index: usize, step: Move) -> Vec<Move> {
        [&[step], &self.moves[index + 1..]].concat()
    }

    fn time_leap(&mut self, index: usize, station: &Runner, mut leap: Leap) -> Vec<Timing> {
        let widest = self.widest();
        for press in 0..leap.presses.len() {
            let rehearsal = Rehearsal::of(self.rollout, station, &leap);
            let window = Window::of(widest, false, |shift| {
                rehearsal.works(self.rollout, press, shift) == Some(true)
            });
            let shift = if window.ticks(widest).is_some() {
                window.middle()
            } else {
                0
            };
            let eased = rehearsal
                .shifted(self.rollout, press, shift)
                .filter(|_| shift != 0);
            let holds = |it: &Leap| {
                self.replace(
                    index,
                    station,
                    self.with_move(index, Move::Leap(it.clone())),
                    u32::MAX,
                )
                .is_some()
            };
            leap = eased.filter(holds).unwrap_or(leap);
        }
        let rehearsal = Rehearsal::of(self.rollout, station, &leap);
        let timing = |press| {
            let window = Window::of(widest, false, |shift| {
                rehearsal.works(self.rollout, press, shift) == Some(true)
            });
            Some(Timing {
                moment: rehearsal.moment(press),
                feet: rehearsal.before(press)?.feet,
                window: window.ticks(widest)?,
                landing: rehearsal.log.last().map(|it| it.spot),
            })
        };
        (0..leap.presses.len()).filter_map(timing).collect()
    }

    fn time_wait(&mut self, index: usize, station: &Runner, wait: &Wait) -> Option<Timing> {
        let (widest, end) = (self.widest(), wait.until.max(station.tick()));
        let shifted = |shift| {
            Some(Move::Wait(Wait {
                until: end
                    .checked_add_signed(shift)
                    .filter(|&it| it >= station.tick())?,
                ..wait.clone()
            }))
        };
        let window = Window::of(widest, true, |shift| {
            let moves = shifted(shift).map(|it| self.with_move(index, it));
            moves.is_some_and(|it| self.arrival(station.clone(), &it).is_ok())
        });
        if let Some(eased) = shifted(window.clear_of_ends()).filter(|_| end > station.tick()) {
            self.replace(index, station, self.with_move(index, eased), u32::MAX);
        }
        // Each try had to be safe for the rules' lateness too.
        let window = window.ticks(widest)? + self.rollout.level.rules.late_ticks;
        Some(Timing {
            moment: Moment::SettingOff,
            feet: self.rollout.level.locate(wait.at, end),
            window,
            landing: None,
        })
    }
}
