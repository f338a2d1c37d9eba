//! Parry's tree of boxes, over things with any indices. Its own have to count from 0.

use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use parry3d_f64::query::Ray;

use super::bounds::Bounds;

#[derive(Clone, Default)]
pub(super) struct Tree {
    bvh: Bvh,
    indices: Vec<u32>,
}

impl Tree {
    pub fn new(leaves: impl Iterator<Item = (usize, Bounds)>) -> Self {
        let (indices, boxes): (Vec<_>, Vec<_>) =
            leaves.map(|it| (it.0 as u32, it.1.aabb())).unzip();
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
        let index = |leaf: u32| self.indices[leaf as usize] as usize;
        let (leaf, share) = self
            .bvh
            .cast_ray(ray, limit, |leaf, limit| cast(index(leaf), limit))?;
        Some((index(leaf), share))
    }
}
