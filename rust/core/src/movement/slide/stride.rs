//! Walking: up and down slopes and steps, and along walls.

use glam::Vec3;

use super::foothold::{Foothold, Reach};
use super::{LEAST_STEP, Planes, Slider, TOLERANCE, Travel};
use crate::movement::state::{Support, Surface};
use crate::movement::world::{BodyId, World};

/// A fast walk is cut into this many strides at most, so that each meets one riser.
pub(super) const MAX_STRIDES: usize = 8;
/// A mover that has nowhere to go stays put, unless something pushes it farther than this.
const STILL: f32 = 0.012;

pub(super) struct Stride {
    pub end: Vec3,
    pub foothold: Option<Foothold>,
    pub walls: Planes,
}

impl Stride {
    pub fn unhindered((end, foothold): (Vec3, Foothold)) -> Self {
        Self {
            end,
            foothold: Some(foothold),
            walls: Planes::default(),
        }
    }
}

impl<W: World> Slider<'_, W> {
    /// `still` is the body underfoot, if that is known to be at rest.
    pub fn walk(
        &mut self,
        start: Vec3,
        motion: Vec3,
        mut support: Support,
        mut still: Option<BodyId>,
    ) -> Travel {
        let motion = motion * self.slope_factor(motion, support);
        let longest = self.world.hull().radius / 2.0;
        let count = if longest > 0.0 {
            (motion.length() / longest).ceil() as usize
        } else {
            1
        };
        let count = count.clamp(1, MAX_STRIDES);
        let piece = motion / count as f32;
        let is_short = longest > 0.0 && piece.length() <= longest * 1.001;

        let mut travel = Travel {
            end: start,
            ..Travel::default()
        };
        for made in 1..=count {
            let from = travel.end;
            let reach = self.reach(from, piece, support);
            let quick = if is_short {
                self.stand_by_feel(from, self.rules.unlocked(piece), reach, still)
                    .or_else(|| self.stand_from_above(from, piece, reach))
                    .map(Stride::unhindered)
            } else {
                None
            };
            let stride = quick.unwrap_or_else(|| self.stride_with_care(from, piece, reach));
            travel.collided |= !stride.walls.is_empty();
            (travel.end, travel.foothold, travel.walls) =
                (stride.end, stride.foothold, stride.walls);
            let Some(foothold) = &mut travel.foothold else {
                if made < count {
                    travel.end = self.shuffle(travel.end, piece * (count - made) as f32).end;
                }
                break;
            };
            let flush = support.kind.is_flush() && foothold.support.kind.is_flush();
            let blocked = travel.walls.clip(piece).length() <= piece.length() * 0.01
                && (travel.end - from).dot(piece) <= piece.length_squared() / 2.0;
            let steady = self.without_jitter(from, travel.end, blocked, flush);
            foothold.support.height += self.height(travel.end - steady);
            travel.end = steady;

            let rise = self.height(travel.end - from);
            if self.announces_steps
                && rise.abs() > LEAST_STEP + if flush { 0.0 } else { self.slope_rise(piece) }
            {
                travel.steps.push(rise);
            }
            (support, still) = (foothold.support, foothold.still_body());
        }
        travel
    }

    /// The share of a walk that goes across the map, when its speed is measured along the slope.
    fn slope_factor(&self, motion: Vec3, support: Support) -> f32 {
        if !self.rules.speed_along_slopes || support.kind == Surface::StairEdge {
            return 1.0;
        }
        self.along(motion.normalize_or_zero(), support.normal)
            .length()
            .max(1.0)
            .recip()
    }

    /// `motion` with the climb that keeps it on a walkable plane.
    pub(super) fn along(&self, motion: Vec3, normal: Vec3) -> Vec3 {
        motion - self.up * (motion.dot(normal) / self.height(normal).max(0.01))
    }

    /// The most that a walkable slope rises or falls over `motion`.
    fn slope_rise(&self, motion: Vec3) -> f32 {
        motion.length() * self.max_slope().tan().min(4.0)
    }

    fn reach(&self, position: Vec3, motion: Vec3, from: Support) -> Reach {
        let snap = self.rules.snap_length;
        let downhill = if snap > 0.0 {
            self.slope_rise(motion)
        } else {
            0.0
        };
        let drop = self.step_height.max(snap).max(downhill);
        Reach {
            from,
            floor: self.height(position) + from.height,
            climb: self.step_height,
            drop,
            takes_steps: true,
        }
    }

    /// Drops the noise in the engines' answers, which would make a still mover creep or shake.
    fn without_jitter(&self, from: Vec3, end: Vec3, blocked: bool, flush: bool) -> Vec3 {
        let rise = self.height(end - from);
        if blocked && end.distance(from) < STILL {
            from
        } else if flush && rise.abs() < self.rules.skin.min(TOLERANCE) {
            end - self.up * rise
        } else {
            end
        }
    }

    /// One sweep down onto the stride's end. A stride shorter than the collider's radius cannot
    /// pass a wall that way, since the collider would start inside it.
    fn stand_from_above(
        &mut self,
        start: Vec3,
        motion: Vec3,
        reach: Reach,
    ) -> Option<(Vec3, Foothold)> {
        let lift = self.step_height + 2.0 * TOLERANCE;
        // A collider whose centre is inside a mesh meets only the backs of faces, and so nothing.
        if lift + TOLERANCE >= self.world.hull().half_height {
            return None;
        }
        let top = start + motion + self.up * lift;
        let down = -self.up * (lift + self.search_depth(reach));
        let sweep = self.sweep(top, down);
        let noise = 1e-4 + top.abs().max_element() * 3e-7;
        let was_pushed = sweep.end.distance(top + down * sweep.fraction) > noise;
        if was_pushed || sweep.pinched || sweep.fraction == 0.0 {
            return None;
        }
        let (end, foothold) = self.stand(top, sweep.end, &sweep.hits, reach)?;
        let straight = self.rules.across(end - top).length() <= noise;
        straight.then_some((end, foothold))
    }

    /// A round collider that stands flush with an edge touches it up to its radius lower.
    pub(super) fn search_depth(&mut self, reach: Reach) -> f32 {
        reach.drop + self.world.hull().radius + 2.0 * TOLERANCE
    }
}
