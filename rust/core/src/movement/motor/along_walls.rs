//! The shortcut for a mover that keeps to a wall: the usual rules, run on the few faces that the
//! world says are in the way.

use glam::Vec3;

use super::Tick;
use crate::collision::{Contact, Controller, Faces, SLACK, Travel};
use crate::movement::world::World;

/// The world's own slide and the motor's may end this many skins apart.
const AGREEMENT: f32 = 2.0;

impl<W: World> Tick<'_, W> {
    /// Makes `motion` by `go`, on a level floor if the mover is grounded. `None` is always safe.
    pub(super) fn keep_to_walls(
        &mut self,
        motion: Vec3,
        go: impl FnOnce(&mut Controller<Faces>) -> Travel,
    ) -> Option<Travel> {
        let (origin, rules, is_grounded) =
            (self.out.position, self.rules, self.state.is_grounded());
        self.was_at_wall.then_some(())?;
        let (faces, end) = self
            .controller
            .backend
            .faces_met(origin, motion, is_grounded)?;
        let hull = self.controller.backend.hull();
        let highest_step = self.controller.climb() + SLACK - hull.feet;
        let is_plain = |face: &Contact| {
            let is_floor = is_grounded && rules.is_level(face.normal);
            let is_wall =
                rules.is_upright(face.normal) && (face.point - origin).dot(rules.up) > highest_step;
            (is_floor || is_wall) && face.gap > rules.skin / 2.0
        };
        // With no wall, the leeway that the two slides have would only hide a push from something.
        let has_wall = faces.iter().any(|face| rules.is_upright(face.normal));
        (has_wall && faces.iter().all(is_plain)).then_some(())?;

        let mut level = Faces {
            faces,
            origin,
            hull,
        };
        let travel = go(&mut Controller::new(&mut level, rules, 0.0, 0.0));
        self.out.took_shortcut = travel.foothold.is_some() == is_grounded
            && travel.end.distance(end) < AGREEMENT * rules.skin;
        self.out.took_shortcut.then_some(travel)
    }
}
