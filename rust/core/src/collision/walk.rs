//! Walking: up and down slopes and steps, and along walls.

use glam::Vec3;

use super::backend::{Backend, Contact};
use super::controller::Controller;
use super::ground_probe::{Foothold, Reach, Support};
use super::planes::Planes;
use super::slide::{MAX_STRIDES, Slide, Travel};
use super::tolerances::{LEAST_MOTION, LEAST_STEP, SLACK};

/// Where one stride ended, and the walls that it met.
#[derive(Default)]
pub(super) struct Stride {
    pub end: Vec3,
    pub foothold: Option<Foothold>,
    pub walls: Planes,
    pub wall: Option<Contact>,
}

/// What a ceiling does to a stride.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ceilings {
    Block,
    PressDown,
}

impl<B: Backend> Controller<'_, B> {
    /// Moves by `motion`, which is across the ground, from a place with this `support`.
    pub fn walk(&mut self, start: Vec3, motion: Vec3, mut support: Support) -> Travel {
        let longest = self.backend.hull().radius / 2.0;
        let needed = (motion.length() / longest.max(f32::MIN_POSITIVE)).ceil();
        let count = (needed as usize).clamp(1, MAX_STRIDES);
        let piece = self.rules.unlocked(motion / count as f32);

        let mut travel = Travel {
            end: start,
            ..Travel::default()
        };
        for left in (0..count).rev() {
            let reach = self.reach(travel.end, piece, support);
            let stride = (needed <= count as f32)
                .then(|| self.stride_from_above(piece, &reach))
                .flatten()
                .unwrap_or_else(|| self.stride_along(piece, &reach));
            let stride = self.without_jitter(stride, &reach);
            travel.collided |= stride.wall.is_some();
            (travel.end, travel.foothold) = (stride.end, stride.foothold);
            (travel.walls, travel.wall) = (stride.walls, stride.wall);
            let Some(foothold) = travel.foothold else {
                let rest = piece * left as f32;
                travel.end = self
                    .slide_across(travel.end, rest, None, Ceilings::Block)
                    .end;
                break;
            };
            travel
                .steps
                .extend(self.step_made(&reach, &foothold, piece));
            support = foothold.support;
        }
        travel
    }

    fn reach(&mut self, start: Vec3, motion: Vec3, support: Support) -> Reach {
        let (step, snap) = (self.climb(), self.rules.snap_length);
        let downhill = if snap > 0.0 {
            self.slope_rise(motion)
        } else {
            0.0
        };
        let uphill = support
            .slope()
            .map_or(0.0, |slope| self.height(self.rules.along(motion, slope)));
        Reach {
            start,
            support,
            floor: self.height(start) + support.height,
            step: step + uphill.max(0.0),
            climb: step + uphill.max(0.0),
            drop: step.max(snap).max(downhill),
        }
    }

    /// One cast down onto the stride's end. A stride that is shorter than the collider's radius
    /// cannot pass a wall that way, since the cast would start inside it.
    fn stride_from_above(&mut self, motion: Vec3, reach: &Reach) -> Option<Stride> {
        let lift = reach.climb + 2.0 * SLACK;
        // A collider whose centre is beyond a mesh meets only the backs of faces, and so nothing.
        let is_locked = self.rules.unlocked(self.rules.up) != self.rules.up;
        if is_locked || lift + SLACK >= self.backend.hull().height / 2.0 {
            return None;
        }
        let top = reach.start + motion + self.up(lift);
        let down = self.probe_from(top, reach);
        let likely = lift + self.backend.hull().radius / 2.0;
        let probe = self.try_sweep(top, down, likely / down.length())?;
        let foothold = self.stand(top, &probe, reach)?;
        Some(Stride::default().onto(foothold))
    }

    /// Along the ground and along walls, or else over what is in the way.
    fn stride_along(&mut self, motion: Vec3, reach: &Reach) -> Stride {
        let ramp = reach.support.slope();
        let stride = self.slide_across(reach.start, motion, ramp, Ceilings::Block);
        if let Some(over) = self.step_up(motion, &stride, reach) {
            return over;
        }
        // It has come here over walkable ground, however high that led.
        let climb = f32::INFINITY;
        let reach = &Reach { climb, ..*reach };
        let ground = self.probe_ground(stride.end, reach);
        match ground.or_else(|| self.hidden_stair(stride.end, reach)) {
            Some(foothold) => stride.onto(foothold),
            None => stride,
        }
    }

    /// Moves across, up ramps and along walls, without looking for ground at the end.
    pub(super) fn slide_across(
        &mut self,
        start: Vec3,
        motion: Vec3,
        ramp: Option<Vec3>,
        ceilings: Ceilings,
    ) -> Stride {
        let mut slide = Slide::new(start, motion, 0.0);
        slide.ramp = ramp;
        let mut wall = None;
        while let Some(hit) = self.slide_to_hit(&mut slide) {
            self.deflect(&mut slide, &hit);
            if ceilings == Ceilings::PressDown && self.rules.overhangs(hit.normal) {
                let is_gentle = self.rules.is_walkable(-hit.normal);
                slide.ramp = is_gentle.then_some(hit.normal).or(slide.ramp);
            } else if !self.rules.is_walkable(hit.normal) {
                // A level ceiling over a ramp blocks as a wall across the ramp would.
                let lidded = slide.ramp.filter(|_| self.rules.is_level(-hit.normal));
                slide
                    .walls
                    .add(self.rules.as_wall(lidded.unwrap_or(hit.normal)));
                wall = Some(hit);
            }
        }
        Stride {
            end: slide.position,
            foothold: None,
            walls: slide.walls,
            wall,
        }
    }

    /// Drops the rounding in a probe's answer, which would make a mover that stands by a wall shake.
    fn without_jitter(&self, stride: Stride, reach: &Reach) -> Stride {
        let shift = stride.end - reach.start;
        let is_rounding = self.rules.across(shift).length() < LEAST_MOTION
            && self.height(shift).abs() < self.rules.skin / 10.0;
        match stride.foothold.filter(|_| is_rounding) {
            Some(mut foothold) => {
                foothold.support.height += self.height(foothold.position - reach.start);
                foothold.position = reach.start;
                stride.onto(foothold)
            }
            None => stride,
        }
    }

    /// The height of the step that a stride took, if it is more than a slope explains.
    fn step_made(&self, reach: &Reach, foothold: &Foothold, motion: Vec3) -> Option<f32> {
        let rise = self.height(foothold.position - reach.start);
        let is_flush = reach.support.kind.is_flush() && foothold.support.kind.is_flush();
        let slope = if is_flush {
            0.0
        } else {
            self.slope_rise(motion)
        };
        (self.step_height > 0.0 && rise.abs() > LEAST_STEP + slope).then_some(rise)
    }

    /// The most that a walkable slope rises or falls over `motion`.
    fn slope_rise(&self, motion: Vec3) -> f32 {
        motion.length() * self.rules.steepest().tan().min(4.0)
    }
}

impl Stride {
    pub fn onto(self, foothold: Foothold) -> Self {
        Self {
            end: foothold.position,
            foothold: Some(foothold),
            ..self
        }
    }
}
