//! Each thing of a level, through time.

use std::sync::Arc;

use super::guard::Guard;
use super::marks::{Mark, Reach};
use crate::geometry::{Body, Bounds, Geometry};
use crate::stealth::Lamp;
use crate::track::{Look, Track};

/// Each thing has the same index in every load of its level.
#[derive(Default)]
pub struct Timeline {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) guards: Vec<Track<Guard>>,
    pub(super) lamps: Vec<Track<Lamp>>,
    pub(crate) marks: Vec<Track<Mark>>,
    /// For each guard, all the space that he has been able to see or hear the player in.
    pub(super) ranges: Vec<Bounds>,
    /// The last tick that it has.
    end: u32,
}

impl Timeline {
    pub fn end(&self) -> u32 {
        self.end
    }

    /// What is set next is of a new tick. What is not set stays as it was.
    pub fn begin_tick(&mut self) {
        self.end += 1;
    }

    pub fn set_body(&mut self, index: usize, body: Option<Body>) {
        Arc::make_mut(&mut self.geometry).set(index, self.end, body);
    }

    /// As of its last tick.
    pub fn bounds_of_body(&self, index: usize) -> Option<Bounds> {
        self.geometry.body(index, self.end).map(Body::bounds)
    }

    pub fn set_guard(&mut self, index: usize, guard: Option<Guard>) {
        self.ranges
            .resize(self.ranges.len().max(index + 1), Bounds::EMPTY);
        let range = guard.as_ref().map_or(Bounds::EMPTY, Guard::range);
        self.ranges[index] = self.ranges[index].joined(range);
        set(&mut self.guards, index, self.end, guard);
    }

    pub fn set_lamp(&mut self, index: usize, lamp: Option<Lamp>) {
        set(&mut self.lamps, index, self.end, lamp);
    }

    pub fn set_mark(&mut self, index: usize, mark: Option<Mark>) {
        set(&mut self.marks, index, self.end, mark);
    }

    pub(crate) fn mark(&self, index: usize, tick: u32) -> Option<&Mark> {
        self.marks.get(index)?.at(tick)
    }

    /// `None` while the mark is not there.
    pub(crate) fn bounds_of_mark(&self, index: usize, tick: u32) -> Option<Bounds> {
        match self.mark(index, tick)?.reach {
            Reach::Area(body) | Reach::Usable { body, .. } => {
                self.geometry.body(body, tick).map(Body::bounds)
            }
            Reach::Marker { position, .. } | Reach::Throw(position) | Reach::Off(position) => {
                Some(Bounds::at(position))
            }
            Reach::Beside(bounds) => Some(bounds),
        }
    }

    /// Makes it ready for questions about `start` and later.
    pub(crate) fn index(&mut self, start: u32) {
        Arc::make_mut(&mut self.geometry).index(start);
    }

    /// The guards who have `bounds` within their range at some time.
    pub(crate) fn guards_near(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        (0..self.guards.len()).filter(move |&it| self.ranges[it].meets(bounds))
    }

    /// Of anything that the guards go by, but the solids.
    pub(crate) fn last_change_of_senses(&self) -> u32 {
        let guards = self.guards.iter().map(Track::last_change);
        (guards.chain(self.lamps.iter().map(Track::last_change))).fold(0, u32::max)
    }

    /// Whether the lamps look alike in both at `tick`.
    pub(crate) fn has_lamps_of(&self, other: &Self, tick: u32) -> bool {
        let look = |lamps: &[Track<Lamp>], index| {
            lamps
                .get(index)
                .map_or(0, |it: &Track<Lamp>| it.at(tick).map_or(0, |_| 1))
        };
        (0..self.lamps.len().max(other.lamps.len()))
            .all(|it| look(&self.lamps, it) == look(&other.lamps, it))
    }
}

fn set<T: Look + PartialEq>(tracks: &mut Vec<Track<T>>, index: usize, tick: u32, value: Option<T>) {
    tracks.resize_with(tracks.len().max(index + 1), Track::default);
    tracks[index].set(tick, value);
}
