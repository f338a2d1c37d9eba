//! The floor that guards can get to, by the columns of the map's grid.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

/// A navigation mesh keeps a body's radius from walls and edges, and its surface is near the floor.
/// In metres.
const MARGIN: f32 = 0.6;

#[derive(Default)]
pub(super) struct Reach {
    heights: HashMap<(i32, i32), Vec<f32>>,
}

impl Reach {
    /// A column's middle is half a `cell` past its index.
    pub fn add(&mut self, triangle: [Vec3; 3], cell: f32) {
        let [a, b, c] = triangle.map(Vec3::xz);
        let low = ((a.min(b).min(c) - MARGIN) / cell).floor().as_ivec2();
        let high = ((a.max(b).max(c) + MARGIN) / cell).ceil().as_ivec2();
        for (x, z) in (low.x..high.x).flat_map(|x| (low.y..high.y).map(move |z| (x, z))) {
            let middle = (Vec2::new(x as f32, z as f32) + 0.5) * cell;
            let nearest = nearest_from_above(triangle, middle);
            if nearest.xz().distance(middle) <= MARGIN {
                self.heights.entry((x, z)).or_default().push(nearest.y);
            }
        }
    }

    pub fn holds(&self, column: (i32, i32), height: f32) -> bool {
        let mut heights = self.heights.get(&column).into_iter().flatten();
        heights.any(|it| (it - height).abs() <= MARGIN)
    }
}

fn nearest_from_above([a, b, c]: [Vec3; 3], point: Vec2) -> Vec3 {
    let area = |from: Vec3, to: Vec3| (from.xz() - point).perp_dot(to.xz() - point);
    let areas = Vec3::new(area(b, c), area(c, a), area(a, b));
    let weights = areas / areas.element_sum();
    if weights.cmpge(Vec3::ZERO).all() {
        return a * weights.x + b * weights.y + c * weights.z;
    }
    let on_edge = |(from, to): (Vec3, Vec3)| {
        let edge = (to - from).xz();
        let along = (point - from.xz()).dot(edge) / edge.length_squared().max(f32::EPSILON);
        from.lerp(to, along.clamp(0.0, 1.0))
    };
    let distance = |it: &Vec3| it.xz().distance(point);
    let candidates = [(a, b), (b, c), (c, a)].map(on_edge).into_iter();
    let nearest = candidates.min_by(|one, other| distance(one).total_cmp(&distance(other)));
    nearest.unwrap_or(a)
}
