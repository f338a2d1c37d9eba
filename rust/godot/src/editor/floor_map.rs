//! The floor map: how long a target lasts at each place, before the quickest guard spots it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use godot::classes::{CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;

use super::guard_preview::GuardPreview;
use crate::debug_draw::Sketch;
use crate::stealth::GuardVision;
use crate::support::ToGodotType;

/// Seconds, and their colours. Those in between are blended.
pub(super) const SCALE: [(f64, Color); 2] = [
    (0.5, Color::from_rgb(1.0, 0.15, 0.1)),
    (2.0, Color::from_rgb(1.0, 0.9, 0.2)),
];
pub(super) const UNSEEN: Color = Color::from_rgb(0.2, 0.6, 1.0);
pub(super) const COVERED: Color = Color::from_rgb(0.2, 0.85, 0.35);

/// A sight point lower than this, in metres, is a crouching target's.
const CROUCHING: f32 = 0.7;
/// Cells grow from the finest size, in metres, so that all guards together test about this many.
const MOST_CELLS: real = 40_000.0;
const FINEST_CELL: real = 0.2;
/// An unfinished map gets half as much time as the rest of a frame took, within these limits.
const SLICE: Range<Duration> = Duration::from_millis(8)..Duration::from_millis(150);
/// The most surfaces that are looked for, one under another.
const MOST_STOREYS: usize = 6;
/// The upward part of the steepest floor's normal.
const STEEPEST: real = 0.5;
/// Keeps a tile from flickering in its floor, in metres.
const HOVER: real = 0.02;

/// By their indices along X and Z.
type Columns = Box<dyn Iterator<Item = (i32, i32)>>;

/// A map in the making.
pub(super) struct FloorScan {
    /// Of the point that is tested, above the floor.
    height: f32,
    cell: real,
    /// Guards, each with the columns of cells that it has yet to test.
    pending: Vec<(GuardPreview, Columns)>,
    tiles: BTreeMap<[i32; 3], Tile>,
    query: Gd<PhysicsRayQueryParameters3D>,
    paused_at: Instant,
}

struct Tile {
    centre: Vector3,
    normal: Vector3,
    seconds: f64,
    is_covered: bool,
}

impl FloorScan {
    pub fn new(views: &[GuardPreview], height: f32) -> Self {
        let area: real = views.iter().map(|view| (2.0 * reach(view)).powi(2)).sum();
        let cell = (area / MOST_CELLS).sqrt().max(FINEST_CELL);
        let plan = |view: &GuardPreview| {
            let (eye, reach) = (view.eye.origin, reach(view));
            let span = move |at: real| {
                ((at - reach) / cell).floor() as i32..((at + reach) / cell).ceil() as i32
            };
            let columns = span(eye.x).flat_map(move |x| span(eye.z).map(move |z| (x, z)));
            (view.clone(), Box::new(columns) as _)
        };
        Self {
            height,
            cell,
            pending: views.iter().map(plan).collect(),
            tiles: BTreeMap::new(),
            query: PhysicsRayQueryParameters3D::new_gd(),
            paused_at: Instant::now(),
        }
    }

    /// Works for a moment, and gives the map once it is whole.
    pub fn advance(&mut self) -> Option<Sketch> {
        let began = Instant::now();
        let slice = ((began - self.paused_at) / 2).clamp(SLICE.start, SLICE.end);
        while let Some((view, mut columns)) = self.pending.pop() {
            while let Some(column) = columns.next() {
                self.test_column(&view, column);
                if began.elapsed() > slice {
                    self.paused_at = Instant::now();
                    self.pending.push((view, columns));
                    return None;
                }
            }
        }
        Some(self.sketch())
    }

    /// Tests the floor under the eye's level, and those above it that are in view.
    fn test_column(&mut self, view: &GuardPreview, (x, z): (i32, i32)) -> Option<()> {
        let guard = Gd::<GuardVision>::try_from_instance_id(view.guard).ok();
        let guard = guard.filter(|guard| guard.is_inside_tree())?;
        let mut space = guard.get_world_3d()?.get_direct_space_state()?;
        let (eye, reach) = (view.eye.origin, reach(view));
        let middle = |index| (index as real + 0.5) * self.cell;
        let level = Vector3::new(middle(x), eye.y, middle(z));
        (level.distance_to(eye) <= reach).then_some(())?;

        let mut from = level + Vector3::UP * reach;
        let bottom = level + Vector3::DOWN * (reach + self.height.godot());
        for _ in 0..MOST_STOREYS {
            let (centre, normal, is_floor) = self.first_surface(&mut space, from, bottom)?;
            from = centre + Vector3::DOWN * HOVER;
            if !is_floor {
                continue;
            }
            let (is_crouching, is_below) = (self.height < CROUCHING, centre.y < eye.y);
            let (seconds, is_covered) = guard.bind().exposure_at(centre, self.height, is_crouching);
            if is_below || is_covered || seconds.is_finite() {
                let storey = (centre.y / FINEST_CELL).round() as i32;
                let tile = self.tiles.entry([x, storey, z]).or_insert(Tile {
                    centre,
                    normal,
                    seconds,
                    is_covered,
                });
                tile.seconds = tile.seconds.min(seconds);
                tile.is_covered |= is_covered;
            }
            if is_below {
                break;
            }
        }
        Some(())
    }

    /// Its place, its normal and whether it can be stood on.
    fn first_surface(
        &mut self,
        space: &mut PhysicsDirectSpaceState3D,
        from: Vector3,
        to: Vector3,
    ) -> Option<(Vector3, Vector3, bool)> {
        self.query.set_from(from);
        self.query.set_to(to);
        let hit = space.intersect_ray(&self.query);
        let (place, normal): (Vector3, Vector3) =
            (hit.get("position")?.to(), hit.get("normal")?.to());
        let is_character = hit.get("collider")?.try_to::<Gd<CharacterBody3D>>().is_ok();
        Some((place, normal, normal.y >= STEEPEST && !is_character))
    }

    fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::default();
        for tile in self.tiles.values() {
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, z)| {
                let level = Vector3::new(x, 0.0, z) * self.cell;
                let rise = HOVER - level.dot(tile.normal) / tile.normal.y;
                tile.centre + level + Vector3::UP * rise
            });
            sketch.quad(corners, color_of(tile));
        }
        sketch
    }
}

fn reach(view: &GuardPreview) -> real {
    let tuning = &view.tuning;
    let near = tuning.near_sense_radius.as_f32();
    tuning.view_distance.as_f32().max(near).godot()
}

fn color_of(tile: &Tile) -> Color {
    let ([(quick, hot), (slow, mild)], seconds) = (SCALE, tile.seconds);
    if seconds.is_infinite() && tile.is_covered {
        return COVERED.with_alpha(0.55);
    }
    if seconds.is_infinite() {
        return UNSEEN.with_alpha(0.25);
    }
    let share = (seconds / quick).log(slow / quick).clamp(0.0, 1.0);
    hot.lerp(mild, share).with_alpha(0.55)
}
