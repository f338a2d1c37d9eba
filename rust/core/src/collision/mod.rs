//! Moving a collider through a level: along walls, over steps and onto ground.
//!
//! Everything here asks its questions through [`Backend`], and knows no physics engine.

mod backend;
mod corner_correction;
mod depenetration;
mod edges;
mod fall;
mod ground_probe;
mod planes;
mod rules;
mod slide;
mod step_up;
mod sweep;
mod tolerances;
mod walk;

use glam::Vec3;

pub use self::backend::{Backend, BodyId, Cast, Contact, Contacts, Hull};
pub use self::depenetration::{Depenetration, Pace};
pub(crate) use self::ground_probe::{Foothold, Support, Surface};
pub use self::rules::{GroundRules, OnLeave};
pub(crate) use self::slide::Travel;
pub use self::tolerances::{ALIKE, BEVEL, OVERHANG, SLACK};

/// One collider in one level, for the length of a step.
pub(crate) struct Controller<'a, B> {
    pub backend: &'a mut B,
    pub rules: &'a GroundRules,
    /// It has been found inside something, or may have been.
    pub may_overlap: bool,
    step_height: f32,
    corner_correction: f32,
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

    fn up(&self, height: f32) -> Vec3 {
        self.rules.up * height
    }

    fn height(&self, point: Vec3) -> f32 {
        point.dot(self.rules.up)
    }

    /// The highest rise that it gets over on foot.
    fn climb(&mut self) -> f32 {
        let legs = self.backend.hull().legs;
        self.step_height.max(tolerances::LIP).max(legs)
    }
}
