//! Moving the collider through the level: along walls, over steps and onto ground.

mod careful;
mod corner;
mod edge;
mod fall;
mod feel;
mod foothold;
mod loose;
mod planes;
mod shuffle;
mod stride;

use arrayvec::ArrayVec;
use glam::Vec3;

pub(super) use self::foothold::Foothold;
use self::planes::Planes;
use super::TerrainTuning;
use super::world::{BodyId, GroundRules, Hit, Sweep, World};
use crate::bounded::Bounded;

/// How often one move may be deflected.
const MAX_SLIDES: usize = 6;
/// A shorter motion is not worth a sweep.
const LEAST_MOTION: f32 = 1e-6;
/// A smaller change of height is not announced as a step.
const LEAST_STEP: f32 = 0.01;
/// How far the physics engines' answers can be off.
const TOLERANCE: f32 = 0.005;
/// Jolt rounds off the edges of boxes, by 4 cm unless told otherwise. Its rays see them sharp.
const ROUNDING: f32 = 0.045;
/// Even with steps off it gets over this, or the rounded toe of a ramp would stop a box.
const LIP: f32 = 0.035;
/// A normal that points down by more than this overhangs; less is noise on a wall.
const OVERHANG: f32 = 0.05;
/// Godot's own allowance on `floor_max_angle`, so that both agree on what a floor is.
const SLOPE_ALLOWANCE: f32 = 0.01;

pub(super) struct Slider<'a, W> {
    pub world: &'a mut W,
    rules: &'a GroundRules,
    up: Vec3,
    step_height: f32,
    announces_steps: bool,
    corner_correction: f32,
}

/// Where a move ended, and what it met.
#[derive(Debug, Clone, Default)]
pub(super) struct Travel {
    pub end: Vec3,
    pub foothold: Option<Foothold>,
    /// Upright planes that block motion across the ground.
    pub walls: Planes,
    pub ceiling: bool,
    /// It came to rest on something that cannot be jumped from.
    pub held: bool,
    pub collided: bool,
    /// Where a fall last met something, before any step or walk from there.
    pub touchdown: Vec3,
    /// One for each stride, and one for a landing.
    pub steps: ArrayVec<f32, { stride::MAX_STRIDES + 1 }>,
}

impl<'a, W: World> Slider<'a, W> {
    pub fn new(world: &'a mut W, rules: &'a GroundRules, tuning: &TerrainTuning) -> Self {
        Self {
            world,
            rules,
            up: rules.up,
            step_height: tuning.step_height.as_f32().max(LIP),
            announces_steps: tuning.step_height.0 > 0.0,
            corner_correction: tuning.corner_correction.as_f32(),
        }
    }

    /// Moves with `body`, which is therefore not in the way.
    pub fn carry(&mut self, start: Vec3, shift: Vec3, body: BodyId) -> Vec3 {
        if shift == Vec3::ZERO {
            return start;
        }
        self.world.ignore(Some(body));
        let end = self.slide(start, shift);
        self.world.ignore(None);
        end
    }

    /// Moves along whatever it meets, whichever way that leans.
    fn slide(&mut self, start: Vec3, shift: Vec3) -> Vec3 {
        let (mut position, mut left, mut planes) = (start, shift, Planes::default());
        for _ in 0..MAX_SLIDES {
            let sweep = self.sweep(position, planes.clip(left));
            position = sweep.end;
            left *= 1.0 - sweep.fraction;
            if sweep.hits.is_empty() {
                break;
            }
            sweep
                .hits
                .iter()
                .for_each(|hit| planes.add(self.rules.unlocked(hit.normal)));
        }
        position
    }

    /// The engines' sweeps know nothing of axis locks.
    fn sweep(&mut self, from: Vec3, motion: Vec3) -> Sweep {
        let mut sweep = self.world.sweep(from, self.rules.unlocked(motion));
        sweep.end = Vec3::select(self.rules.locked_axes, from, sweep.end);
        sweep
    }

    fn height(&self, point: Vec3) -> f32 {
        point.dot(self.up)
    }

    /// Short of a quarter turn, so that it has a tangent.
    fn max_slope(&self) -> f32 {
        (self.rules.max_slope + SLOPE_ALLOWANCE).clamp(0.0, 1.55)
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.max_slope().cos()
    }

    fn overhangs(&self, normal: Vec3) -> bool {
        self.height(normal) < -OVERHANG
    }

    /// A steep face counts as upright, so that pushing against it gains no height.
    fn add_wall(&self, walls: &mut Planes, hit: &Hit) {
        walls.add(self.rules.unlocked(self.rules.across(hit.normal)));
    }
}
