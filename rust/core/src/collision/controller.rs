//! What every stage of a move works on.

use glam::Vec3;

use super::backend::Backend;
use super::rules::GroundRules;
use super::tolerances::LIP;

/// One collider in one level, for the length of a step.
pub(crate) struct Controller<'a, B> {
    pub backend: &'a mut B,
    pub rules: &'a GroundRules,
    /// It has been found inside something, or may have been.
    pub may_overlap: bool,
    pub(super) step_height: f32,
    pub(super) corner_correction: f32,
}

impl<'a, B: Backend> Controller<'a, B> {
    pub fn new(
        backend: &'a mut B,
        rules: &'a GroundRules,
        step_height: f32,
        corner_correction: f32,
    ) -> Self {
        Self {
            backend,
            rules,
            may_overlap: false,
            step_height,
            corner_correction,
        }
    }

    pub(super) fn up(&self, height: f32) -> Vec3 {
        self.rules.up * height
    }

    pub(super) fn height(&self, point: Vec3) -> f32 {
        point.dot(self.rules.up)
    }

    /// The highest rise that it gets over on foot.
    pub fn climb(&mut self) -> f32 {
        let legs = self.backend.hull().legs;
        self.step_height.max(LIP).max(legs)
    }
}
