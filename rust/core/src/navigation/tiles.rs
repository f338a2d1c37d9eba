//! The squares that a level is cut into, and a cache of what has been made for each.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::geometry::Bounds;

/// A tile's width in metres, which no link exceeds. Larger tiles make each change of the level dearer.
pub(super) const TILE: f32 = 12.0;
/// A tile keeps this many of its versions, so that a door which opens and shuts costs nothing twice.
const VERSIONS: usize = 3;
/// Past this many tiles the cache starts afresh, as when a mover is retuned again and again.
const CAPACITY: usize = 16_384;

/// The world's origin is in the middle of a tile.
pub(super) fn tile_of(point: Vec2) -> IVec2 {
    (point / TILE + 0.5).floor().as_ivec2()
}

pub(super) fn middle_of(tile: IVec2) -> Vec3 {
    (tile.as_vec2() * TILE).extend(0.0).xzy()
}

/// At any height.
pub(super) fn bounds_of(tile: IVec2) -> Bounds {
    let half = Vec3::new(TILE / 2.0, 1e6, TILE / 2.0);
    Bounds::around([middle_of(tile) - half, middle_of(tile) + half])
}

pub(super) fn tiles_in(bounds: Bounds) -> impl Iterator<Item = IVec2> {
    let (first, last) = (tile_of(bounds.min.xz()), tile_of(bounds.max.xz()));
    (first.x..=last.x).flat_map(move |x| (first.y..=last.y).map(move |z| IVec2::new(x, z)))
}

/// `tile` and its eight neighbours.
pub(super) fn block_of(tile: IVec2) -> impl Iterator<Item = IVec2> {
    tiles_in(bounds_of(tile).grown(1.0))
}

/// By a digest of whom it is for, and the tile.
pub(super) struct TileCache<T>(RefCell<HashMap<(u64, IVec2), Versions<T>>>);

struct Versions<T> {
    /// That of the terrain which the first is right for.
    edition: u64,
    /// Each with the digest of its sources.
    latest_first: Vec<(u64, Rc<T>)>,
}

impl<T> Default for TileCache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> TileCache<T> {
    pub fn has(&self, key: (u64, IVec2), edition: u64) -> bool {
        self.0
            .borrow()
            .get(&key)
            .is_some_and(|it| it.edition == edition)
    }

    /// `sources` digests all that `make` reads of the terrain, and `make` is given that digest.
    pub fn get(
        &self,
        key: (u64, IVec2),
        edition: u64,
        sources: impl FnOnce() -> u64,
        make: impl FnOnce(u64) -> T,
    ) -> Rc<T> {
        if let Some(known) = self.0.borrow().get(&key).filter(|it| it.edition == edition) {
            return known.latest_first[0].1.clone();
        }
        let old = self.0.borrow_mut().remove(&key);
        let (mut latest_first, sources) =
            (old.map_or_else(Vec::new, |it| it.latest_first), sources());
        let value = match latest_first.iter().position(|it| it.0 == sources) {
            Some(index) => latest_first.remove(index).1,
            None => Rc::new(make(sources)),
        };
        latest_first.truncate(VERSIONS - 1);
        latest_first.insert(0, (sources, value.clone()));
        let mut tiles = self.0.borrow_mut();
        if tiles.len() >= CAPACITY {
            tiles.clear();
        }
        tiles.insert(
            key,
            Versions {
                edition,
                latest_first,
            },
        );
        value
    }
}
