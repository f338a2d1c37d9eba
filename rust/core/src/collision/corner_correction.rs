//! Slipping a rising head past an edge that it only clips.

use glam::Vec3;

use super::backend::{Backend, Contact};
use super::controller::Controller;
use super::tolerances::{OVERHANG, SLACK};

impl<B: Backend> Controller<'_, B> {
    /// The nearest place to the side from which the rise is free, and the direction to it.
    pub(super) fn slip_past(&mut self, position: Vec3, hit: &Contact) -> Option<(Vec3, Vec3)> {
        let rules = self.rules;
        let leaning = rules.as_wall(hit.normal);
        if leaning.length() > 2.0 * OVERHANG {
            return self.slip_towards(position, leaning.normalize());
        }
        // A flat head under a flat ceiling gives no hint of where the edge is.
        let (a, b) = rules.up.any_orthonormal_pair();
        [a, -a, b, -b, a + b, a - b, b - a, -a - b]
            .into_iter()
            .filter_map(|side| rules.unlocked(side).try_normalize())
            .filter_map(|side| self.slip_towards(position, side))
            .min_by(|x, y| x.0.distance(position).total_cmp(&y.0.distance(position)))
    }

    fn slip_towards(&mut self, position: Vec3, side: Vec3) -> Option<(Vec3, Vec3)> {
        let aside = self.sweep(position, side * (self.corner_correction + SLACK));
        // A round head is past the edge only once its widest part is.
        let rise = self.rules.up * self.backend.hull().radius;
        let above = self.sweep(aside.end, rise);
        if above.hit.is_some() {
            return None;
        }
        let back = self.sweep(above.end, position - aside.end);
        let shift = self.rules.across(back.end - position) + side * self.rules.skin;
        Some((self.sweep(position, shift).end, side))
    }
}
