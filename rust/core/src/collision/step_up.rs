//! Getting over what blocks a stride: up, across and down again.

use glam::Vec3;

use super::backend::Backend;
use super::controller::Controller;
use super::ground_probe::Reach;
use super::tolerances::SLACK;
use super::walk::{Ceilings, Stride};

/// The least share of a stride that the way over has to gain.
const LEAST_GAIN: f32 = 0.01;

impl<B: Backend> Controller<'_, B> {
    /// The way over the wall that the `direct` stride met, if that gets farther. A ceiling presses
    /// the raised collider down again, which is how it gets through a stairwell.
    pub(super) fn step_up(
        &mut self,
        motion: Vec3,
        direct: &Stride,
        reach: &Reach,
    ) -> Option<Stride> {
        let wall = direct.wall?;
        let is_high = self.height(wall.point) > reach.floor + reach.step + SLACK;
        if is_high && !self.rules.overhangs(wall.normal) {
            return None;
        }
        let raised = self
            .sweep(reach.start, self.up(reach.step + 2.0 * SLACK))
            .end;
        let over = self.slide_across(raised, motion, None, Ceilings::PressDown);
        let gains =
            |end: Vec3| (end - direct.end).dot(motion) > LEAST_GAIN * motion.length_squared();
        if !gains(over.end) {
            return None;
        }
        // Beyond the obstacle it may have gone on up a ramp.
        let is_on_ramp = self.height(over.end - raised) > 0.0;
        let climb = if is_on_ramp {
            self.height(over.end - reach.start)
        } else {
            reach.climb
        };
        let foothold = self.probe_ground(over.end, &Reach { climb, ..*reach })?;
        gains(foothold.position).then(|| over.onto(foothold))
    }
}
