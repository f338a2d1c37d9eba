//! The one slide loop. Walking, flying and riding differ only in how they answer a hit.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::backend::{Backend, Contact};
use super::controller::Controller;
use super::ground_probe::Foothold;
use super::planes::Planes;
use super::tolerances::LEAST_MOTION;

/// How often one move may be deflected.
const MAX_SLIDES: usize = 6;
/// A fast walk is cut into this many strides at most, so that each meets one riser.
pub(super) const MAX_STRIDES: usize = 8;

/// A move under way.
#[derive(Debug, Clone, Default)]
pub(super) struct Slide {
    pub position: Vec3,
    /// The motion that is left, across the ground and along `up`.
    pub across: Vec3,
    pub height: f32,
    /// Upright planes, which take from the motion across and never add height.
    pub walls: Planes,
    /// A gentle slope or ceiling, which lifts or lowers the motion and takes nothing from it.
    pub ramp: Option<Vec3>,
    /// Every surface that it has met, as that leans.
    pub planes: Planes,
    sweeps: usize,
}

/// Where a move ended, and what it met.
#[derive(Debug, Clone, Default)]
pub(crate) struct Travel {
    pub end: Vec3,
    pub foothold: Option<Foothold>,
    /// Upright planes that take speed away, and the last contact with one.
    pub walls: Planes,
    pub wall: Option<Contact>,
    pub ceiling: Option<Contact>,
    /// It came to rest on something that cannot be jumped from.
    pub held: bool,
    pub collided: bool,
    /// Where a fall last met something, before any step or walk from there.
    pub touchdown: Vec3,
    /// The shift of a corner correction.
    pub slip: Option<Vec3>,
    /// One for each stride, and one for a landing.
    pub steps: ArrayVec<f32, { MAX_STRIDES + 1 }>,
}

impl Slide {
    pub fn new(position: Vec3, across: Vec3, height: f32) -> Self {
        Self {
            position,
            across,
            height,
            ..Self::default()
        }
    }
}

impl<B: Backend> Controller<'_, B> {
    /// Moves on to the next surface in the way. `None` once the move is over.
    pub(super) fn slide_to_hit(&mut self, slide: &mut Slide) -> Option<Contact> {
        let mut motion = slide.walls.clip(slide.across) + self.up(slide.height);
        if let Some(ramp) = slide.ramp.filter(|ramp| ramp.dot(motion) < 0.0) {
            motion = self.rules.along(motion, ramp * self.height(ramp).signum());
        }
        let motion = slide.planes.clip(motion);
        if slide.sweeps == MAX_SLIDES || motion.length() < LEAST_MOTION {
            return None;
        }
        let sweep = self.sweep(slide.position, motion);
        slide.sweeps += 1;
        slide.position = sweep.end;
        slide.across *= 1.0 - sweep.fraction;
        slide.height *= 1.0 - sweep.fraction;
        sweep.hit
    }

    /// Has the rest of the move go up `hit` if that is walkable, and along it otherwise.
    pub(super) fn deflect(&self, slide: &mut Slide, hit: &Contact) {
        slide.planes.add(self.rules.unlocked(hit.normal));
        if self.rules.is_walkable(hit.normal) {
            slide.ramp = Some(hit.normal);
        }
    }

    /// Moves by `shift`, along whatever it meets.
    pub fn slide(&mut self, start: Vec3, shift: Vec3) -> Vec3 {
        let mut slide = Slide::new(start, self.rules.across(shift), self.height(shift));
        while let Some(hit) = self.slide_to_hit(&mut slide) {
            self.deflect(&mut slide, &hit);
        }
        slide.position
    }
}
