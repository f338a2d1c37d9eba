//! Those who wait. A resident is stepped until it is at rest, and again whenever something comes
//! near it or carries it. In between it is true without steps, and only guards look at it.

use glam::Vec3;

use super::Search;
use super::places::{PlaceId, Tenancy};
use crate::route::course::Mishap;
use crate::route::level::Level;
use crate::route::moves::{Move, Run};
use crate::route::profile::Gait;
use crate::route::space::Bounds;

/// It is at rest after this many steps in which it moves by less than this many metres, and no
/// ability's state changes. An ability that never settles is waited for this many seconds.
const STILL_TICKS: u32 = 2;
const STILL: f32 = 1e-4;
const RESTLESS_TIME: f32 = 0.6;
/// It belongs to another cell once it has drifted this many metres.
const DRIFT: f32 = 1.25;

impl<L: Level> Search<'_, L> {
    pub(super) fn tend_residents(&mut self) {
        if self.course.rules.unseen || !self.course.level.changes().is_empty() {
            self.places.ids().for_each(|id| self.tend_sleeper(id));
        }
        let mut awake: Vec<_> = std::mem::take(&mut self.awake).into_iter().collect();
        awake.sort_by_key(|&id| self.places[id].resident().map(|it| it.gait == Gait::Sneak));
        for id in awake {
            if !self.course.is_out_of_steps() {
                self.step_resident(id);
            }
        }
    }

    /// Holds all that a mover with its feet in `feet` could touch.
    pub(super) fn reach_of(&self, feet: Bounds) -> Bounds {
        let profile = self.course.profile();
        let max = feet.max + Vec3::Y * profile.height;
        Bounds { max, ..feet }.grown(1.5 * profile.radius + 0.1)
    }

    fn tend_sleeper(&mut self, id: PlaceId) {
        let Some(resident) = self.places[id].resident() else {
            return;
        };
        let reach = self.reach_of(Bounds::at(resident.runner.reading().feet));
        if (self.course.level.changes().iter()).any(|change| change.bounds.meets(reach)) {
            self.awake.insert(id);
        }
        let (false, Tenancy::Held(resident)) =
            (self.awake.contains(&id), &mut self.places[id].tenancy)
        else {
            return;
        };
        let exposure = resident.runner.exposure.highest();
        match self.course.linger(&mut resident.runner) {
            Ok(()) => self.duck_if_seen(id, exposure),
            Err(mishap) => self.evict(id, mishap),
        }
    }

    fn step_resident(&mut self, id: PlaceId) {
        let now = self.course.tick();
        let place = &mut self.places[id];
        let Tenancy::Held(resident) = &mut place.tenancy else {
            return;
        };
        let (gait, before) = (resident.gait, resident.runner.clone());
        let (until, at) = (now, None);
        let mut run = Run::new(Move::Wait { until, gait, at }, before.clone());
        if let Err(mishap) = run.advance(self.course) {
            return self.evict(id, mishap);
        }
        resident.runner = run.runner.clone();
        let reading = run.reading();
        let has_moved = reading.feet.distance(before.reading().feet) > STILL;
        resident.still = if has_moved { 0 } else { resident.still + 1 };
        let needed = match reading.is_steady {
            true => STILL_TICKS,
            false => self.course.ticks(RESTLESS_TIME),
        };
        if resident.still < needed {
            self.awake.insert(id);
        }

        let is_in_place = (reading.support, reading.spot.carrier)
            == (Some(place.support), place.spot.carrier)
            && reading.spot.local.distance(place.spot.local) < DRIFT;
        if is_in_place {
            return self.duck_if_seen(id, before.exposure.highest());
        }
        let trail = resident.trail_until(now);
        self.evict(id, Mishap::Lost);
        if reading.support.is_some() {
            self.arrive(id, false, &run.runner, gait, &trail);
        }
    }

    /// `exposure` is what it had before this tick.
    fn duck_if_seen(&mut self, id: PlaceId, exposure: f64) {
        if let Tenancy::Held(resident) = &mut self.places[id].tenancy
            && resident.runner.exposure.highest() > exposure
            && resident.gait != Gait::Sneak
            && self.course.profile().can_crouch
        {
            resident.duck_after(self.course.tick());
            self.awake.insert(id);
        }
    }

    fn evict(&mut self, id: PlaceId, mishap: Mishap<L::Saved>) {
        let place = &self.places[id];
        let reach = self.reach_of(Bounds::at(self.course.level.locate(place.spot)));
        let is_disturbed = (self.course.level.changes().iter()).any(|it| it.bounds.meets(reach));
        let why = match mishap {
            Mishap::Noticed(runner) => Tenancy::Watched(runner),
            _ if is_disturbed => Tenancy::Disturbed,
            _ => Tenancy::Untenable,
        };
        self.places.vacate(id, why);
    }
}
