//! Slipping a rising head past an edge that it only clips.

use glam::Vec3;

use super::{Slider, TOLERANCE};
use crate::movement::world::{Hit, World};

/// How far to look past the edge if the collider's measures are unknown.
const LEAST_PROBE: f32 = 0.1;

impl<W: World> Slider<'_, W> {
    /// The nearest place to the side from which the rise is free, and the direction to it.
    pub(super) fn slip_past(&mut self, position: Vec3, hit: &Hit) -> Option<(Vec3, Vec3)> {
        let leaning = self.rules.unlocked(self.rules.across(hit.normal));
        if leaning.length() > 0.1 {
            return self.slip_towards(position, leaning.normalize());
        }
        // A flat head under a flat ceiling gives no hint of where the edge is.
        let (a, b) = self.up.any_orthonormal_pair();
        let rules = self.rules;
        [a, -a, b, -b, a + b, a - b, b - a, -a - b]
            .into_iter()
            .filter_map(|side| rules.unlocked(side).try_normalize())
            .filter_map(|side| self.slip_towards(position, side))
            .min_by(|x, y| x.0.distance(position).total_cmp(&y.0.distance(position)))
    }

    fn slip_towards(&mut self, position: Vec3, side: Vec3) -> Option<(Vec3, Vec3)> {
        let aside = self
            .sweep(position, side * (self.corner_correction + TOLERANCE))
            .end;
        // A round head is past the edge only once its widest part is.
        let probe = self.up * self.world.hull().radius.max(LEAST_PROBE);
        let above = self.sweep(aside, probe);
        if !above.hits.is_empty() {
            return None;
        }
        let back = self.sweep(above.end, self.rules.across(position - aside));
        let shift = self.rules.across(back.end - position) + side * self.rules.skin * 2.0;
        Some((self.sweep(position, shift).end, side))
    }
}
