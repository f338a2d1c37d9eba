//! Which places lead to which. Those that a plain walk joins are one region, since a walk can be
//! made both ways. Jumps and falls lead one way only.

use std::collections::{HashMap, HashSet};

use super::attempt::PlaceId;

#[derive(Default)]
pub struct Regions {
    /// A forest. The root of each tree names its region.
    parents: Vec<PlaceId>,
    sizes: Vec<u32>,
    links: HashSet<(PlaceId, PlaceId)>,
}

impl Regions {
    pub fn add_place(&mut self) {
        self.parents.push(self.parents.len());
        self.sizes.push(1);
    }

    pub fn of(&self, mut place: PlaceId) -> PlaceId {
        while self.parents[place] != place {
            place = self.parents[place];
        }
        place
    }

    /// The larger keeps its name.
    pub fn join(&mut self, one: PlaceId, other: PlaceId) {
        let (mut large, mut small) = (self.of(one), self.of(other));
        if self.sizes[large] < self.sizes[small] {
            (large, small) = (small, large);
        }
        if large != small {
            self.parents[small] = large;
            self.sizes[large] += self.sizes[small];
        }
    }

    /// Tells whether that is news.
    pub fn link(&mut self, from: PlaceId, to: PlaceId) -> bool {
        let (from, to) = (self.of(from), self.of(to));
        from != to && self.links.insert((from, to))
    }

    /// Pairs of regions, in no fixed order.
    pub fn links(&self) -> impl Iterator<Item = (PlaceId, PlaceId)> {
        (self.links.iter()).map(|&(from, to)| (self.of(from), self.of(to)))
    }

    /// The regions from which any of `places` can be reached.
    pub fn leading_to(&self, places: impl Iterator<Item = PlaceId>) -> HashSet<PlaceId> {
        let mut sources: HashMap<_, Vec<_>> = HashMap::new();
        for (from, to) in self.links() {
            sources.entry(to).or_default().push(from);
        }
        let mut pending: Vec<_> = places.map(|place| self.of(place)).collect();
        let mut found = HashSet::new();
        while let Some(region) = pending.pop() {
            if found.insert(region) {
                pending.extend(sources.remove(&region).unwrap_or_default());
            }
        }
        found
    }
}
