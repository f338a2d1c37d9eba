//! When attempts are made, and made again.

use super::Search;
use super::attempt::{Attempt, Intent, Outcome};
use super::places::{Outlook, PlaceId, Tenancy};
use super::walker::Walker;
use super::walks::neighbour;
use crate::route::course::Runner;
use crate::route::level::{Change, ChangeKind, Level};
use crate::route::moves::{Aim, Move};
use crate::route::profile::Gait;
use crate::route::space::Bounds;

/// What a guard stopped is tried after this many seconds even if the guard still looks there,
/// since a short glimpse may do no harm.
const DEFIANCE_TIME: f32 = 4.0;
/// Seconds for which others leave a vacant place to the walker that is on its way there.
const HEAD_START: f32 = 0.2;
/// A change within this many metres of an edge may bring a floor to jump to.
const AIMING_RANGE: f32 = 12.0;

enum Readiness {
    Now,
    Later,
    /// Until the level changes, or a place is vacated.
    Never,
}

impl<L: Level> Search<'_, L> {
    pub(super) fn note_changes(&mut self) {
        for &change in self.course.level.changes() {
            let kept = self.changes.entry(change.id).or_insert(change);
            kept.bounds = kept.bounds.joined(change.bounds);
            self.has_changed = true;
        }
    }

    pub(super) fn poll(&mut self) {
        for change in std::mem::take(&mut self.changes).into_values() {
            if change.kind == ChangeKind::Terrain {
                self.floors.forget(change.bounds);
            }
            self.places.ids().for_each(|id| self.outdate(id, change));
        }
        self.seek_ways_out();
        let now = self.course.tick();
        for id in std::mem::take(&mut self.places.busy) {
            if self.places[id].resident().is_none() {
                continue;
            }
            if self.places[id].aims_at.is_some_and(|tick| tick <= now) && self.is_in_view(id) {
                self.aim_from(id);
            }
            if self.launch_due(id, now - 1, false) || self.places[id].aims_at.is_some() {
                self.places.busy.insert(id);
            }
        }
    }

    /// A level that changes brings new ones without end, so those do not count.
    pub(super) fn has_untried_attempts(&self) -> bool {
        let mut places = self.places.busy.iter().map(|&id| &self.places[id]);
        let is_first = |walker: &Walker<_>| !walker.is_retry;
        let has_any = self.walkers.iter().any(is_first)
            || places.any(|it| it.resident().is_some() && it.has_untried_attempts());
        has_any && !self.has_changed
    }

    /// Starts walkers from the resident, which is as it was at the end of `tick`. Tells whether any
    /// attempt is left for later.
    pub(super) fn launch_due(&mut self, id: PlaceId, tick: u32, has_just_arrived: bool) -> bool {
        let (is_in_view, mut is_busy) = (self.is_in_view(id), false);
        for index in 0..self.places[id].attempts.len() {
            let attempt = &self.places[id].attempts[index];
            let is_admitted = is_in_view || self.is_aimed_into_view(attempt);
            match self.readiness(id, index, is_admitted) {
                Readiness::Now => self.launch(id, index, tick, has_just_arrived),
                Readiness::Later => is_busy = true,
                Readiness::Never => {}
            }
        }
        is_busy
    }

    fn is_in_view(&self, id: PlaceId) -> bool {
        let level = &self.course.level;
        self.horizon
            .admits(level, level.locate(self.places[id].spot))
    }

    /// A run-up may begin far back.
    fn is_aimed_into_view(&self, attempt: &Attempt<L::Saved>) -> bool {
        let (level, leap) = (&self.course.level, attempt.plan().and_then(Move::leap));
        matches!(leap.map(|it| it.aim), Some(Aim::Spot(spot)) if self.horizon.admits(level, level.locate(spot)))
    }

    fn readiness(&mut self, id: PlaceId, index: usize, is_admitted: bool) -> Readiness {
        let (attempt, now) = (&self.places[id].attempts[index], self.course.tick());
        let destination = attempt.destination().map(|it| &self.places[it]);
        let (is_ready, seen_as) = match (&attempt.outcome, destination) {
            _ if attempt.walkers > 0 => return Readiness::Never,
            (Outcome::Spent, _) => return Readiness::Never,
            (Outcome::Untried, _) => (true, None),
            (Outcome::Noticed(runner), _) => (true, Some(runner).filter(|_| attempt.tries >= 3)),
            _ if attempt.is_stale => (true, None),
            (&Outcome::Tight(ticks), _) if ticks >= self.course.rules.least_window => {
                (ticks >= self.least_window(), None)
            }
            (_, Some(place)) if place.is_wanted() => match &place.tenancy {
                Tenancy::Watched(runner) => (now >= place.is_expecting_until, Some(runner)),
                _ => (now >= place.is_expecting_until, None),
            },
            _ => return Readiness::Never,
        };
        let is_defiant = now >= attempt.due + self.course.ticks(DEFIANCE_TIME);
        let is_clear = |runner: &Runner<_>| is_defiant || self.course.is_hidden(runner);
        match is_admitted && is_ready && now >= attempt.due && seen_as.is_none_or(is_clear) {
            true => Readiness::Now,
            false => Readiness::Later,
        }
    }

    fn launch(&mut self, id: PlaceId, index: usize, tick: u32, has_just_arrived: bool) {
        if self.is_needless(id, index) {
            return;
        }
        let attempt = &self.places[id].attempts[index];
        let plan = match &attempt.intent {
            &Intent::Walk(sector) => {
                self.plan_walk(id, sector, self.gait(id, attempt, has_just_arrived))
            }
            &Intent::Crawl(sector) => self.plan_walk(id, sector, Gait::Sneak),
            Intent::First(plan) | Intent::Variant(plan) => Move::clone(plan),
        };
        if let Some(destination) = attempt.destination() {
            self.places[destination].is_expecting_until = tick + self.course.ticks(HEAD_START);
        }
        let Some(resident) = self.places[id].resident() else {
            return;
        };
        let (runner, trail) = (resident.runner.clone(), resident.trail_until(tick));
        let mut walker = Walker::new(plan, runner, tick, trail, (id, index));
        let attempt = &mut self.places[id].attempts[index];
        walker.is_retry = attempt.tries > 0;
        (attempt.outcome, attempt.path, attempt.is_stale) = (Outcome::Untried, walker.path, false);
        (attempt.walkers, attempt.tries) = (1, attempt.tries.saturating_add(1));
        self.walkers.push(walker);
    }

    /// Settles an untried attempt whose end has been reached by another way.
    fn is_needless(&mut self, id: PlaceId, index: usize) -> bool {
        let attempt = &self.places[id].attempts[index];
        if !attempt.is_untried() {
            return false;
        }
        let (outcome, reach) = match (&attempt.intent, attempt.plan().and_then(Move::leap)) {
            (&Intent::Walk(sector), _) => match self.known_neighbour(id, sector) {
                Some(next) if !self.places[next].is_wanted() => {
                    self.places.add_entrance(id, next);
                    (Outcome::LeadsTo(next), neighbour(sector))
                }
                _ => return false,
            },
            (_, Some(leap)) if self.is_reached(id, leap.aim) => (Outcome::Spent, glam::Vec3::ZERO),
            _ => return false,
        };
        let attempt = &mut self.places[id].attempts[index];
        attempt.path = attempt
            .path
            .joined(Bounds::at(attempt.path.min + reach / 2.0));
        attempt.outcome = outcome;
        true
    }

    /// Near guards a walk keeps the gait that got it this far, and tries another after a failure.
    fn gait(&self, id: PlaceId, attempt: &Attempt<L::Saved>, has_just_arrived: bool) -> Gait {
        let (place, profile) = (&self.places[id], self.course.profile());
        if !self.course.rules.unseen {
            return profile.fastest_gait();
        }
        let gaits = [Gait::Walk, Gait::Sneak, profile.fastest_gait()];
        let is_watched = self.course.level.is_watched(place.feet);
        let own = place.resident().map(|it| it.gait).filter(|_| is_watched);
        let first = gaits
            .iter()
            .position(|&gait| Some(gait) == own)
            .unwrap_or(0);
        match (has_just_arrived || !is_watched) && !matches!(attempt.outcome, Outcome::Noticed(_)) {
            true => gaits[first],
            false => gaits[(first + usize::from(attempt.tries)) % gaits.len()],
        }
    }

    /// Marks what `change` may have opened.
    fn outdate(&mut self, id: PlaceId, change: Change) {
        let place = &self.places[id];
        let (feet, carrier) = (self.course.level.locate(place.spot), place.spot.carrier);
        let is_terrain = change.kind == ChangeKind::Terrain;
        if is_terrain
            && place.outlook > Outlook::Nothing
            && change.bounds.distance(feet) < AIMING_RANGE
        {
            self.aim_again(id);
        }
        let place = &self.places[id];
        if !change
            .bounds
            .meets(self.reach_of(Bounds::at(feet).grown(place.extent)))
        {
            return;
        }
        for index in 0..place.attempts.len() {
            let attempt = &self.places[id].attempts[index];
            let destination = attempt.destination().map(|it| self.places[it].spot.carrier);
            let is_affected = match (&attempt.outcome, carrier) {
                (Outcome::Untried | Outcome::Spent, _) if attempt.walkers == 0 => false,
                (outcome, _) if !is_terrain => matches!(outcome, Outcome::Blocked),
                (_, Some(_)) => destination != Some(carrier),
                (_, None) => change.bounds.meets(self.reach_of(attempt.path)),
            };
            if is_affected {
                self.places[id].attempts[index].is_stale = true;
                self.places.busy.insert(id);
            }
        }
    }
}
