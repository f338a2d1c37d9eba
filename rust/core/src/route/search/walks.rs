//! Stepping the walkers, and the walk from one cell to the next.

use glam::Vec3;

use super::Search;
use super::attempt::{Intent, Outcome};
use super::places::{CELL, Outlook, PlaceId, START, cell_size};
use super::walker::{Walker, endless_push};
use crate::route::course::{Mishap, Runner};
use crate::route::level::Level;
use crate::route::moves::{Cue, Move};
use crate::route::profile::Gait;
use crate::route::reading::Support;
use crate::route::space::{Bounds, across, sector};

/// A walker that makes less than this share of its speed for this many steps has been stopped.
const STOPPED: f32 = 0.05;
pub const STOPPED_TICKS: u32 = 2;
/// A wall that turns a walk by more than 60° is in its way.
const DEFLECTED: f32 = 0.5;
/// A walk that takes this many times as long as it should ends where it is.
const SLOWEST: f32 = 8.0;

/// From the middle of a cell to that of its neighbour in `sector`, for cells of size 1.
pub fn neighbour(sector: u8) -> Vec3 {
    let (sin, cos) = (f32::from(sector) * std::f32::consts::FRAC_PI_4).sin_cos();
    Vec3::new(cos.round(), 0.0, sin.round())
}

impl<L: Level> Search<'_, L> {
    pub(super) fn advance_walkers(&mut self) {
        let mut walkers = std::mem::take(&mut self.walkers);
        // A level takes time to change the mover from one of these to another.
        walkers.sort_by_key(|it| {
            (
                it.run.reading().is_crouched,
                it.run.reading().support.is_none(),
            )
        });
        for walker in walkers {
            if self.course.is_out_of_steps() {
                return;
            }
            match walker.run.plan.leap() {
                Some(leap) if leap.cue == Cue::Open => self.run_up(walker),
                _ => self.advance(walker),
            }
        }
    }

    /// One step. The walker is kept, or its attempt hears how it ended.
    pub(super) fn advance(&mut self, mut walker: Walker<L::Saved>) {
        let before = walker.run.runner.clone();
        let result = walker.run.advance(self.course);
        self.follow_up(walker, &before, result);
    }

    pub(super) fn follow_up(
        &mut self,
        mut walker: Walker<L::Saved>,
        before: &Runner<L::Saved>,
        result: Result<bool, Mishap<L::Saved>>,
    ) {
        let is_done = match result {
            Ok(is_done) => is_done,
            Err(mishap) => return self.fail(walker, mishap),
        };
        self.watch(&mut walker, before);
        if let Some(outcome) = self.reach_goals(&mut walker) {
            return self.finish(walker, outcome);
        }
        let is_supported = walker.run.reading().support.is_some();
        match walker.run.plan {
            _ if is_done => self.complete(walker),
            Move::Push { stick, .. } if is_supported => self.walk_on(walker, stick),
            Move::Push { stick, .. } => {
                self.note_edge(walker.source, stick, Cue::Open);
                walker.run.fall_from(before.reading().spot);
                self.walkers.push(walker);
            }
            Move::Leap(_) if !is_supported => self.fly_on(walker, before),
            _ => self.walkers.push(walker),
        }
    }

    pub(super) fn plan_walk(&self, id: PlaceId, sector: u8, gait: Gait) -> Move {
        let profile = self.course.profile();
        // A slippery mover could not stop in the cell that it comes to.
        let pace = match self.places[id].support {
            Support::Ground => profile.pace_to_stop_in(CELL, gait),
            Support::Grip | Support::Water => 1.0,
        };
        endless_push(neighbour(sector).normalize() * pace, gait)
    }

    /// The place next to `id` in `sector`, if the two are known to be joined already.
    pub(super) fn known_neighbour(&self, id: PlaceId, sector: u8) -> Option<PlaceId> {
        let (level, places, place) = (&self.course.level, &self.places, &self.places[id]);
        let point = level.locate(place.spot) + neighbour(sector) * cell_size(place.support);
        let found = places.find_near(level.spot(place.spot.carrier, point), place.support)?;
        let is_joined = places.regions.of(found) == places.regions.of(id);
        (is_joined && place.support != Support::Grip).then_some(found)
    }

    fn watch(&mut self, walker: &mut Walker<L::Saved>, before: &Runner<L::Saved>) {
        let (level, now) = (&self.course.level, walker.run.runner.reading());
        let profile = level.profile();
        let moved = now.feet.distance(level.locate(before.reading().spot));
        let is_halted = moved < STOPPED * profile.top_speed(Gait::Walk) * profile.delta
            && walker.run.ticks > profile.turnaround();
        walker.halted = if is_halted { walker.halted + 1 } else { 0 };
        walker.path = walker.path.joined(Bounds::at(now.feet));
        walker.has_flown |= now.support.is_none();
        walker.hit_ceiling |= now.hit_ceiling;
        // A landing may yet be refused.
        if now.support.is_some() && !walker.has_flown {
            self.horizon.note(level, now.feet);
        }
    }

    fn walk_on(&mut self, walker: Walker<L::Saved>, stick: Vec3) {
        let (now, start) = (walker.run.reading(), walker.start.reading());
        if walker.source == START {
            // Some bodies get their collision after the first tick.
            return match walker.run.ticks > STOPPED_TICKS {
                true => self.complete(walker),
                false => self.walkers.push(walker),
            };
        }
        let support = self.places[walker.source].support;
        let length = neighbour(sector(stick)).length() * cell_size(support);
        let moved = now.feet - self.course.level.locate(start.spot);
        let progress = across(moved).dot(stick.normalize_or_zero());
        let profile = self.course.profile();
        let speed = profile.top_speed(walker.run.plan.gait()) * stick.length();
        let is_late =
            walker.run.ticks > profile.turnaround() + profile.ticks(SLOWEST * length / speed);
        // On the ground, it may first have to lose a speed that takes it the other way.
        let is_there = moved.length() >= length && (progress > 0.0 || support != Support::Ground);
        let is_stopped = walker.halted >= STOPPED_TICKS;
        if !(is_there || is_late || is_stopped || now.support != Some(support)) {
            return self.walkers.push(walker);
        }
        let is_deflected = support == Support::Ground && progress < DEFLECTED * moved.length();
        if is_stopped || is_deflected && now.support == Some(support) {
            self.note_block(&walker, stick);
        }
        self.complete(walker);
    }

    fn note_block(&mut self, walker: &Walker<L::Saved>, stick: Vec3) {
        let (id, now) = (walker.source, self.course.tick());
        let attempt = &mut self.places[id].attempts[walker.attempt];
        attempt.note(Outcome::Blocked);
        let is_first_walk = matches!(attempt.intent, Intent::Walk(_)) && !walker.is_retry;
        let is_upright = walker.run.plan.gait() != Gait::Sneak;
        if is_first_walk && is_upright && self.course.profile().can_crouch {
            (self.places).add_attempt(id, Intent::Crawl(sector(stick)), now);
        }
        self.note_edge(id, stick, Cue::Open);
    }

    /// A walk from `id` has met something that a jump might get past.
    pub(super) fn note_edge(&mut self, id: PlaceId, stick: Vec3, cue: Cue) {
        if id != START {
            self.widen_outlook(id, Outlook::AllRound);
            self.add_blind_leaps(id, sector(stick), cue);
        }
    }
}
