//! A level as it stands: the bodies that are at rest, and what its designer has laid out for navigation.

use std::rc::Rc;
use std::sync::Arc;

use glam::{IVec3, Vec3};

use crate::geometry::{Backs, Body, Bounds, Geometry, Shape};
use crate::movement::abilities::Zone;
use crate::rollout::Upright;
use crate::track::digest;

/// A floor is looked for this many metres above and below a point of a mesh, which is only near it.
const MESH_ERROR: f32 = 0.4;

#[derive(Default)]
pub struct Terrain {
    pub(super) geometry: Arc<Geometry>,
    pub(super) upright: Upright,
    pub(super) regions: Vec<Rc<Region>>,
    pub(super) hints: Vec<Hint>,
    pub(super) doors: Vec<Bounds>,
    /// Of each body of the geometry.
    digests: Vec<u64>,
    least_cost: Option<f32>,
    edition: u64,
    /// The same, without the doors and what may move.
    pub(super) basis: u64,
}

/// A body that is at rest.
#[derive(Clone)]
pub struct Fixture {
    pub body: Body,
    /// It opens for whoever comes.
    pub is_door: bool,
    /// It is of a kind that moves, so that a bake does not count on it.
    pub may_move: bool,
    shape_digest: u64,
    digest: u64,
}

/// One of the level's own navigation meshes.
pub struct Region {
    /// Upright, and each with its bounds.
    pub(super) polygons: Vec<(Vec<Vec3>, Bounds)>,
    pub(super) layers: u32,
    /// Multiplies the time of a walk on it.
    pub(super) cost: f32,
    pub(super) bounds: Bounds,
    digest: u64,
}

/// A link that a designer has laid, in one direction. It is taken only if the mover can make it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hint {
    pub from: Vec3,
    pub to: Vec3,
    pub layers: u32,
}

impl Fixture {
    /// `before` is what the same body was last.
    pub fn new(body: Body, is_door: bool, before: Option<&Self>) -> Self {
        let known = before.filter(|it| Arc::ptr_eq(&it.body.shape, &body.shape));
        let shape_digest = known.map_or_else(|| digest_shape(&body.shape), |it| it.shape_digest);
        let axes = [Vec3::X, Vec3::Y].map(|it| rounded(body.pose.rotation * it));
        let (place, role) = (rounded(body.pose.origin), format!("{:?}", body.settings()));
        Self {
            digest: digest((shape_digest, place, axes, body.layers, role, is_door)),
            shape_digest,
            is_door,
            may_move: false,
            body,
        }
    }
}

impl Region {
    /// The polygons are global.
    pub fn new(
        polygons: impl Iterator<Item = Vec<Vec3>>,
        up: Vec3,
        layers: u32,
        cost: f32,
    ) -> Self {
        let upright = Upright::of(up);
        let placed = |corners: Vec<Vec3>| {
            let corners: Vec<_> = corners.into_iter().map(|it| upright.inward(it)).collect();
            let bounds = Bounds::around(corners.iter().copied());
            (corners.iter().all(|it| it.is_finite())).then_some((corners, bounds))
        };
        let polygons: Vec<_> = polygons.filter_map(placed).collect();
        let corners: Vec<_> = polygons
            .iter()
            .flat_map(|it| &it.0)
            .map(|&it| rounded(it))
            .collect();
        Self {
            digest: digest((corners, layers, cost.to_bits())),
            bounds: (polygons.iter().map(|it| it.1)).fold(Bounds::EMPTY, Bounds::joined),
            cost: cost.max(0.01),
            polygons,
            layers,
        }
    }
}

impl Terrain {
    /// It is the same whatever their order, which may differ from run to run. `hints` are global.
    pub fn new(
        up: Vec3,
        mut fixtures: Vec<Fixture>,
        mut regions: Vec<Rc<Region>>,
        mut hints: Vec<Hint>,
    ) -> Self {
        let upright = Upright::of(up);
        fixtures.sort_by_key(|it| it.digest);
        regions.sort_by_key(|it| it.digest);
        hints.retain(|it| it.from.is_finite() && it.to.is_finite());
        for hint in &mut hints {
            (hint.from, hint.to) = (upright.inward(hint.from), upright.inward(hint.to));
        }
        hints.sort_by_key(Hint::digest);
        let all = (fixtures.iter().map(|it| it.digest))
            .chain(regions.iter().map(|it| it.digest))
            .chain(hints.iter().map(Hint::digest));
        let edition = all.fold(0, u64::wrapping_add);
        let passing = fixtures.iter().filter(|it| it.is_door || it.may_move);
        let basis = passing.map(|it| it.digest).fold(edition, u64::wrapping_sub);

        let (doors, others): (Vec<_>, Vec<_>) = fixtures.into_iter().partition(|it| it.is_door);
        let (mut geometry, digests) = (
            Geometry::default(),
            others.iter().map(|it| it.digest).collect(),
        );
        for (index, fixture) in others.into_iter().enumerate() {
            geometry.set(index, 0, Some(fixture.body));
        }
        geometry.index(0);
        Self {
            geometry: geometry.into(),
            doors: doors
                .iter()
                .map(|it| upright.bounds_in(it.body.bounds()))
                .collect(),
            least_cost: regions.iter().map(|it| it.cost).reduce(f32::min),
            upright,
            regions,
            hints,
            digests,
            edition,
            basis,
        }
    }

    /// Two terrains have the same one if they are alike.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// Of a walk on any of its meshes.
    pub(super) fn least_cost(&self) -> f32 {
        self.least_cost.unwrap_or(1.0)
    }

    /// Of the level's own meshes, and the doors that may have cut them.
    pub(super) fn digest_of_layout_in(&self, bounds: Bounds) -> u64 {
        let regions = self.regions.iter().filter(|it| it.bounds.meets(bounds));
        let doors = self.doors.iter().filter(|it| it.meets(bounds));
        let doors = doors.map(|it| digest([it.min, it.max].map(rounded)));
        regions
            .map(|it| it.digest)
            .chain(doors)
            .fold(0, u64::wrapping_add)
    }

    pub(super) fn digest_of_hints_in(&self, bounds: Bounds) -> u64 {
        let hints = self
            .hints
            .iter()
            .filter(|it| Bounds::at(it.from).meets(bounds));
        hints.map(Hint::digest).fold(0, u64::wrapping_add)
    }

    pub(super) fn digest_of_bodies_in(&self, bounds: Bounds) -> u64 {
        let indices = self.indices_in(bounds).into_iter();
        indices.fold(0, |sum, it| sum.wrapping_add(self.digests[it]))
    }

    /// The solids and areas whose own bounds meet `bounds`.
    pub(super) fn bodies_in(&self, bounds: Bounds) -> impl Iterator<Item = &Body> {
        (self.indices_in(bounds).into_iter()).filter_map(|it| self.geometry.body(it, 0))
    }

    pub(super) fn zones_in(&self, bounds: Bounds) -> impl Iterator<Item = (Zone, Bounds)> {
        let zone = |body: &Body| Some((body.area()?.zone?, self.upright.bounds_in(body.bounds())));
        self.bodies_in(bounds).filter_map(zone)
    }

    /// Each with its normal.
    pub(super) fn triangles_of(&self, body: &Body, bounds: Bounds) -> Vec<([Vec3; 3], Vec3)> {
        let (upright, mut found) = (self.upright, Vec::new());
        let own = upright.bounds_in(body.bounds()).grown(0.01);
        let shared = Bounds::around([own.nearest(bounds.min), own.nearest(bounds.max)]);
        let local = upright
            .bounds_out(shared)
            .transformed(body.transform().inverse());
        body.shape.triangles_in(local, |corners, normal| {
            let corners = corners.map(|it| upright.inward(body.to_global(it)));
            if Bounds::around(corners).meets(bounds) {
                found.push((corners, upright.inward(body.pose.rotation * normal)));
            }
        });
        found
    }

    /// The first solid surface on a line.
    pub(super) fn ray(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let line = [from, to].map(|it| self.upright.outward(it));
        let hit = self
            .geometry
            .ray(0, line, Backs::Open, |_, body| body.blocks())?;
        Some(self.upright.inward(hit.point))
    }

    /// The real floor at a point of a mesh.
    pub(super) fn floor_at(&self, point: Vec3) -> Option<Vec3> {
        self.ray(point + Vec3::Y * MESH_ERROR, point - Vec3::Y * MESH_ERROR)
    }

    /// The same, or else the point itself, as on water.
    pub(super) fn grounded(&self, point: Vec3) -> Vec3 {
        self.floor_at(point).map_or(point, |it| point.with_y(it.y))
    }

    pub(super) fn has_room(&self, centre: Vec3, radius: f32) -> bool {
        (self.geometry).has_room(0, self.upright.outward(centre), radius, |_, body| {
            body.blocks()
        })
    }

    /// Whether a ball touches an area that `counts`.
    pub(super) fn is_in_area(
        &self,
        centre: Vec3,
        radius: f32,
        counts: impl Fn(&Body) -> bool,
    ) -> bool {
        let (centre, mut is_in) = (self.upright.outward(centre), false);
        self.geometry
            .areas_in(Bounds::at(centre).grown(radius), |index| {
                let body = self.geometry.body(index, 0);
                is_in |= body.is_some_and(|it| counts(it) && it.meets_ball(centre, radius));
            });
        is_in
    }

    pub(super) fn has_door_within(&self, distance: f32, point: Vec3) -> bool {
        self.doors.iter().any(|it| it.distance(point) < distance)
    }

    /// Of each solid, with whether that is a bare box or plane.
    pub(super) fn extents(&self) -> impl Iterator<Item = (Bounds, bool)> {
        let bodies = self
            .geometry
            .indices()
            .filter_map(|it| self.geometry.body(it, 0));
        bodies.filter(|it| it.blocks()).map(|it| {
            (
                self.upright.bounds_in(it.bounds()),
                it.shape.is_featureless(),
            )
        })
    }

    fn indices_in(&self, bounds: Bounds) -> Vec<usize> {
        let (bounds, mut found) = (self.upright.bounds_out(bounds), Vec::new());
        self.geometry.solids_in(bounds, |it| found.push(it));
        self.geometry.areas_in(bounds, |it| found.push(it));
        found.sort_unstable();
        found
    }
}

impl Hint {
    fn digest(&self) -> u64 {
        digest((rounded(self.from), rounded(self.to), self.layers))
    }
}

fn digest_shape(shape: &Shape) -> u64 {
    let mut sum = 0_u64;
    shape.triangles_in(shape.bounds(), |corners, _| {
        sum = sum.wrapping_add(digest(corners.map(rounded)));
    });
    sum
}

/// To the millimetre, so that the editor and a game on another processor agree.
fn rounded(vector: Vec3) -> IVec3 {
    (vector * 1000.0).round().as_ivec3()
}
