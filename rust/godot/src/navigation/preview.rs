//! What the editor asks of a navigator. Points are global.

use glam::Vec3;
use godot::prelude::*;

use super::navigator::LightfootNavigator;

/// A patrol's point counts as reached within this many metres.
const NEAR_ENOUGH: f32 = 0.5;

/// The triangles of all the floor that its mover can get to from where it stands.
pub(crate) fn reachable_floor(navigator: &Gd<LightfootNavigator>) -> Vec<[Vec3; 3]> {
    navigator
        .bind()
        .ask("the floor map", |asker, feet| asker.reach(feet))
        .unwrap_or_default()
}

/// The way from each of `points` towards the next, as far as its mover can get.
pub(crate) fn way_between(navigator: &Gd<LightfootNavigator>, points: &[Vec3]) -> Vec<Vec<Vec3>> {
    let ways = navigator.bind().ask("the floor map", |asker, _| {
        let way = |ends: &[Vec3]| {
            [
                vec![ends[0]],
                asker.way(ends[0], ends[1], NEAR_ENOUGH).points,
            ]
            .concat()
        };
        points.windows(2).map(way).collect()
    });
    ways.unwrap_or_default()
}
