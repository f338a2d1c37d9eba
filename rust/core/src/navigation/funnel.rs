//! From a corridor of portals to the corners of a walk.

use glam::{Vec3, Vec3Swizzles};

use super::mesh::{BakeSettings, Mesh};
use crate::rollout::across;

/// Metres that a walk keeps from a corner, beyond the mover's radius.
const ELBOW_ROOM: f32 = 0.15;
/// A corner is on its mesh to within this many metres.
const ON_MESH: f32 = 0.1;

/// The corners of the shortest way through `portals`, each of which has its left end first.
pub(super) fn pull_taut(from: Vec3, portals: &[[Vec3; 2]], to: Vec3) -> Vec<Vec3> {
    let (mut corners, mut apex, mut next) = (Vec::new(), from, 0);
    // The left and the right side of the funnel, each with the portal that it is an end of.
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::movement::tests::random;

    /// Across a corridor that runs along +X, where +Z is on the right.
    fn portal(x: f32, left: f32, right: f32) -> [Vec3; 2] {
        [left, right].map(|z| Vec3::new(x, 0.0, z))
    }

    #[test]
    fn walk_bends_only_at_the_corners_that_are_in_its_way() {
        let portals = [
            portal(1.0, -5.0, 5.0),
            portal(2.0, 1.0, 3.0),
            portal(3.0, -3.0, -1.0),
        ];
        let corners = pull_taut(Vec3::ZERO, &portals, Vec3::X * 4.0);
        assert_eq!(corners, [portals[1][0], portals[2][1], Vec3::X * 4.0]);
    }

    proptest! {
        #![proptest_config(random::config())]

        /// A path through portals is shortest if each bend is at an end that stops it from straightening.
        #[test]
        fn walk_passes_each_portal_and_is_taut(gaps in prop::collection::vec((-4.0..4.0f32, 0.1..4.0f32), 1..12)) {
            let portals = Vec::from_iter((1..).zip(&gaps).map(|(x, it)| portal(x as f32, it.0, it.0 + it.1)));
            let end = Vec3::X * (gaps.len() + 1) as f32;
            let path = [vec![Vec3::ZERO], pull_taut(Vec3::ZERO, &portals, end)].concat();
            let across = |from: Vec3, to: Vec3, x: f32| from.lerp(to, (x - from.x) / (to.x - from.x)).z;
            for [left, right] in &portals {
                let leg = path.windows(2).find(|it| it[1].x >= right.x).unwrap();
                let z = across(leg[0], leg[1], right.x);
                prop_assert!(left.z - 1e-4 <= z && z <= right.z + 1e-4);
            }
            for bend in path.windows(3) {
                let ([left, right], straight) = (portals[bend[1].x as usize - 1], across(bend[0], bend[2], bend[1].x));
                prop_assert!(bend[1] == right && straight >= right.z - 1e-4 || bend[1] == left && straight <= left.z + 1e-4);
            }
        }
    }
}
