//! Makes the floor map, a little in each frame.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use glam::Vec3;
use godot::classes::{CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;

use super::reach::Reach;
use super::round::{Round, navigator_of};
use super::topic::{Danger, Topic};
use crate::debug_draw::Sketch;
use crate::editor::guard_preview::GuardPreview;
use crate::navigation;
use crate::stealth::{GuardVision, MovedGuard};
use crate::support::{ToGlam, ToGodotType, is_in_tree};

/// A sight point lower than this, in metres, is a crouching target's.
const CROUCHING: f32 = 0.7;
/// Cells grow from the finest size, in metres, so that all guards together cover about this many.
const MOST_CELLS: real = 40_000.0;
const FINEST_CELL: real = 0.2;
/// The map of the guards' reach goes on for this many metres beyond it.
const BEYOND_REACH: real = 8.0;
/// An unfinished map gets half as much time as the rest of a frame took, within these limits.
const SLICE: Range<Duration> = Duration::from_millis(8)..Duration::from_millis(150);
/// The most surfaces that are looked for, one under another.
const MOST_STOREYS: usize = 6;
/// The upward part of the steepest floor's normal.
const STEEPEST: real = 0.5;
/// Keeps a tile from flickering in its floor, in metres.
const HOVER: real = 0.02;

/// By its indices along X and Z.
type Column = (i32, i32);

/// All that a map is made anew for, other than an edit.
#[derive(Clone, Default, PartialEq)]
pub(in crate::editor) struct Request {
    pub(super) guards: Vec<GuardPreview>,
    /// Of the point that is tested, above the floor.
    pub(super) height: f32,
    pub(super) topic: Topic,
}

/// A map in the making.
pub(in crate::editor) struct FloorScan {
    height: f32,
    topic: Topic,
    cell: real,
    pending: Vec<(Watch, Box<dyn Iterator<Item = Column>>)>,
    reach: Reach,
    /// By column and storey.
    tiles: BTreeMap<(Column, i32), Tile>,
    query: Gd<PhysicsRayQueryParameters3D>,
    paused_at: Instant,
}

/// One guard's part of the map.
struct Watch {
    guard: Gd<GuardVision>,
    round: Round,
    /// For each of the round's shifts.
    eyes: Vec<Vector3>,
    /// The guard in each of them, made when it is first needed.
    moved: Vec<Option<MovedGuard>>,
    range: real,
    bounds: Aabb,
}

struct Tile {
    centre: Vector3,
    normal: Vector3,
    danger: Danger,
}

impl FloorScan {
    pub fn new(request: &Request) -> Self {
        let mut watches: Vec<_> = request.guards.iter().filter_map(Watch::of).collect();
        let mut floor = Vec::new();
        if request.topic == Topic::Reach {
            floor.extend(watches.iter().flat_map(Watch::reachable_floor));
            // Guards who follow a target go far beyond their rounds, and share the ground.
            let corners = floor.iter().flatten().map(|it| it.godot());
            let all = watches.iter().map(|it| it.bounds).reduce(Aabb::merge);
            watches.truncate(1);
            if let Some((watch, all)) = watches.first_mut().zip(all) {
                watch.bounds = corners.fold(all, Aabb::expand).grow(BEYOND_REACH);
            }
        }
        let area = watches.iter().map(|it| it.bounds.size.x * it.bounds.size.z);
        let cell = (area.sum::<real>() / MOST_CELLS).sqrt().max(FINEST_CELL);
        let mut reach = Reach::default();
        floor.into_iter().for_each(|it| reach.add(it, cell.glam()));
        let plan = |watch: Watch| {
            let (low, high) = (watch.bounds.position / cell, watch.bounds.end() / cell);
            let span = |low: real, high: real| low.floor() as i32..high.ceil() as i32;
            let columns =
                span(low.x, high.x).flat_map(move |x| span(low.z, high.z).map(move |z| (x, z)));
            (watch, Box::new(columns) as _)
        };
        Self {
            height: request.height,
            topic: request.topic,
            cell,
            pending: watches.into_iter().map(plan).collect(),
            reach,
            tiles: BTreeMap::new(),
            query: PhysicsRayQueryParameters3D::new_gd(),
            paused_at: Instant::now(),
        }
    }

    /// Works for a moment, and gives the map once it is whole.
    pub fn advance(&mut self) -> Option<Sketch> {
        let began = Instant::now();
        let slice = ((began - self.paused_at) / 2).clamp(SLICE.start, SLICE.end);
        while let Some((mut watch, mut columns)) = self.pending.pop() {
            let Some(mut space) = watch.space() else {
                continue;
            };
            while let Some(column) = columns.next() {
                self.test_column(&mut watch, &mut space, column);
                if began.elapsed() > slice {
                    self.paused_at = Instant::now();
                    self.pending.push((watch, columns));
                    return None;
                }
            }
        }
        Some(self.sketch())
    }

    /// Tests the floors that the guard walks above, and those over its head that it sees.
    fn test_column(
        &mut self,
        watch: &mut Watch,
        space: &mut PhysicsDirectSpaceState3D,
        column: Column,
    ) {
        let middle = |index| (index as real + 0.5) * self.cell;
        let top = Vector3::new(middle(column.0), watch.bounds.end().y, middle(column.1));
        let is_near = |eye: &Vector3| (top.x - eye.x).hypot(top.z - eye.z) <= watch.range;
        let near = (0..watch.eyes.len()).filter(|&it| is_near(&watch.eyes[it]));
        let near: Vec<_> = near.collect();
        if self.topic != Topic::Reach && near.is_empty() {
            return;
        }
        let depth = watch.bounds.size.y + self.height.godot();
        let mut ceiling = real::INFINITY;
        for (centre, normal) in self.floors(space, top, depth) {
            let mut danger = Danger::NONE;
            if self.topic == Topic::Reach {
                danger.is_reached = self.reach.holds(column, centre.y.glam());
            } else {
                let storey = centre.y..std::mem::replace(&mut ceiling, centre.y);
                danger = watch.danger_at(centre, self.height, &near);
                let is_underfoot = near.iter().any(|&it| storey.contains(&watch.eyes[it].y));
                if !(is_underfoot || danger.is_covered || danger.seconds.is_finite()) {
                    continue;
                }
            }
            let key = (column, (centre.y / FINEST_CELL).round() as i32);
            let tile = self.tiles.entry(key).or_insert(Tile {
                centre,
                normal,
                danger: Danger::NONE,
            });
            tile.danger = tile.danger.and(danger);
        }
    }

    /// The place and the normal of each surface that can be stood on, from the top down.
    fn floors(
        &mut self,
        space: &mut PhysicsDirectSpaceState3D,
        top: Vector3,
        depth: real,
    ) -> Vec<(Vector3, Vector3)> {
        self.query.set_from(top);
        self.query.set_to(top + Vector3::DOWN * depth);
        let surfaces = std::iter::from_fn(|| {
            let hit = space.intersect_ray(&self.query);
            let (place, normal): (Vector3, Vector3) =
                (hit.get("position")?.to(), hit.get("normal")?.to());
            self.query.set_from(place + Vector3::DOWN * HOVER);
            let is_character = hit.get("collider")?.try_to::<Gd<CharacterBody3D>>().is_ok();
            Some((normal.y >= STEEPEST && !is_character).then_some((place, normal)))
        });
        surfaces.take(MOST_STOREYS).flatten().collect()
    }

    fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::default();
        for tile in self.tiles.values() {
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, z)| {
                let level = Vector3::new(x, 0.0, z) * self.cell;
                let rise = HOVER - level.dot(tile.normal) / tile.normal.y;
                tile.centre + level + Vector3::UP * rise
            });
            sketch.quad(corners, self.topic.color(tile.danger));
        }
        sketch
    }
}

impl Watch {
    fn of(view: &GuardPreview) -> Option<Self> {
        let guard = Gd::<GuardVision>::try_from_instance_id(view.guard).ok();
        let guard = guard.filter(is_in_tree)?;
        let round = Round::of(&guard.clone().upcast());
        let eyes = round.shifts.iter().map(|it| it.0 * view.eye.origin);
        let eyes: Vec<_> = eyes.collect();
        let near = view.tuning.near_sense_radius.as_f32();
        let range = view.tuning.view_distance.as_f32().max(near).godot();
        let start = Aabb::new(*eyes.first()?, Vector3::ZERO);
        Some(Self {
            bounds: eyes.iter().copied().fold(start, Aabb::expand).grow(range),
            moved: eyes.iter().map(|_| None).collect(),
            guard,
            round,
            eyes,
            range,
        })
    }

    /// `None` once the guard has left the scene.
    fn space(&self) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        (is_in_tree(&self.guard) && is_in_tree(&self.round.body)).then_some(())?;
        self.guard.get_world_3d()?.get_direct_space_state()
    }

    /// A guard with no navigator gets only to the places of its round.
    fn reachable_floor(&self) -> Vec<[Vec3; 3]> {
        let start = self.round.body.get_global_position();
        let places = self
            .round
            .shifts
            .iter()
            .map(|it| [(it.0 * start).glam(); 3]);
        match navigator_of(&self.guard.clone().upcast()) {
            Some(navigator) => navigation::reachable_floor(&navigator),
            None => places.collect(),
        }
    }

    /// From the `shifts` of the round, by their indices.
    fn danger_at(&mut self, feet: Vector3, height: f32, shifts: &[usize]) -> Danger {
        let mut danger = Danger::NONE;
        for &index in shifts {
            let (shift, share) = self.round.shifts[index];
            let moved = &mut self.moved[index];
            if moved.is_none() {
                *moved = MovedGuard::new(&self.guard.bind(), &self.round.body, shift);
            }
            let Some(guard) = moved else {
                continue;
            };
            let (seconds, is_covered) = guard.exposure_at(feet, height, height < CROUCHING);
            danger.seconds = danger.seconds.min(seconds);
            danger.is_covered |= is_covered;
            if seconds.is_finite() {
                danger.unwatched -= f64::from(share);
            }
        }
        danger
    }
}
