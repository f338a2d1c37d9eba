//! What the engine's baker is given for one tile, and what is kept of its answer.

use glam::{IVec2, Vec3};

use super::polygon::{Polygon, outward};
use super::sheet::Sheet;
use crate::geometry::{Body, Bounds};
use crate::navigation::agent::Agent;
use crate::navigation::terrain::Terrain;
use crate::navigation::tiles::{TILE, bounds_of, middle_of};
use crate::rollout::across;
use crate::track::digest;

/// Cell sizes, in 64ths of a metre. Each divides a tile, and the engine's arithmetic is exact in them.
const CELLS: [f32; 7] = [4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0];
/// Fewer cells to a mover's radius would shut doors that it fits through. More cost their square.
const CELLS_IN_A_RADIUS: f32 = 2.6;
/// In metres. Coarser would mistake a plinth for a step.
const CELL_HEIGHT: f32 = 1.0 / 32.0;
/// Metres that a walk keeps from a deadly zone, for a corner that is cut or overshot.
const BERTH: f32 = 0.1;
/// The baker counts at most 8,191 cells of height.
const MOST_LAYERS: f32 = 8000.0;

pub trait Baker {
    /// An export template may have been built without one.
    fn is_there(&self) -> bool;

    /// The convex polygons of the mesh, in the job's own space.
    fn bake(&self, job: &BakeJob) -> Vec<Vec<Vec3>>;
}

/// Lengths are in metres, and are whole cells.
#[derive(Debug, Clone, Copy)]
pub struct BakeSettings {
    pub cell_size: f32,
    pub cell_height: f32,
    /// How far the mesh keeps from walls and edges. It is under the mover's radius, since a wall takes
    /// up every cell that it touches.
    pub erosion: f32,
    pub height: f32,
    pub climb: f32,
    pub slope_degrees: f32,
    /// Read on each side of a tile, and cut off again, so that the tiles meet.
    pub border: f32,
}

/// Its origin is the middle of the tile.
pub struct BakeJob {
    pub settings: BakeSettings,
    /// With the border.
    pub bounds: Bounds,
    /// Each goes anticlockwise, seen from its front.
    pub triangles: Vec<[Vec3; 3]>,
    pub obstructions: Vec<Obstruction>,
}

/// An upright prism in which there is no floor.
pub struct Obstruction {
    pub outline: Vec<Vec3>,
    pub bottom: f32,
    pub top: f32,
}

impl BakeSettings {
    pub(in crate::navigation) fn of(agent: &Agent) -> Self {
        let (profile, slope) = (&agent.profile, agent.setup().rules.max_slope.min(1.4));
        let mut sizes = CELLS.into_iter().map(|it| it / 64.0);
        let cell_size =
            (sizes.rfind(|it| it * CELLS_IN_A_RADIUS <= profile.radius)).unwrap_or(CELLS[0] / 64.0);
        let erosion = (profile.radius / cell_size - 0.6).floor().max(1.0) * cell_size;
        // On a slope, each cell is a step up from the last.
        let climb = profile
            .step_height()
            .max(cell_size * slope.tan() + CELL_HEIGHT);
        Self {
            cell_size,
            cell_height: CELL_HEIGHT,
            erosion,
            height: profile.height,
            climb,
            slope_degrees: slope.to_degrees() + 0.5,
            border: erosion + 3.0 * cell_size,
        }
        .in_layers_of(CELL_HEIGHT)
    }

    /// The same for movers that walk on the same mesh.
    pub(in crate::navigation) fn digest(agent: &Agent) -> u64 {
        let (settings, depth) = (Self::of(agent), agent.float_depth.map(f32::to_bits));
        let measures = [
            agent.profile.radius,
            settings.height,
            settings.climb,
            settings.slope_degrees,
        ];
        digest((measures.map(f32::to_bits), depth))
    }

    fn in_layers_of(self, cell_height: f32) -> Self {
        let whole = |metres: f32| (metres / cell_height).floor() * cell_height;
        Self {
            cell_height,
            height: whole(self.height).max(cell_height),
            climb: whole(self.climb),
            ..self
        }
    }
}

/// All that a tile's mesh depends on is in here.
pub(super) fn sources_of(tile: IVec2, agent: &Agent) -> Bounds {
    bounds_of(tile).grown(BakeSettings::of(agent).border + 2.0 * agent.profile.radius)
}

pub(super) fn bake(tile: IVec2, terrain: &Terrain, agent: &Agent, baker: &dyn Baker) -> Sheet {
    let (job, profile) = (BakeJob::of(tile, terrain, agent), &agent.profile);
    let outlines = match job.plain() {
        _ if job.triangles.is_empty() || !baker.is_there() => Vec::new(),
        Some(plain) => vec![plain],
        None => baker.bake(&job),
    };
    let placed = |outline: Vec<Vec3>| outline.into_iter().map(|it| it + middle_of(tile)).collect();
    let polygons = outlines
        .into_iter()
        .filter_map(|it| Polygon::new(placed(it), 1.0));
    // The baker sees only surfaces, and so finds a floor inside each large solid.
    let is_in_the_open =
        |it: &Polygon| terrain.has_room(it.centre + Vec3::Y * profile.height / 2.0, 0.01);
    let waist =
        Vec3::Y * (profile.step_height() + profile.radius).min(profile.height - profile.radius);
    let fits = |[from, to]: [Vec3; 2]| {
        let has_room = |share| terrain.has_room(from.lerp(to, share) + waist, 0.9 * profile.radius);
        from.distance(to) > 2.0 * profile.radius
            || [0.5, 0.25, 0.75, 0.0, 1.0].into_iter().any(has_room)
    };
    Sheet::new(tile, polygons.filter(is_in_the_open).collect(), fits)
}

impl BakeJob {
    fn of(tile: IVec2, terrain: &Terrain, agent: &Agent) -> Self {
        let (settings, origin) = (BakeSettings::of(agent), middle_of(tile));
        let mut job = Self {
            bounds: bounds_of(IVec2::ZERO).grown(settings.border),
            triangles: Vec::new(),
            obstructions: Vec::new(),
            settings,
        };
        let sources = sources_of(tile, agent);
        for body in terrain.bodies_in(sources) {
            let bottom = terrain.upright.bounds_in(body.bounds()).min.y;
            for (corners, normal) in terrain.triangles_of(body, sources) {
                let [a, b, c] = corners.map(|it| it - origin);
                let is_reversed = (b - a).cross(c - a).dot(normal) < 0.0;
                let corners = if is_reversed { [a, c, b] } else { [a, b, c] };
                if body.blocks() {
                    job.triangles.push(corners);
                } else if normal.y > 0.01 {
                    job.add_top_of_area(body, corners, bottom, agent);
                }
            }
        }
        let heights = Bounds::around(job.triangles.as_flattened().iter().copied());
        let layers = (heights.size().y + settings.height + 2.0) / CELL_HEIGHT;
        let coarseness =
            ((layers / MOST_LAYERS).ceil().clamp(1.0, 1024.0) as u32).next_power_of_two();
        job.settings = settings.in_layers_of(CELL_HEIGHT * coarseness as f32);
        job.bounds.min.y = heights.min.y.floor() - 1.0;
        job.bounds.max.y = heights.max.y + settings.height + 1.0;
        job
    }

    /// A walk keeps out of what kills or throws, and a swimmer's floor is where it floats.
    fn add_top_of_area(&mut self, body: &Body, corners: [Vec3; 3], bottom: f32, agent: &Agent) {
        let (area, profile) = (body.area().copied().unwrap_or_default(), &agent.profile);
        let (zone, top) = (area.zone.unwrap_or_default(), Bounds::around(corners).max.y);
        if area.is_lethal || zone.launch_velocity != Vec3::ZERO {
            let reach = profile.radius + self.settings.cell_size + BERTH;
            self.obstructions.push(Obstruction {
                outline: widened(corners, reach - self.settings.erosion),
                bottom: bottom - profile.height,
                top: top + 2.0 * CELL_HEIGHT,
            });
        } else if let Some(depth) = agent
            .float_depth
            .filter(|&it| zone.water && top - it > bottom)
        {
            self.triangles.push(corners.map(|it| it - Vec3::Y * depth));
            self.obstructions.push(Obstruction {
                outline: corners.to_vec(),
                bottom: bottom - profile.height,
                top: top - depth - 2.0 * CELL_HEIGHT,
            });
        }
    }

    /// The whole tile, if all that it has is one level floor. Wide plains would else take seconds.
    fn plain(&self) -> Option<Vec<Vec3>> {
        let top = Bounds::around(self.triangles.as_flattened().iter().copied())
            .max
            .y;
        let is_top = |it: &&[Vec3; 3]| it.iter().all(|corner| corner.y > top - 1e-4);
        let is_facing_up = |[a, b, c]: &&[Vec3; 3]| (b - a).cross(c - a).y > 0.0;
        let floors: Vec<_> = self.triangles.iter().filter(is_facing_up).collect();
        (self.obstructions.is_empty() && floors.len() <= 2 && floors.iter().all(is_top))
            .then_some(())?;
        let square = |half: f32| {
            let corner = |[x, z]: [f32; 2]| Vec3::new(x * half, top, z * half);
            [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
                .map(corner)
                .to_vec()
        };
        let whole = Polygon::new(square(self.bounds.max.x), 1.0)?;
        let parts = floors
            .iter()
            .filter_map(|it| whole.clipped(&Polygon::new(it.to_vec(), 1.0)?));
        let covered: f32 = parts.map(|it| it.area).sum();
        ((covered - whole.area).abs() < 0.01).then(|| square(TILE / 2.0))
    }
}

/// The outline that keeps `margin` from a triangle, seen from above.
fn widened(corners: [Vec3; 3], margin: f32) -> Vec<Vec3> {
    const STEPS: u8 = 4;
    let Some(polygon) = Polygon::new(corners.to_vec(), 1.0) else {
        return corners.to_vec();
    };
    let edges: Vec<_> = polygon.edges().collect();
    let arc = |(&before, &after): (&[Vec3; 2], &[Vec3; 2])| {
        let (first, angle) = (
            outward(before),
            outward(before).angle_between(outward(after)),
        );
        let onward = across(before[1] - before[0]).normalize_or_zero();
        (0..=STEPS).map(move |step| {
            let (sine, cosine) = (angle * f32::from(step) / f32::from(STEPS)).sin_cos();
            before[1] + (first * cosine + onward * sine) * margin
        })
    };
    edges
        .iter()
        .zip(edges.iter().cycle().skip(1))
        .flat_map(arc)
        .collect()
}
