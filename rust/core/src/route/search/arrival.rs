//! How a walker ends: at a goal, in a place, or in a mishap.

use super::Search;
use super::attempt::{Intent, Outcome};
use super::claims::Deed;
use super::places::{Outlook, PlaceId, Resident, Tenancy};
use super::walker::Walker;
use super::walks::neighbour;
use crate::route::course::{Mishap, Runner};
use crate::route::level::{Errand, Level};
use crate::route::moves::{Aim, Cue, Move, Run, Trail};
use crate::route::polish::narrowest_window;
use crate::route::profile::Gait;
use crate::route::reading::Support;

/// A jump with a narrower window than this many seconds is put off, in case there is an easier
/// one. After this many seconds with no progress, any will do.
const COMFORTABLE: f32 = 0.12;
const PICKY_TIME: f32 = 4.0;
/// Longer chains of presses are not timed for comfort alone.
const MOST_TIMED_PRESSES: usize = 2;
/// An attempt waits this many seconds after its first try, and longer after each further one.
const FIRST_PAUSE: f32 = 0.2;
const PAUSE_GROWTH: f32 = 1.4;
const LONGEST_PAUSE: f32 = 3.0;

impl<L: Level> Search<'_, L> {
    /// Gives an outcome if the walker goes no farther.
    pub(super) fn reach_goals(
        &mut self,
        walker: &mut Walker<L::Saved>,
    ) -> Option<Outcome<L::Saved>> {
        let runner = walker.run.runner.clone();
        for &goal in runner
            .reading()
            .goals
            .iter()
            .filter(|it| self.goals.contains(it))
        {
            self.places[walker.source].leads_to_goal = true;
            if self.routes.contains_key(&goal) {
                continue;
            } else if self.course.level.errand(goal) != Errand::Arrive {
                walker.errand = Some(goal);
            } else if let Some(outcome) = self.vet(walker, goal) {
                return Some(outcome);
            } else {
                self.add_route(walker, goal);
            }
        }
        None
    }

    /// The walker's move is done, and it is supported.
    pub(super) fn complete(&mut self, mut walker: Walker<L::Saved>) {
        let now = self.course.tick();
        if let Move::Visit { goal, .. } = walker.run.plan {
            self.add_route(&walker, goal);
            return self.finish(walker, Outcome::Lost);
        }
        self.learn_from(&walker, None);
        let (runner, gait) = (walker.run.runner.clone(), walker.run.plan.gait());
        let Some(support) = runner.reading().support else {
            return self.finish(walker, Outcome::Lost);
        };
        let known = self.places.find(runner.reading().spot, support);
        if known.is_none_or(|id| self.places[id].resident().is_none())
            && let Some(outcome) = self.vet(&walker, self.goals[0])
        {
            return self.finish(walker, outcome);
        }
        let trail = walker.trail_at(now);
        let outcome = self.arrive(walker.source, !walker.has_flown, &runner, gait, &trail);
        if let Some(goal) = walker.errand.take()
            && let Errand::Visit(press) = self.course.level.errand(goal)
        {
            walker.run = Run::new(Move::Visit { goal, press }, runner);
            walker.trail = trail;
            return self.walkers.push(walker);
        }
        self.finish(walker, outcome);
    }

    /// Makes a supported runner the resident of its cell, unless that has one.
    pub(super) fn arrive(
        &mut self,
        source: PlaceId,
        by_walking: bool,
        runner: &Runner<L::Saved>,
        gait: Gait,
        trail: &Trail,
    ) -> Outcome<L::Saved> {
        let (reading, now) = (runner.reading(), self.course.tick());
        let support = reading.support.unwrap_or(Support::Ground);
        let known = self.places.find(reading.spot, support);
        let id = known.unwrap_or_else(|| self.add_place(runner, support));
        if id == source {
            return Outcome::Lost;
        }
        let from = &self.places[source];
        if by_walking && (from.support, from.spot.carrier) == (support, reading.spot.carrier) {
            self.places.regions.join(source, id);
        } else if self.places.regions.link(source, id) && self.seeks_traps {
            self.last_news = now;
        }
        self.places.add_entrance(source, id);
        if known.is_some() && !self.places[id].is_wanted() {
            return Outcome::LeadsTo(id);
        }
        self.places[id].tenancy =
            Tenancy::Held(Resident::new(runner.clone(), gait, trail.clone(), now));
        self.awake.insert(id);
        self.places.busy.insert(id);
        self.launch_due(id, now, true);
        Outcome::Opens(id)
    }

    pub(super) fn fail(&mut self, walker: Walker<L::Saved>, mishap: Mishap<L::Saved>) {
        if let (Mishap::Killed, &Move::Push { stick, .. }) = (&mishap, &walker.run.plan) {
            self.note_edge(walker.source, stick, Cue::Tick(0));
        }
        self.learn_from(&walker, Some(&mishap));
        let outcome = match mishap {
            Mishap::Noticed(runner) => Outcome::Noticed(runner),
            Mishap::Killed | Mishap::Lost => Outcome::Lost,
        };
        self.finish(walker, outcome);
    }

    /// Tells the walker's attempt, which rests for a while once all its walkers are done.
    pub(super) fn finish(&mut self, walker: Walker<L::Saved>, outcome: Outcome<L::Saved>) {
        let place = &mut self.places[walker.source];
        let from = walker.start.reading().feet;
        let corner = (walker.path.max - from).max(from - walker.path.min);
        place.extent = place.extent.max(corner.length());
        let carrier = place.spot.carrier;
        let attempt = &mut place.attempts[walker.attempt];
        attempt.note(outcome);
        attempt.path = attempt.path.joined(walker.path);
        attempt.walkers -= 1;
        if attempt.walkers > 0 {
            return;
        }
        let pause = (FIRST_PAUSE * PAUSE_GROWTH.powi(attempt.tries.into())).min(LONGEST_PAUSE);
        // Uneven, so that no attempt keeps time with a platform or a patrol.
        let seed = walker.source + 7 * walker.attempt + 3 * usize::from(attempt.tries);
        let jitter = 0.5 + ((seed % 1000) as f32 * 0.618).fract();
        attempt.due = self.course.tick() + self.course.ticks(pause * jitter);
        // Its target has moved on, and a new one is aimed at when the time comes.
        let is_across_carriers = match attempt.plan() {
            Some(Move::Leap(leap)) => matches!(leap.aim, Aim::Spot(it) if it.carrier != carrier),
            Some(Move::WalkTo { spot, .. }) => spot.carrier != carrier,
            _ => false,
        };
        if is_across_carriers && matches!(attempt.outcome, Outcome::Lost | Outcome::LeadsTo(_)) {
            attempt.outcome = Outcome::Spent;
        }
        self.places.busy.insert(walker.source);
    }

    /// The fewest ticks that a press's window may have, as of now.
    pub(super) fn least_window(&self) -> u32 {
        let pickiness = (1.0 - self.horizon.stall / PICKY_TIME).max(0.0);
        (self.course.ticks(COMFORTABLE * pickiness)).max(self.course.rules.least_window)
    }

    /// The distance that a run-up needs for a window to be wide enough.
    pub(super) fn room_for_window(&self, gait: Gait) -> f32 {
        let profile = self.course.profile();
        let least = self.course.rules.least_window as f32 * profile.delta;
        least.max(COMFORTABLE) * profile.top_speed(gait)
    }

    /// An outcome for a leap that gets somewhere new, but is not to be taken.
    fn vet(&mut self, walker: &Walker<L::Saved>, goal: usize) -> Option<Outcome<L::Saved>> {
        let (presses, end) = (walker.run.plan.presses().count(), walker.run.reading());
        if presses == 0 {
            return None;
        } else if self.course.is_banned(end.feet, true) {
            return Some(Outcome::Lost);
        }
        let least = match presses <= MOST_TIMED_PRESSES {
            true => self.least_window(),
            false => self.course.rules.least_window,
        };
        // With the level standing still, nothing can be learnt about a jump on or off what moves.
        if least <= 1
            || walker
                .start
                .reading()
                .spot
                .carrier
                .or(end.spot.carrier)
                .is_some()
        {
            return None;
        }
        let passage = walker.run.passage(self.course.tick());
        let ticks = narrowest_window(self.course, &walker.start, &passage, goal, least);
        if (self.course.rules.least_window..least).contains(&ticks) {
            self.picky_until =
                self.course.tick() + self.course.ticks(PICKY_TIME + 3.0 * LONGEST_PAUSE);
        }
        (ticks < least).then_some(Outcome::Tight(ticks))
    }

    fn add_route(&mut self, walker: &Walker<L::Saved>, goal: usize) {
        self.last_news = self.course.tick();
        self.horizon.close(goal, walker.run.reading().feet);
        (self.routes.entry(goal)).or_insert_with(|| walker.trail_at(self.last_news).passages());
    }

    fn add_place(&mut self, runner: &Runner<L::Saved>, support: Support) -> PlaceId {
        let (reading, now) = (runner.reading(), self.course.tick());
        let (id, free_axes) = (
            self.places.add(reading, support),
            self.course.profile().free_axes,
        );
        self.last_news = now;
        for sector in (0..8).filter(|&it| (neighbour(it) * free_axes).distance(neighbour(it)) < 0.1)
        {
            self.places.add_attempt(id, Intent::Walk(sector), now);
        }
        if self.claims.claim(Deed::LookOverhead, reading.spot, now, 0) {
            self.widen_outlook(id, Outlook::Overhead);
        }
        id
    }
}
