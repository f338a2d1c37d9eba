//! The ground that a link would cross, measured along a straight line.

use glam::Vec3;

use super::shimmy::Shimmy;
use crate::navigation::mesh::{Mesh, Place};
use crate::navigation::terrain::Terrain;
use crate::rollout::across;

/// The edge of a floor is looked for in steps of this many metres, up to this many of them.
const PACE: f32 = 0.08;
const PACES: u8 = 12;
/// A run-up is this many metres long at most, and a flight ends no farther past its border.
const LONGEST_RUN_UP: f32 = 4.0;
/// It aims this many metres past the border, if the floor goes on for twice that.
const DEPTH: f32 = 0.35;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::navigation) enum Approach {
    Open,
    Ladder,
    /// By way of the one at this place.
    Spring(Vec3),
    /// Along a ledge, from a place on it to one on a floor.
    Sill {
        grip: Vec3,
        shimmy: Shimmy,
        end: Vec3,
    },
}

pub(in crate::navigation) struct Course<'a> {
    /// On the floor.
    pub from: Vec3,
    pub aim: Vec3,
    pub approach: Approach,
    /// In metres: how far the mover can back up, how far its floor goes on, the gap after that, and
    /// the room past the aim.
    pub room_behind: f32,
    pub edge: f32,
    pub gap: f32,
    room_beyond: f32,
    /// Level, and of length 1.
    way: Vec3,
    terrain: &'a Terrain,
}

impl<'a> Course<'a> {
    pub(super) fn on(mesh: &Mesh<'a>, from: Place, to: Place, approach: Approach) -> Self {
        let way_to = |point: Vec3| across(point - from.point).normalize_or(Vec3::X);
        let (way, aim, room_beyond) = match approach {
            Approach::Sill { grip, .. } => (way_to(grip), grip, 0.0),
            _ => {
                let way = way_to(to.point);
                let room = mesh.room(to, way * LONGEST_RUN_UP);
                let depth = DEPTH.min(room / 2.0);
                (
                    way,
                    mesh.trace(to, to.point + way * depth).end.point,
                    room - depth,
                )
            }
        };
        Self {
            room_behind: mesh.room(from, -way * LONGEST_RUN_UP),
            room_beyond,
            approach,
            ..Self::between(mesh.terrain, from.point, aim)
        }
    }

    /// From a standing start, with no mesh to go by.
    pub fn between(terrain: &'a Terrain, from: Vec3, aim: Vec3) -> Self {
        let [from, aim] = [from, aim].map(|it| terrain.grounded(it));
        let (way, length) = (
            across(aim - from).normalize_or(Vec3::X),
            across(aim - from).length(),
        );
        let [edge, far_edge] =
            [(from, way), (aim, -way)].map(|it| floor_left(terrain, it.0, it.1).min(length));
        Self {
            from,
            aim,
            approach: Approach::Open,
            room_behind: 0.0,
            room_beyond: 0.0,
            edge,
            gap: (length - edge - far_edge).max(0.0),
            way,
            terrain,
        }
    }

    pub fn rise(&self) -> f32 {
        self.aim.y - self.from.y
    }

    /// Whether feet that have come down past the aim are on its floor still, with room to stop.
    pub fn holds_overshoot(&self, feet: Vec3) -> bool {
        let offset = feet - self.aim;
        let past = offset.dot(self.way);
        (DEPTH..self.room_beyond - DEPTH).contains(&past)
            && offset.y.abs() < past / 2.0
            && across(offset).length() < past + DEPTH
    }

    /// The floor this many metres ahead of `from`.
    pub fn along(&self, distance: f32) -> Vec3 {
        let paces = (distance.abs() / (4.0 * PACE)).ceil();
        (0..paces as u32).fold(self.from, |at, _| {
            self.terrain.grounded(at + self.way * distance / paces)
        })
    }
}

/// How many metres the floor goes on with no step in it.
fn floor_left(terrain: &Terrain, from: Vec3, way: Vec3) -> f32 {
    let next = |at: &Vec3| {
        terrain
            .floor_at(*at + way * PACE)
            .filter(|it| (it.y - at.y).abs() < 1.5 * PACE)
    };
    let is_open = |it: &Vec3| terrain.has_room(*it + Vec3::Y * PACE, 0.01);
    let floors = std::iter::successors(Some(from), next)
        .skip(1)
        .take(PACES.into());
    floors.take_while(is_open).count() as f32 * PACE
}
