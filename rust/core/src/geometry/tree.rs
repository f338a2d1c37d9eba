//! Parry's tree of boxes, over things with any indices. Its own have to count from 0.

use std::cell::Cell;

use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d_f64::query::Ray;

use super::bounds::Bounds;

/// In metres, so that a line along the very side of a box still crosses it.
const MARGIN: f32 = 1e-4;

#[derive(Clone, Default)]
pub(super) struct Tree {
    bvh: Bvh,
    indices: Vec<u32>,
}

impl Tree {
    pub fn new(leaves: impl Iterator<Item = (usize, Bounds)>) -> Self {
        let (indices, boxes): (Vec<_>, Vec<_>) = leaves
            .map(|it| (it.0 as u32, it.1.grown(MARGIN).aabb()))
            .unzip();
        Self {
            bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            indices,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Visits those whose boxes meet `bounds`.
    #[inline]
    pub fn visit(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        for leaf in self.bvh.intersect_aabb(&bounds.aabb()) {
            visit(self.indices[leaf as usize] as usize);
        }
    }

    /// The one for which `cast` gives the least share of `ray`, under `limit`.
    pub fn cast_ray(
        &self,
        ray: &Ray,
        limit: f64,
        cast: impl Fn(usize, f64) -> Option<f64>,
    ) -> Option<(usize, f64)> {
        // Parry's own cast divides anew for each box, which takes most of its time.
        let (pace, nearest) = (
            ray.dir.map(|it| 1.0 / if it == 0.0 { 1e-30 } else { it }),
            Cell::new(limit),
        );
        let is_crossed = |node: &BvhNode| {
            let [low, high] = [node.mins(), node.maxs()].map(|it| (it - ray.origin) * pace);
            let (entry, exit) = (low.min(high).max_element(), low.max(high).min_element());
            entry.max(0.0) <= exit.min(nearest.get())
        };
        let mut first = None;
        for leaf in self.bvh.leaves(is_crossed) {
            let index = self.indices[leaf as usize] as usize;
            if let Some(share) = cast(index, nearest.get()).filter(|&it| it < nearest.get()) {
                nearest.set(share);
                first = Some((index, share));
            }
        }
        first
    }
}
