//! Moving through the air.

use glam::Vec3;

use super::{LEAST_MOTION, LEAST_STEP, MAX_SLIDES, Planes, Slider, TOLERANCE, Travel};
use crate::movement::world::{Hit, World};

impl<W: World> Slider<'_, W> {
    /// Moves `across` and up by `height`, and walks on if it lands.
    pub fn fall(&mut self, start: Vec3, across: Vec3, height: f32) -> Travel {
        let (mut travel, left) = self.fall_until_ground(start, across, height);
        if let Some(foothold) = travel.foothold.filter(|_| left.length() > LEAST_MOTION) {
            let onward = self.walk(travel.end, left, foothold.support, foothold.still_body());
            // At the very rim of a ledge it stays where it landed, and leaves on the next tick.
            if onward.foothold.is_some() {
                let steps = travel.steps.iter().chain(&onward.steps).copied();
                travel = Travel {
                    collided: true,
                    touchdown: travel.touchdown,
                    steps: steps.collect(),
                    ..onward
                };
            }
        }
        travel
    }

    /// Also returns the motion across that a landing left unused.
    pub(super) fn fall_until_ground(
        &mut self,
        start: Vec3,
        mut across: Vec3,
        mut height: f32,
    ) -> (Travel, Vec3) {
        let rising = height > 0.0;
        let mut travel = Travel {
            end: start,
            ..Travel::default()
        };
        let mut planes = Planes::default();
        // These hold a rise back only until it is over them, so they take none of its speed.
        let mut stairs = Planes::default();
        let mut may_correct = rising && self.corner_correction > 0.0;
        for slide in 0..MAX_SLIDES {
            let motion = planes.clip(travel.walls.clip(stairs.clip(across)) + self.up * height);
            if slide > 0 && motion.length() < LEAST_MOTION {
                break;
            }
            let sweep = self.sweep(travel.end, motion);
            travel.end = sweep.end;
            if sweep.hits.is_empty() {
                break;
            }
            across *= 1.0 - sweep.fraction;
            height *= 1.0 - sweep.fraction;

            let overhang = sweep.hits.iter().find(|hit| self.overhangs(hit.normal));
            if let Some(hit) = overhang.filter(|_| may_correct)
                && let Some((clear, away)) = self.slip_past(travel.end, hit)
            {
                may_correct = false;
                travel.end = clear;
                travel.walls.add(away);
                continue;
            }

            travel.collided = true;
            travel.touchdown = travel.end;
            if !rising && self.land_on_stair(&mut travel, &sweep.hits, across) {
                return (travel, across);
            }
            for hit in &sweep.hits {
                planes.add(self.rules.unlocked(hit.normal));
                let is_wall = !self.is_walkable(hit.normal) && !self.is_walkable(-hit.normal);
                if is_wall && !self.scrambles_up(hit.normal) {
                    let is_stair = rising && self.stair_at(travel.end, hit).is_some();
                    self.add_wall(
                        if is_stair {
                            &mut stairs
                        } else {
                            &mut travel.walls
                        },
                        hit,
                    );
                }
            }
            if rising {
                let flat_ceiling = sweep.hits.iter().any(|hit| self.is_walkable(-hit.normal));
                if flat_ceiling || self.stops(&planes, self.up) {
                    travel.ceiling = true;
                    height = 0.0;
                }
            } else if self.land(&mut travel, &sweep.hits, &planes) {
                return (travel, across);
            } else if travel.held {
                height = 0.0;
            }
        }
        let is_stopped = travel.held || self.height(start - travel.end) < TOLERANCE;
        if !rising
            && travel.collided
            && is_stopped
            && let Some((end, foothold)) = self.stand_by_ray(travel.end)
        {
            (travel.end, travel.foothold, travel.held) = (end, Some(foothold), false);
        }
        (travel, Vec3::ZERO)
    }

    /// Whether the planes leave only a way that is no steeper than a walkable slope.
    fn stops(&self, planes: &Planes, direction: Vec3) -> bool {
        planes.clip(direction).length() <= self.max_slope().sin()
    }

    /// Steps onto the edge of a stair that it runs into. A round collider would slide off that,
    /// and lose its speed.
    fn land_on_stair(&mut self, travel: &mut Travel, hits: &[Hit], across: Vec3) -> bool {
        let is_met = |hit: &&Hit| hit.normal.dot(across) < -LEAST_MOTION;
        let edge = hits.iter().filter(is_met);
        let edge = edge.max_by(|a, b| self.height(a.point).total_cmp(&self.height(b.point)));
        let Some((end, foothold)) = edge.and_then(|edge| self.on_stair(travel.end, edge)) else {
            return false;
        };
        let lift = self.height(end - travel.end);
        travel.steps.extend((lift > LEAST_STEP).then_some(lift));
        (travel.end, travel.foothold) = (end, Some(foothold));
        true
    }

    fn land(&mut self, travel: &mut Travel, hits: &[Hit], planes: &Planes) -> bool {
        let ground = self.flattest(hits.iter().filter(|hit| hit.is_ground));
        travel.foothold = match ground {
            Some(hit) if self.is_walkable(hit.normal) => Some(self.on_face(&mut travel.end, &hit)),
            _ if !self.stops(planes, -self.up) => return false,
            Some(hit) if hits.iter().all(|hit| hit.is_ground) => Some(self.in_wedge(&hit)),
            _ => None,
        };
        travel.held = travel.foothold.is_none();
        !travel.held
    }
}
