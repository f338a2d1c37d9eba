//! The places where a player might stand, read off the level's triangles. They only give moves
//! something to aim at: whether one can be reached is for a rollout to say.

use std::sync::{Arc, RwLock};

use foldhash::HashMap;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::geometry::{Body, Bounds};
use crate::rollout::{Level, Spot, compass};

/// Metres between two samples. Less finds narrower gaps, at the square of the cost.
pub(crate) const CELL: f32 = 0.5;
/// Floors that never move are read when they are first asked for, this many cells square.
const TILE: i32 = 8;
/// Two floors of one cell that are nearer than this many metres in height count as one.
const SAME_FLOOR: f32 = 0.45;
/// A sample is on a rim if a cell beside it has no floor within this many metres of its height.
const NEIGHBOURLY: f32 = 0.6;
/// A hand is this many metres above the ledge that it holds.
const HAND: f32 = 0.05;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Sample {
    pub spot: Spot,
    pub is_rim: bool,
}

#[derive(Default)]
pub(crate) struct Floors {
    tiles: RwLock<HashMap<IVec2, Arc<[Sample]>>>,
    carriers: RwLock<HashMap<usize, Arc<[Sample]>>>,
}

/// By cell: each floor's point that is nearest to the cell's middle.
#[derive(Default)]
struct Columns(HashMap<IVec2, Vec<Vec3>>);

impl Floors {
    /// Those that never move, within `radius` of `centre` on the map and at any height.
    pub fn fixed_near(
        &self,
        level: &Level,
        centre: Vec3,
        radius: f32,
        mut visit: impl FnMut(Sample),
    ) {
        let tile_of = |point: Vec2| cell_of(point).div_euclid(IVec2::splat(TILE));
        let (first, last) = (tile_of(centre.xz() - radius), tile_of(centre.xz() + radius));
        for tile in
            (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |z| IVec2::new(x, z)))
        {
            let samples = cached(&self.tiles, tile, || read_tile(level, tile));
            let is_near =
                |it: &&Sample| it.spot.local.xz().distance_squared(centre.xz()) <= radius * radius;
            samples.iter().filter(is_near).copied().for_each(&mut visit);
        }
    }

    /// The same for those that move, each with where it is at `tick`.
    pub fn moving_near(
        &self,
        level: &Level,
        tick: u32,
        centre: Vec3,
        radius: f32,
        mut visit: impl FnMut(Sample, Vec3),
    ) {
        let geometry = level.geometry();
        for &index in geometry.changing().iter().filter(|&&it| geometry.moves(it)) {
            let Some(body) = geometry.body(index, tick).filter(|it| it.is_terrain()) else {
                continue;
            };
            let bounds = level.upright.bounds_in(body.bounds());
            if bounds.distance(centre.with_y(bounds.max.y)) <= radius {
                for &sample in cached(&self.carriers, index, || read_carrier(level, index)).iter() {
                    let point = level.upright.inward(body.to_global(sample.spot.local));
                    if point.xz().distance(centre.xz()) <= radius {
                        visit(sample, point);
                    }
                }
            }
        }
    }
}

/// Two threads may both read the same samples, and get the same ones.
fn cached<K: std::hash::Hash + Eq>(
    cache: &RwLock<HashMap<K, Arc<[Sample]>>>,
    key: K,
    read: impl FnOnce() -> Arc<[Sample]>,
) -> Arc<[Sample]> {
    let known = cache.read().ok().and_then(|it| it.get(&key).cloned());
    known.unwrap_or_else(|| {
        let samples = read();
        drop(cache.write().map(|mut it| it.insert(key, samples.clone())));
        samples
    })
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL).floor().as_ivec2()
}

fn read_tile(level: &Level, tile: IVec2) -> Arc<[Sample]> {
    let (geometry, mut columns) = (level.geometry(), Columns::default());
    // With a cell more on each side, to tell the rims by.
    let corner = |cell: IVec2, y| (cell.as_vec2() * CELL).extend(y).xzy();
    let region = Bounds {
        min: corner(tile * TILE - 1, -1e6).max(level.bounds.min),
        max: corner((tile + 1) * TILE + 1, 1e6).min(level.bounds.max),
    };
    geometry.solids_in(level.upright.bounds_out(region), |index| {
        if let Some(body) = geometry
            .first_state(index)
            .filter(|it| it.is_terrain() && !geometry.moves(index))
        {
            columns.add_floors(level, body, region);
        }
    });
    columns
        .0
        .values_mut()
        .for_each(|floors| floors.retain(|&it| is_usable(level, it)));
    let is_own = |cell: IVec2| cell.div_euclid(IVec2::splat(TILE)) == tile;
    columns.samples(is_own, Spot::fixed)
}

fn read_carrier(level: &Level, index: usize) -> Arc<[Sample]> {
    let (Some(body), mut columns) = (level.geometry().first_state(index), Columns::default())
    else {
        return Arc::default();
    };
    columns.add_floors(
        level,
        body,
        level.upright.bounds_in(body.bounds()).grown(CELL),
    );
    let spot = |point| Spot {
        carrier: Some(index),
        local: body.to_local(level.upright.outward(point)),
    };
    columns.samples(|_| true, spot)
}

/// Whether the player's middle could come within its cell, or a hand get hold of it, and live.
fn is_usable(level: &Level, point: Vec3) -> bool {
    let (geometry, profile) = (level.geometry(), &level.profile);
    let knee = level
        .upright
        .outward(point + Vec3::Y * (profile.step_height().max(profile.radius) + 0.1));
    let (mut is_safe, sole) = (
        true,
        level
            .upright
            .outward(point + Vec3::Y * (profile.radius + 0.01)),
    );
    geometry.areas_in(Bounds::at(sole).grown(profile.radius), |index| {
        let area = geometry
            .first_state(index)
            .filter(|_| !geometry.changes(index));
        let kills = |it: &Body| {
            it.area().is_some_and(|it| it.is_lethal) || level.rules.avoided.contains(&index)
        };
        is_safe &= !area.is_some_and(|it| kills(it) && it.meets_ball(sole, profile.radius));
    });
    let radius = (profile.radius - CELL / 2.0).max(0.05);
    let has_room = |centre, radius| {
        geometry.has_room(level.start, centre, radius, |index, body| {
            level.is_lasting(index, body)
        })
    };
    let hand = point + Vec3::Y * HAND;
    let is_ledge = || {
        profile.grabs_ledges()
            && has_room(level.upright.outward(hand), HAND / 4.0)
            && is_over_drop(level, hand)
    };
    is_safe && (has_room(knee, radius) || is_ledge())
}

/// Whether the player could hang beside `hand`.
fn is_over_drop(level: &Level, hand: Vec3) -> bool {
    compass().into_iter().step_by(2).any(|way| {
        let head = hand + way * CELL;
        let feet = head - Vec3::Y * level.profile.height / 2.0;
        level.lasting_ray(hand, head).is_none() && level.lasting_ray(head, feet).is_none()
    })
}

impl Columns {
    fn add_floors(&mut self, level: &Level, body: &Body, region: Bounds) {
        let local = level
            .upright
            .bounds_out(region)
            .transformed(body.transform().inverse());
        body.shape.triangles_in(local, |corners, normal| {
            if level
                .player
                .setup
                .rules
                .is_walkable(body.pose.rotation * normal)
            {
                self.add_triangle(
                    corners.map(|it| level.upright.inward(body.to_global(it))),
                    region,
                );
            }
        });
    }

    fn add_triangle(&mut self, corners: [Vec3; 3], region: Bounds) {
        let bounds = Bounds::around(corners);
        let (first, last) = (
            cell_of(bounds.min.max(region.min).xz()),
            cell_of(bounds.max.min(region.max).xz()),
        );
        for cell in
            (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |z| IVec2::new(x, z)))
        {
            let middle = (cell.as_vec2() + 0.5) * CELL;
            let point = nearest_on_map(corners, middle);
            if (point.xz() - middle).abs().max_element() > CELL * 0.45 {
                continue;
            }
            let rank = |it: Vec3| (it.xz().distance(middle) * 10.0).round() - it.y;
            let floors = self.0.entry(cell).or_default();
            match floors
                .iter_mut()
                .find(|it| (it.y - point.y).abs() < SAME_FLOOR)
            {
                Some(known) if rank(point) < rank(*known) => *known = point,
                Some(_) => {}
                None => floors.push(point),
            }
        }
    }

    fn samples(
        &self,
        is_wanted: impl Fn(IVec2) -> bool,
        spot: impl Fn(Vec3) -> Spot,
    ) -> Arc<[Sample]> {
        let mut cells: Vec<_> = self.0.iter().filter(|it| is_wanted(*it.0)).collect();
        cells.sort_by_key(|(cell, _)| cell.to_array());
        let has_floor = |cell, height: f32| {
            let floors = self.0.get(&cell).map_or(&[][..], Vec::as_slice);
            floors.iter().any(|it| (it.y - height).abs() < NEIGHBOURLY)
        };
        let points = cells
            .into_iter()
            .flat_map(|(&cell, floors)| floors.iter().map(move |&it| (cell, it)));
        let sample = |(cell, point): (IVec2, Vec3)| Sample {
            spot: spot(point),
            is_rim: ![IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y]
                .into_iter()
                .all(|it| has_floor(cell + it, point.y)),
        };
        points.map(sample).collect()
    }
}

/// The point of a triangle that is nearest to `target`, seen from above.
fn nearest_on_map([a, b, c]: [Vec3; 3], target: Vec2) -> Vec3 {
    let area = |one: Vec3, other: Vec3| {
        (one.xz() - target)
            .as_dvec2()
            .perp_dot((other.xz() - target).as_dvec2())
    };
    let weights = glam::DVec3::new(area(b, c), area(c, a), area(a, b));
    let weights = weights / weights.element_sum();
    if weights.min_element() >= 0.0 {
        let heights = Vec3::new(a.y, b.y, c.y).as_dvec3();
        return target.extend(weights.dot(heights) as f32).xzy();
    }
    let on_edge = |[from, to]: [Vec3; 2]| {
        let along = (to - from).xz();
        from.lerp(
            to,
            ((target - from.xz()).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0),
        )
    };
    let by_distance = |one: &Vec3, other: &Vec3| {
        one.xz()
            .distance(target)
            .total_cmp(&other.xz().distance(target))
    };
    [[a, b], [b, c], [c, a]]
        .map(on_edge)
        .into_iter()
        .min_by(by_distance)
        .unwrap_or(a)
}
