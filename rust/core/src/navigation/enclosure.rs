//! Telling from a goal's own side that no way leads to it, which spares a search of the whole level.

use std::collections::HashSet;

use super::atlas::Chart;
use super::links::Link;
use super::mesh::PolygonId;
use super::tiles::block_of;

/// A place from which more polygons lead to the goal is no enclosure, but a part of the level.
const LARGEST: usize = 300;

/// Whether all that leads to `goal` is a few polygons, of which the mover has `reached` none. With it
/// comes how many were looked at.
pub(super) fn is_enclosed(
    chart: &Chart,
    goal: PolygonId,
    reached: impl Fn(PolygonId) -> bool,
    takes: impl Fn(&Link) -> bool,
) -> (bool, usize) {
    let mesh = &chart.mesh;
    let (mut inside, mut known, mut walked) = (vec![goal], HashSet::from([goal]), 0);
    // Links are proved only once there is no walk left.
    for next_target in 0.. {
        while let Some(&polygon) = inside.get(walked) {
            if reached(polygon) || inside.len() > LARGEST {
                return (false, inside.len());
            }
            walked += 1;
            mesh.neighbours(&mesh.sheet(polygon.tile), polygon, |other, _| {
                inside.extend(known.insert(other).then_some(other));
            });
        }
        let Some(&target) = inside.get(next_target) else {
            break;
        };
        for links in block_of(target.tile).map(|it| chart.links(it)) {
            for (index, candidate) in links.candidates.iter().enumerate() {
                let from = candidate.from.polygon;
                let is_new = candidate.to.polygon == target && !known.contains(&from);
                if is_new && links.outcome(mesh, index).as_ref().is_ok_and(&takes) {
                    known.insert(from);
                    inside.push(from);
                }
            }
        }
    }
    (true, inside.len())
}
