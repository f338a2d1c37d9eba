//! One mover's mesh, across its tiles.

use std::rc::Rc;

use glam::{IVec2, Vec3};

use super::bake::{BakeSettings, Baker, bake, sources_of};
use super::mask::{PERCH_RANGE, mask};
use super::sheet::{Sheet, overlap, stretch};
use crate::geometry::Bounds;
use crate::navigation::agent::Agent;
use crate::navigation::terrain::Terrain;
use crate::navigation::tiles::{TileCache, tiles_in};
use crate::rollout::across;

/// A walk that ends this many metres over or under a place has not come to it.
const STOREY: f32 = 0.6;
/// A line may skip this many metres between two polygons, where a sliver has been left out.
const CRACK: f32 = 0.03;

#[derive(Clone, Copy)]
pub(in crate::navigation) struct Mesh<'a> {
    pub terrain: &'a Terrain,
    pub agent: &'a Agent,
    /// Those of the level's own meshes that it keeps to. With none it has all the ground.
    pub layers: Option<u32>,
    baker: &'a dyn Baker,
    sheets: &'a TileCache<Sheet>,
    owner: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::navigation) struct PolygonId {
    pub tile: IVec2,
    pub index: usize,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::navigation) struct Place {
    pub polygon: PolygonId,
    pub point: Vec3,
}

/// How far a straight walk gets.
pub(in crate::navigation) struct Trace {
    pub end: Place,
    pub is_whole: bool,
    /// The highest cost of the polygons on its way.
    pub cost: f32,
}

impl<'a> Mesh<'a> {
    pub fn new(
        terrain: &'a Terrain,
        agent: &'a Agent,
        baker: &'a dyn Baker,
        sheets: &'a TileCache<Sheet>,
    ) -> Self {
        let owner = BakeSettings::digest(agent);
        Self {
            terrain,
            agent,
            layers: None,
            baker,
            sheets,
            owner,
        }
    }

    pub fn keeping_to(self, layers: Option<u32>) -> Self {
        Self { layers, ..self }
    }

    pub fn has_sheet(&self, tile: IVec2) -> bool {
        self.sheets.has(self.key(tile), self.terrain.edition())
    }

    pub fn sheet(&self, tile: IVec2) -> Rc<Sheet> {
        let (terrain, sources) = (self.terrain, || sources_of(tile, self.agent));
        self.sheets.get(
            self.key(tile),
            terrain.edition(),
            || {
                let layout = self.layers.map_or(0, |_| {
                    terrain.digest_of_layout_in(sources().grown(PERCH_RANGE))
                });
                terrain.digest_of_bodies_in(sources()).wrapping_add(layout)
            },
            |_| match self.layers {
                None => bake(tile, terrain, self.agent, self.baker),
                Some(layers) => mask(tile, || self.keeping_to(None).sheet(tile), terrain, layers),
            },
        )
    }

    /// The nearest to `point`, of the places within `reach`.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Place> {
        self.best(point, reach, |it| {
            Some(it.distance(point)).filter(|&it| it <= reach)
        })
    }

    pub fn polygons_within(&self, reach: f32, of: Vec3) -> Vec<PolygonId> {
        let mut found = Vec::new();
        self.visit_near(of, reach, |it| {
            found.extend((it.point.distance(of) <= reach).then_some(it.polygon))
        });
        found
    }

    /// Where feet at `point` stand. On the edge of a crate, that is not the floor beside it.
    pub fn underfoot(&self, point: Vec3, reach: f32) -> Option<Place> {
        self.best(point, reach, |it| {
            let (aside, above) = (across(it - point).length(), (it.y - point.y).abs());
            (aside <= reach && above < 2.0 * STOREY)
                .then_some(aside + 4.0 * (above - STOREY / 2.0).max(0.0))
        })
    }

    /// The highest place that is straight under `point`.
    pub fn below(&self, point: Vec3) -> Option<Place> {
        let is_under = |it: Vec3| it.y <= point.y && across(it - point).length() < 1e-3;
        self.best(point, 0.0, |it| is_under(it).then_some(-it.y))
    }

    /// Each with the ends of the portal to it: the right one, and then the left.
    pub fn neighbours(
        &self,
        sheet: &Sheet,
        of: PolygonId,
        mut visit: impl FnMut(PolygonId, [Vec3; 2]),
    ) {
        for portal in &sheet.portals[of.index] {
            visit(
                PolygonId {
                    index: portal.to,
                    ..of
                },
                portal.ends,
            );
        }
        for seam in sheet.seams.iter().filter(|it| it.polygon == of.index) {
            let tile = of.tile + seam.side;
            for other in self
                .sheet(tile)
                .seams
                .iter()
                .filter(|it| it.side == -seam.side)
            {
                if let Some(shares) = overlap(seam.ends, other.ends) {
                    visit(
                        PolygonId {
                            tile,
                            index: other.polygon,
                        },
                        stretch(seam.ends, shares),
                    );
                }
            }
        }
    }

    /// Walks straight towards `to`, as seen from above.
    pub fn trace(&self, from: Place, to: Vec3) -> Trace {
        let crack = CRACK / across(to - from.point).length().max(CRACK);
        let mut trace = Trace {
            end: from,
            is_whole: false,
            cost: 0.0,
        };
        let (mut reached, mut seen, mut next) = (-1.0_f32, vec![from.polygon], 0);
        while let Some(&id) = seen.get(next).filter(|_| reached < 1.0) {
            next += 1;
            let sheet = self.sheet(id.tile);
            let polygon = &sheet.polygons[id.index];
            let span = polygon.span(from.point, to);
            let Some((_, leaves)) = span.filter(|it| it.0 <= reached.max(0.0) + crack) else {
                continue;
            };
            if leaves > reached {
                let point = polygon.lift(from.point.lerp(to, leaves));
                (reached, trace.end) = (leaves, Place { polygon: id, point });
                trace.cost = trace.cost.max(polygon.cost);
            }
            if reached < 1.0 {
                self.neighbours(&sheet, id, |other, ends| {
                    let is_new = touches([from.point, to], ends) && !seen.contains(&other);
                    seen.extend(is_new.then_some(other));
                });
            }
        }
        trace.is_whole = reached >= 1.0 && (trace.end.point.y - to.y).abs() < STOREY;
        trace
    }

    /// How many metres there are to walk along a level `way`, up to its length.
    pub fn room(&self, from: Place, way: Vec3) -> f32 {
        across(self.trace(from, from.point + way).end.point - from.point).length()
    }

    fn key(&self, tile: IVec2) -> (u64, IVec2) {
        (
            self.owner
                .wrapping_add(self.layers.map_or(0, |it| u64::from(it) + 1)),
            tile,
        )
    }

    /// The place with the lowest `rank`, of those that are nearest to `point` in their polygons.
    fn best(&self, point: Vec3, reach: f32, rank: impl Fn(Vec3) -> Option<f32>) -> Option<Place> {
        let mut best: Option<(f32, Place)> = None;
        self.visit_near(point, reach, |place| {
            if let Some(rank) = rank(place.point).filter(|&it| best.is_none_or(|best| it < best.0))
            {
                best = Some((rank, place));
            }
        });
        best.map(|it| it.1)
    }

    /// The place nearest to `point` in each polygon that may be within `reach`, as seen from above.
    fn visit_near(&self, point: Vec3, reach: f32, mut visit: impl FnMut(Place)) {
        for tile in tiles_in(Bounds::at(point).grown(reach)) {
            for (index, polygon) in self.sheet(tile).polygons.iter().enumerate() {
                let offset = across(polygon.bounds.nearest(point) - point);
                if offset.length_squared() <= reach * reach + 1e-4 {
                    visit(Place {
                        polygon: PolygonId { tile, index },
                        point: polygon.nearest(point),
                    });
                }
            }
        }
    }
}

/// Whether an endless line goes through a portal, or past one of its ends.
fn touches([from, to]: [Vec3; 2], ends: [Vec3; 2]) -> bool {
    let side = across(to - from).normalize_or_zero().cross(Vec3::Y);
    let [one, other] = ends.map(|it| (it - from).dot(side));
    one.min(other) < CRACK && one.max(other) > -CRACK
}
