//! Where a level ends.

use glam::Vec3;
use lightfoot_core::route::Bounds;

use super::load::Load;
use crate::route::scene::Role;

/// A featureless floor that is wider than this both ways is a plain.
const PLAIN_WIDTH: f32 = 60.0;
/// A level's only plain is searched this far past all that is on it, and a fall is followed this far
/// below all that there is.
const MARGIN: f32 = 12.0;
const DEPTH: f32 = 2.0;

pub(super) struct Outskirts {
    /// Around everything but the plain.
    contents: Bounds,
    plain: Option<usize>,
    bottom: f32,
}

impl Outskirts {
    pub fn of(load: &Load, start: Vec3) -> Self {
        let things = &load.things.list;
        let is_plain = |&id: &usize| {
            let (thing, size) = (
                &things[id],
                things[id].bounds.map_or(Vec3::ZERO, |it| it.max - it.min),
            );
            thing.role == Role::Terrain
                && size.x.min(size.z) > PLAIN_WIDTH
                && thing
                    .solid
                    .as_ref()
                    .is_some_and(|solid| thing.is_there() && solid.is_featureless())
        };
        let mut plains = (0..things.len()).filter(is_plain);
        let plain = plains.next().filter(|_| plains.next().is_none());

        let inward = |point| Bounds::at(load.upright.inward(point));
        let goals = load.cast.goals.iter().map(|it| inward(it.0.position));
        let guards = load
            .lookouts
            .ranges()
            .map(|(eye, range)| inward(eye).grown(range));
        // An area as wide as a plain is a kill floor, or the weather.
        let is_content = |&(id, bounds): &(usize, Bounds)| {
            let size = bounds.max - bounds.min;
            Some(id) != plain
                && (things[id].role == Role::Terrain || size.x.min(size.z) <= PLAIN_WIDTH)
        };
        let all = || {
            things
                .iter()
                .enumerate()
                .filter_map(|(id, it)| Some((id, it.bounds?)))
        };
        let others = all().filter(is_content).map(|it| it.1);
        let contents = others
            .chain(goals)
            .chain(guards)
            .fold(Bounds::at(start), Bounds::joined);
        Self {
            contents: contents.grown(MARGIN),
            plain,
            bottom: all().map(|it| it.1.min.y).fold(contents.min.y, f32::min) - DEPTH,
        }
    }

    /// Takes in what has moved or been added since. It never shrinks.
    pub fn grow(&mut self, load: &Load) {
        let now = Self::of(load, self.contents.centre());
        self.contents = self.contents.joined(now.contents);
        (self.plain, self.bottom) = (now.plain, self.bottom.min(now.bottom));
    }

    /// Whether it stands on the plain, far from everything.
    pub fn has_wandered_off(&self, feet: Vec3, ground: Option<usize>) -> bool {
        ground.is_some() && ground == self.plain && self.contents.distance(feet) > 0.0
    }

    /// Whether it is below every node. There may still be a body that has none.
    pub fn is_below_all(&self, feet: Vec3) -> bool {
        feet.y < self.bottom
    }
}
