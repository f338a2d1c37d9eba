//! Keeping a mover to the level's own navigation meshes.

use std::rc::Rc;

use glam::IVec2;

use super::polygon::Polygon;
use super::sheet::Sheet;
use crate::geometry::Bounds;
use crate::navigation::terrain::Terrain;
use crate::navigation::tiles::bounds_of;

/// A mesh of the level stands for a floor that is within this many metres of it in height.
const HOVER: f32 = 0.9;
/// A baker leaves out the top of a crate or of a wall for being small, and a designer never chose to.
/// Such a perch has under this many square metres to a metre of its outline.
const PERCH: f32 = 0.4;
/// It counts within this many metres of the bounds of one of those meshes.
pub(in crate::navigation) const PERCH_RANGE: f32 = 4.0;

/// The part of `ground` that meshes on `layers` cover, and its perches.
pub(super) fn mask(
    tile: IVec2,
    ground: impl FnOnce() -> Rc<Sheet>,
    terrain: &Terrain,
    layers: u32,
) -> Sheet {
    let is_in_range = |bounds: Bounds| {
        let reach = bounds.grown(PERCH_RANGE);
        terrain
            .regions
            .iter()
            .any(|it| it.layers & layers != 0 && it.bounds.meets(reach))
    };
    if !is_in_range(bounds_of(tile)) {
        return Sheet::default();
    }
    let (ground, bounds) = (ground(), bounds_of(tile));
    let regions = terrain.regions.iter().filter(|it| it.bounds.meets(bounds));
    let windows = regions.flat_map(|region| {
        let near = region.polygons.iter().filter(|it| it.1.meets(bounds));
        near.filter_map(|it| Some((Polygon::new(it.0.clone(), region.cost)?, region.layers)))
    });
    let windows: Vec<_> = windows.collect();

    let count = ground.polygons.len();
    let (mut kept, mut is_covered) = (Vec::new(), vec![false; count]);
    for (polygon, &island) in ground.polygons.iter().zip(&ground.islands) {
        let around = polygon.bounds.grown(HOVER);
        for (window, its_layers) in windows.iter().filter(|it| it.0.bounds.meets(around)) {
            let is_level = |it: &Polygon| (window.lift(it.centre).y - it.centre.y).abs() < HOVER;
            let piece = polygon.clipped(window).filter(is_level);
            is_covered[island] |= piece.is_some();
            kept.extend(piece.filter(|_| its_layers & layers != 0));
        }
    }

    let (mut areas, mut outlines) = (vec![0.0; count], vec![0.0; count]);
    for (polygon, &island) in ground.polygons.iter().zip(&ground.islands) {
        areas[island] += polygon.area;
    }
    for border in &ground.borders {
        outlines[ground.islands[border.polygon]] += border.length();
    }
    let is_perch = |island: usize| !is_covered[island] && areas[island] < PERCH * outlines[island];
    let perches = ground
        .polygons
        .iter()
        .zip(&ground.islands)
        .filter(|it| is_perch(*it.1) && is_in_range(it.0.bounds));
    kept.extend(perches.map(|it| it.0.clone()));
    Sheet::new(tile, kept, |_| true)
}
