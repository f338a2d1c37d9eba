//! Places that can be reached, and lead to no goal.

use std::collections::{BTreeMap, HashSet};

use glam::Vec3;

use super::Search;
use super::places::{Outlook, PlaceId};
use super::regions::Regions;
use crate::route::level::Level;
use crate::route::reading::Support;

/// Seconds with no news after which it looks for ways back.
const LULL: f32 = 2.0;

impl<L: Level> Search<'_, L> {
    /// Jumps are aimed only at new floors. Once there are none, those from which no goal can be
    /// reached are aimed again, at the floors from which one can.
    pub(super) fn seek_ways_out(&mut self) {
        let is_lull = self.course.tick() - self.last_news >= self.course.ticks(LULL);
        if !self.seeks_traps || !is_lull || self.routes.is_empty() {
            return;
        }
        let safe = self.safe_regions();
        if safe == self.safe {
            return;
        }
        (self.safe, self.last_news) = (safe, self.course.tick());
        for id in self.places.ids() {
            if self.places[id].outlook > Outlook::Nothing && self.ways_out(id).is_some() {
                self.aim_again(id);
            }
        }
    }

    /// The regions that lead to a goal, if those are being sought and `id` is in none of them.
    pub(super) fn ways_out(&self, id: PlaceId) -> Option<&HashSet<PlaceId>> {
        let is_stranded = !self.safe.is_empty() && !self.safe.contains(&self.places.regions.of(id));
        is_stranded.then_some(&self.safe)
    }

    /// A point in each. With no goal reached the whole level is one, and none is listed.
    pub(super) fn traps(&self) -> Vec<Vec3> {
        let (places, safe) = (&self.places, self.safe_regions());
        if self.routes.is_empty() {
            return Vec::new();
        }
        // Regions that lead to each other, such as a pit and a crate in it, are one trap.
        let mut traps = Regions::default();
        (0..places.len()).for_each(|_| traps.add_place());
        let mut links: Vec<_> = places
            .regions
            .links()
            .filter(|it| !safe.contains(&it.0))
            .collect();
        links.sort_unstable();
        links
            .into_iter()
            .for_each(|(from, to)| traps.join(from, to));

        let mut points: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for id in places.ids() {
            let (place, region) = (&places[id], places.regions.of(id));
            if !safe.contains(&region)
                && place.resident().is_some()
                && place.support != Support::Grip
            {
                points.entry(traps.of(region)).or_default().push(place.feet);
            }
        }
        points
            .values()
            .filter_map(|points| most_central(points))
            .collect()
    }

    fn safe_regions(&self) -> HashSet<PlaceId> {
        let places = &self.places;
        let last = (0..places.len()).filter(|&id| places[id].leads_to_goal);
        places.regions.leading_to(last)
    }
}

fn most_central(points: &[Vec3]) -> Option<Vec3> {
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    let by_distance = |a: &Vec3, b: &Vec3| a.distance(middle).total_cmp(&b.distance(middle));
    points.iter().copied().min_by(by_distance)
}
