//! From a corridor of portals to the corners of a walk.

use glam::{Vec3, Vec3Swizzles};

use super::mesh::{BakeSettings, Mesh};
use crate::rollout::across;

/// Metres that a walk keeps from a corner, beyond the mover's radius.
const ELBOW_ROOM: f32 = 0.15;
/// A corner is on its mesh to within this many metres.
const ON_MESH: f32 = 0.1;

/// The corners of the shortest way through `portals`, each of which has its right end first.
pub(super) fn pull_taut(from: Vec3, portals: &[[Vec3; 2]], to: Vec3) -> Vec<Vec3> {
    let (mut corners, mut apex, mut next) = (Vec::new(), from, 0);
    // The right and the left side of the funnel, each with the portal that it is an end of.
    let mut sides = [(from, 0); 2];
    while next <= portals.len() {
        let ends = portals.get(next).copied().unwrap_or([to; 2]);
        next += 1;
        for (side, inward) in [(0, 1.0), (1, -1.0)] {
            let turn = |edge: Vec3| inward * (edge - apex).xz().perp_dot((ends[side] - apex).xz());
            let (other, its_portal) = sides[1 - side];
            if turn(sides[side].0) < 0.0 {
                continue;
            } else if turn(other) <= 0.0 {
                sides[side] = (ends[side], next);
                continue;
            }
            corners.push(other);
            (apex, next, sides) = (other, its_portal, [(other, its_portal); 2]);
            break;
        }
    }
    corners.push(to);
    corners
}

/// Leaves out each point that can be walked past, and moves the others off their walls. The first and
/// the last stay.
pub(super) fn smooth(mesh: &Mesh, points: &[Vec3]) -> Vec<Vec3> {
    let sees = |from: Vec3, to: Vec3| {
        let trace = mesh.underfoot(from, ON_MESH).map(|it| mesh.trace(it, to));
        trace.is_some_and(|it| it.is_whole && it.cost <= mesh.terrain.least_cost())
    };
    let mut kept = points[..1].to_vec();
    for (index, &point) in points.iter().enumerate().skip(1) {
        let last = kept[kept.len() - 1];
        let is_needed = |&next: &Vec3| point.distance(last) > 1e-3 && !sees(last, next);
        kept.extend(points.get(index + 1).is_none_or(is_needed).then_some(point));
    }
    let clearance = mesh.agent.profile.radius - BakeSettings::of(mesh.agent).erosion + ELBOW_ROOM;
    let rounded = |points: &[Vec3]| {
        let [before, after] = [0, 2].map(|it| across(points[1] - points[it]).normalize_or_zero());
        let (way, corner) = (
            (before + after).normalize_or_zero(),
            mesh.underfoot(points[1], ON_MESH),
        );
        corner.map_or(points[1], |it| {
            points[1] + way * mesh.room(it, way * 2.0 * clearance) / 2.0
        })
    };
    let corners: Vec<_> = kept.windows(3).map(rounded).collect();
    kept.splice(1..=corners.len(), corners);
    kept
}
