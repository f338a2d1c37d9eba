//! A level, with the rules that a route through it has to keep.

use std::rc::Rc;

use glam::Vec3;

use super::level::{Command, Level, Phase, Problem, Progress};
use super::profile::Profile;
use super::reading::{Fate, Reading};
use super::space::{Spot, across};
use crate::stealth::bridge::Exposure;

/// A floor is followed by rays this far apart, and may rise or fall by this much between two.
const SAMPLE_SPACING: f32 = 0.3;
const UNEVENNESS: f32 = 0.45;

#[derive(Debug, Clone, Default)]
pub(super) struct Rules {
    pub unseen: bool,
    /// The fewest ticks in any press's window.
    pub least_window: u32,
    pub bans: Vec<Ban>,
}

/// Where an earlier route went wrong.
#[derive(Debug, Clone, Copy)]
pub(super) enum Ban {
    Place(Spot),
    /// Only a jump may not end there.
    Landing(Spot),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Budget {
    /// For all loads together.
    pub steps: u64,
    /// For each load.
    pub seconds: f32,
    /// A search gives up after this long without reaching a new place.
    pub patience: f32,
}

/// What cut the work short.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    Steps,
    Time,
    Area,
}

/// Why a route that was found could not be polished.
#[derive(Debug, Clone, Copy)]
pub(super) enum Setback {
    /// It did not hold here.
    Broke(Vec3),
    CutShort(Limit),
}

pub(super) struct Course<L> {
    pub level: L,
    pub rules: Rules,
    pub budget: Budget,
    /// All that the finder has made, in earlier loads too.
    pub steps: u64,
}

/// One state of the mover. A copy is cheap.
#[derive(Clone)]
pub(super) struct Runner<S> {
    state: Rc<(S, Reading)>,
    pub exposure: Exposure,
}

/// Why a runner goes no farther.
#[derive(Clone)]
pub(super) enum Mishap<S> {
    Killed,
    /// It is out of the level, has broken a rule, or gets nowhere.
    Lost,
    /// As this state.
    Noticed(Runner<S>),
}

impl<S> Runner<S> {
    pub fn reading(&self) -> &Reading {
        &self.state.1
    }
}

impl Ban {
    const PLACE_RADIUS: f32 = 0.75;
    const LANDING_RADIUS: f32 = 2.0;
}

impl<L: Level> Course<L> {
    pub fn profile(&self) -> &Profile {
        self.level.profile()
    }

    pub fn tick(&self) -> u32 {
        self.level.tick()
    }

    pub fn ticks(&self, seconds: f32) -> u32 {
        self.profile().ticks(seconds)
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.steps >= self.budget.steps
    }

    pub fn is_out_of_time(&self) -> bool {
        self.tick() >= self.ticks(self.budget.seconds)
    }

    pub fn limit_reached(&self) -> Option<Limit> {
        let steps = self.is_out_of_steps().then_some(Limit::Steps);
        steps.or(self.is_out_of_time().then_some(Limit::Time))
    }

    /// For a route that got no farther than `place`. Past a limit, that says nothing of the route.
    pub fn setback(&self, place: Vec3) -> Setback {
        (self.limit_reached()).map_or(Setback::Broke(place), Setback::CutShort)
    }

    pub async fn next_tick(&mut self, phase: Phase) -> Result<(), Problem> {
        let steps = self.steps;
        self.level.next_tick(Progress { phase, steps }).await
    }

    pub fn start(&mut self) -> Runner<L::Saved> {
        let (saved, reading, exposure) = self.level.start();
        let state = Rc::new((saved, reading));
        Runner { state, exposure }
    }

    pub fn step(
        &mut self,
        from: &Runner<L::Saved>,
        command: Command,
    ) -> Result<Runner<L::Saved>, Mishap<L::Saved>> {
        if self.is_out_of_steps() {
            return Err(Mishap::Lost);
        }
        self.steps += 1;
        let state = Rc::new(self.level.step(&from.state.0, command));
        let (reading, profile) = (&state.1, self.profile());
        if reading.fate == Some(Fate::Killed) {
            return Err(Mishap::Killed);
        }
        if reading.fate.is_some()
            || reading.jumped && !profile.can_jump
            || reading.air_jumped && !profile.can_air_jump
            || self.is_banned(reading.feet, false)
        {
            return Err(Mishap::Lost);
        }
        let exposure = from.exposure.clone();
        let mut runner = Runner { state, exposure };
        self.linger(&mut runner).map(|()| runner)
    }

    /// One tick for a runner that need not step, since it is at rest.
    pub fn linger(&mut self, runner: &mut Runner<L::Saved>) -> Result<(), Mishap<L::Saved>> {
        if self.rules.unseen && !self.level.expose(&runner.state.0, &mut runner.exposure) {
            return Err(Mishap::Noticed(runner.clone()));
        }
        Ok(())
    }

    /// Whether no guard would see or hear anything of `runner` now.
    pub fn is_hidden(&mut self, runner: &Runner<L::Saved>) -> bool {
        let mut exposure = Exposure::default();
        self.level.expose(&runner.state.0, &mut exposure) && exposure.highest() == 0.0
    }

    /// Runs `trial` with the level standing still, and so without its guards.
    pub fn without_guards<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let unseen = std::mem::take(&mut self.rules.unseen);
        let result = trial(self);
        self.rules.unseen = unseen;
        result
    }

    pub fn is_banned(&self, feet: Vec3, is_landing: bool) -> bool {
        let is_near = |spot, radius| self.level.locate(spot).distance(feet) < radius;
        self.rules.bans.iter().any(|&ban| match ban {
            Ban::Place(spot) => is_near(spot, Ban::PLACE_RADIUS),
            Ban::Landing(spot) => is_landing && is_near(spot, Ban::LANDING_RADIUS),
        })
    }

    /// Whether unbroken floor seems to lead straight from one point to the other.
    pub fn floor_runs(&mut self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = across(to - from).normalize_and_length();
        // Feet at an edge may be past it by the collider's radius.
        let overhang = self.profile().radius + 0.1;
        let knee = Vec3::Y * UNEVENNESS;
        let (mut last, mut distance) = (from, overhang);
        while distance < length - overhang {
            let above = (from + direction * distance).with_y(last.y) + knee;
            match self.level.surface_below(above, 2.0 * UNEVENNESS) {
                Some(it) if it.is_floor && self.level.is_clear(last + knee, it.point + knee) => {
                    last = it.point;
                }
                _ => return false,
            }
            distance += SAMPLE_SPACING;
        }
        (to.y - last.y).abs() < UNEVENNESS && self.level.is_clear(last + knee, to + knee)
    }
}
