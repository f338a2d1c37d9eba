//! The links that start in one tile. Each is proved when it is first wanted.

use std::cell::OnceCell;
use std::ops::Range;

use glam::{IVec2, Vec3};

use super::candidates::{Candidate, Scout, Spacing, rims};
use super::link::{DeadEnd, Link, Obstacle};
use super::proof::prove;
use crate::bounded::Bounded;
use crate::navigation::mesh::Mesh;

pub(in crate::navigation) type Outcome = Result<Link, Obstacle>;

pub(in crate::navigation) struct TileLinks {
    /// In the order of the polygons that they start on.
    pub candidates: Vec<Candidate>,
    /// The digest of all that they depend on.
    pub sources: u64,
    outcomes: Vec<OnceCell<Outcome>>,
}

impl TileLinks {
    /// `baked` are the outcomes that a bake of the same `sources` had.
    pub fn new(
        mesh: &Mesh,
        tile: IVec2,
        spacing: Spacing,
        sources: u64,
        baked: Option<&[Outcome]>,
    ) -> Self {
        let candidates = match mesh.sheet(tile).polygons.is_empty() {
            true => Vec::new(),
            false => Scout::new(mesh, tile, spacing).candidates(),
        };
        let outcomes = match baked.filter(|it| it.len() == candidates.len()) {
            Some(baked) => baked.iter().cloned().map(OnceCell::from).collect(),
            None => vec![OnceCell::new(); candidates.len()],
        };
        Self {
            candidates,
            sources,
            outcomes,
        }
    }

    pub fn starting_on(&self, polygon: usize) -> Range<usize> {
        let first = |index| {
            self.candidates
                .partition_point(|it| it.from.polygon.index < index)
        };
        first(polygon)..first(polygon + 1)
    }

    pub fn outcome(&self, mesh: &Mesh, index: usize) -> &Outcome {
        let course = || self.candidates[index].course(mesh);
        self.outcomes[index].get_or_init(|| prove(mesh.terrain, mesh.agent, &course()))
    }

    pub fn outcomes(&self, mesh: &Mesh) -> impl Iterator<Item = &Outcome> {
        (0..self.candidates.len()).map(|it| self.outcome(mesh, it))
    }

    pub fn first_unproved(&self) -> Option<usize> {
        self.outcomes.iter().position(|it| it.get().is_none())
    }

    pub fn dead_ends(&self, mesh: &Mesh, tile: IVec2, spacing: Spacing) -> Vec<DeadEnd> {
        let (profile, mut found) = (&mesh.agent.profile, Vec::new());
        for rim in rims(tile, &mesh.sheet(tile), spacing.as_f32()) {
            let (point, waist) = (rim.place.point, Vec3::Y * profile.height / 2.0);
            let tried = self.candidates.iter().zip(self.outcomes(mesh));
            let own = tried.filter(|it| it.0.from.point.distance(point) < spacing.as_f32() / 2.0);
            let obstacles: Option<Vec<_>> = own.map(|it| it.1.as_ref().err().copied()).collect();
            let beyond = point + rim.outward * (0.7 + profile.radius);
            let unlinked = match mesh.terrain.ray(point + waist, beyond + waist) {
                Some(_) => Some(Obstacle::TooHigh),
                None if mesh.terrain.floor_at(beyond).is_some() => None,
                None => Some(Obstacle::TooFar),
            };
            let obstacle = obstacles.and_then(|it| it.into_iter().max().or(unlinked));
            found.extend(obstacle.map(|obstacle| DeadEnd {
                point,
                outward: rim.outward,
                obstacle,
            }));
        }
        found
    }
}
