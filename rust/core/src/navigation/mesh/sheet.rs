//! The polygons of one tile, and how they adjoin.

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::polygon::{Polygon, depth, nearest_on, outward, share_along};
use crate::navigation::tiles::{TILE, middle_of};

/// Two edges adjoin if they are within this many metres of one line, and share twice as much of it.
const SEAM: f32 = 0.01;
/// And if they are within this many metres in height. Each is only near its floor.
const UNEVENNESS: f32 = 0.5;

#[derive(Default)]
pub(in crate::navigation) struct Sheet {
    pub polygons: Vec<Polygon>,
    /// For each polygon, the first of those that can be walked to from it without leaving the tile.
    pub islands: Vec<usize>,
    pub borders: Vec<Border>,
    /// By polygon.
    pub(super) portals: Vec<Vec<Portal>>,
    pub(super) seams: Vec<Seam>,
}

/// A stretch of an edge, in the edge's own direction, that leads to another polygon.
pub(super) struct Portal {
    pub to: usize,
    pub ends: [Vec3; 2],
}

/// An edge that lies on the tile's own.
pub(super) struct Seam {
    pub polygon: usize,
    pub ends: [Vec3; 2],
    /// The step to the next tile.
    pub side: IVec2,
}

/// A stretch of an edge at which the mesh ends.
#[derive(Clone, Copy)]
pub(in crate::navigation) struct Border {
    pub polygon: usize,
    pub ends: [Vec3; 2],
    pub outward: Vec3,
}

impl Sheet {
    /// `fits` tells whether the mover can get through a portal.
    pub(super) fn new(
        tile: IVec2,
        polygons: Vec<Polygon>,
        fits: impl Fn([Vec3; 2]) -> bool,
    ) -> Self {
        let mut sheet = Self::default();
        for (index, polygon) in polygons.iter().enumerate() {
            let around = polygon.bounds.grown(UNEVENNESS);
            let is_near = |it: &(usize, &Polygon)| it.0 != index && it.1.bounds.meets(around);
            let near: Vec<_> = polygons.iter().enumerate().filter(is_near).collect();
            let mut portals = Vec::new();
            for edge in polygon.edges() {
                if let Some(side) = side_of(tile, edge) {
                    sheet.seams.push(Seam {
                        polygon: index,
                        ends: edge,
                        side,
                    });
                    continue;
                }
                let others = near
                    .iter()
                    .flat_map(|&(to, it)| it.edges().map(move |other| (to, other)));
                let mut shared: Vec<_> = others
                    .filter_map(|(to, other)| Some((to, overlap(edge, other)?)))
                    .collect();
                shared.sort_by(|one, other| one.1[0].total_cmp(&other.1[0]));
                sheet.add_borders(index, edge, shared.iter().map(|it| it.1));
                let found = shared.iter().map(|&(to, shares)| Portal {
                    to,
                    ends: stretch(edge, shares),
                });
                portals.extend(found.filter(|it| fits(it.ends)));
            }
            sheet.portals.push(portals);
        }
        sheet.polygons = polygons;
        sheet.islands = sheet.find_islands();
        sheet
    }

    /// What the `shared` stretches, which are in order, leave of an edge.
    fn add_borders(
        &mut self,
        polygon: usize,
        edge: [Vec3; 2],
        shared: impl Iterator<Item = [f32; 2]>,
    ) {
        let (length, mut start) = (edge[0].xz().distance(edge[1].xz()), 0.0_f32);
        for [from, to] in shared.chain([[1.0; 2]]) {
            if (from - start) * length > 5.0 * SEAM {
                let (ends, outward) = (stretch(edge, [start, from]), outward(edge));
                self.borders.push(Border {
                    polygon,
                    ends,
                    outward,
                });
            }
            start = start.max(to);
        }
    }

    fn find_islands(&self) -> Vec<usize> {
        let mut islands = vec![usize::MAX; self.polygons.len()];
        for first in 0..islands.len() {
            let mut unvisited = vec![first];
            while let Some(index) = unvisited.pop() {
                if islands[index] == usize::MAX {
                    islands[index] = first;
                    unvisited.extend(self.portals[index].iter().map(|it| it.to));
                }
            }
        }
        islands
    }
}

impl Border {
    pub fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn nearest(&self, point: Vec3) -> Vec3 {
        nearest_on(self.ends, point)
    }
}

/// The shares of `edge` between which the edge of another polygon adjoins it.
pub(super) fn overlap(edge: [Vec3; 2], other: [Vec3; 2]) -> Option<[f32; 2]> {
    let shares = [other[1], other[0]].map(|it| share_along(edge, it).clamp(0.0, 1.0));
    let ends = stretch(edge, shares);
    let is_beside = |&end: &Vec3| {
        depth(other, end).abs() < SEAM && (nearest_on(other, end).y - end.y).abs() < UNEVENNESS
    };
    let is_long = (shares[1] - shares[0]) * edge[0].xz().distance(edge[1].xz()) > 2.0 * SEAM;
    (is_long && ends.iter().all(is_beside)).then_some(shares)
}

pub(super) fn stretch([from, to]: [Vec3; 2], shares: [f32; 2]) -> [Vec3; 2] {
    shares.map(|it| from.lerp(to, it))
}

fn side_of(tile: IVec2, edge: [Vec3; 2]) -> Option<IVec2> {
    let is_on = |side: &IVec2| {
        let beyond = |end: &Vec3| (*end - middle_of(tile)).xz().dot(side.as_vec2()) - TILE / 2.0;
        edge.iter().all(|it| beyond(it) > -SEAM)
    };
    [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y]
        .into_iter()
        .find(is_on)
}
