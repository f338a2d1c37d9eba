//! The planes that a move has met, and the motion that they still allow.

use arrayvec::ArrayVec;
use glam::Vec3;

#[derive(Debug, Clone, Default)]
pub(crate) struct Planes(ArrayVec<Vec3, 8>);

impl Planes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A normal too short to have a direction is left out. One that is already known replaces
    /// its twin, since the two would make a crease out of rounding.
    pub fn add(&mut self, normal: Vec3) {
        let (normal, length) = normal.normalize_and_length();
        if length < 0.01 {
            return;
        }
        self.0.retain(|known| known.dot(normal) < 0.9995);
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(normal);
    }

    /// The nearest motion that goes into none of the planes: along one, along a crease, or none.
    pub fn clip(&self, motion: Vec3) -> Vec3 {
        let slack = -1e-5 * motion.length();
        let is_free = |motion: &Vec3| self.0.iter().all(|normal| motion.dot(*normal) >= slack);
        if is_free(&motion) {
            return motion;
        }
        let along_planes = self
            .0
            .iter()
            .map(|&normal| motion.reject_from_normalized(normal));
        let along_creases = self.0.iter().enumerate().flat_map(|(index, &first)| {
            self.0[..index].iter().map(move |&second| {
                let crease = first.cross(second).normalize_or_zero();
                crease * motion.dot(crease)
            })
        });
        along_planes
            .chain(along_creases)
            .filter(is_free)
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or(Vec3::ZERO)
    }
}
