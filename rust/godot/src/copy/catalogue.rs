//! What lasts from one load of a level to the next: each thing's index, and the shapes' triangles.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::Affine3A;
use lightfoot_core::geometry::Shape;

use super::source::Placed;
use crate::physics::forms;
use crate::support::ToGlam;

/// A thing's path, and how many others of that path came before it in its load.
pub(super) type Key = (String, usize);

#[derive(Default)]
pub(crate) struct Catalogue {
    indices: HashMap<Key, usize>,
    paths: Vec<String>,
    shapes: HashMap<u64, Arc<Shape>>,
}

impl Catalogue {
    /// From the level's root.
    pub fn path(&self, index: usize) -> &str {
        &self.paths[index]
    }

    pub(super) fn index(&mut self, key: Key) -> usize {
        *self.indices.entry(key).or_insert_with_key(|(path, _)| {
            self.paths.push(path.clone());
            self.paths.len() - 1
        })
    }

    /// `stretch` is the part of their owner's transform that is no turn and no shift.
    pub(super) fn shape(&mut self, shapes: &[Placed], stretch: Affine3A) -> Arc<Shape> {
        let (mut hasher, mut digests) = (DefaultHasher::new(), HashMap::new());
        let place = |it: &Placed| stretch * it.place.glam();
        for placed in shapes {
            // A grid map has a few shapes, each many times.
            let digest = digests.entry(placed.shape).or_insert_with(|| {
                let mut hasher = DefaultHasher::new();
                forms::hash_shape(placed.shape, &mut hasher);
                hasher.finish()
            });
            (*digest, place(placed).to_cols_array().map(f32::to_bits)).hash(&mut hasher);
        }
        let parts = shapes
            .iter()
            .filter_map(|it| forms::part_of(it.shape, place(it)));
        let shape = self.shapes.entry(hasher.finish());
        shape.or_insert_with(|| Arc::new(Shape::new(parts))).clone()
    }
}
