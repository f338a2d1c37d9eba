//! A stride that meets something: along walls, up steps and under low ceilings.

use glam::Vec3;

use super::foothold::{Foothold, Reach};
use super::shuffle::Shuffle;
use super::stride::Stride;
use super::{Planes, Slider, TOLERANCE};
use crate::movement::state::Surface;
use crate::movement::world::World;

/// The least share of a stride that a way over or under something has to gain.
const LEAST_GAIN: f32 = 0.01;

impl<W: World> Slider<'_, W> {
    pub(super) fn stride_with_care(&mut self, start: Vec3, motion: Vec3, reach: Reach) -> Stride {
        let mut direct = self.shuffle(start, motion);
        let gains = |stride: &Stride| {
            (stride.end - direct.end).dot(motion) > LEAST_GAIN * motion.length_squared()
        };
        let on_stairs = reach.from.kind == Surface::StairEdge;
        if on_stairs
            && direct.overhung
            && let Some(stride) = self.duck(start, motion, reach).filter(gains)
        {
            return stride;
        }
        if direct.lowest_block <= reach.floor + self.step_height + TOLERANCE
            && let Some(stride) = self.step_up(start, motion, reach).filter(gains)
        {
            return stride;
        }
        let mut landing = self.settle(start, direct.end, reach);
        if on_stairs && landing.is_none() && self.stops_at_stair(&mut direct, reach) {
            direct.end = self.shuffle(start, direct.walls.clip(motion)).end;
            landing = self.descend(direct.end, 0.0, reach);
        }
        let (end, foothold) = landing.map_or((direct.end, None), |(end, hold)| (end, Some(hold)));
        Stride {
            end,
            foothold,
            walls: direct.walls,
        }
    }

    /// Stands at `end`, which it has shuffled to from `start`.
    fn settle(&mut self, start: Vec3, end: Vec3, reach: Reach) -> Option<(Vec3, Foothold)> {
        // It has come here over walkable ground, however high that led.
        let onto_face = Reach {
            climb: self.height(end - start).max(0.0) + self.world.hull().radius,
            takes_steps: false,
            ..reach
        };
        self.descend(end, 0.0, reach)
            .or_else(|| self.descend(end, 0.0, onto_face))
            .or_else(|| self.stand_by_ray(end))
    }

    /// A stair that cannot be climbed hides the one below from a sweep. If so, it becomes a wall.
    fn stops_at_stair(&mut self, direct: &mut Shuffle, reach: Reach) -> bool {
        let down = -self.up * self.world.hull().radius;
        let hits = self.sweep(direct.end, down).hits;
        let stair = hits
            .iter()
            .find(|hit| self.height(hit.point) > reach.floor + TOLERANCE);
        stair
            .inspect(|hit| self.add_wall(&mut direct.walls, hit))
            .is_some()
    }

    fn step_up(&mut self, start: Vec3, motion: Vec3, reach: Reach) -> Option<Stride> {
        let raised = self
            .sweep(start, self.up * (self.step_height + 2.0 * TOLERANCE))
            .end;
        let mut over = self.shuffle(raised, motion);
        // The step can be lower than the lift, and fit under a lintel that the lift does not.
        if over.overhung {
            let under = self.slide(raised, motion);
            if self.height(under - raised) < -TOLERANCE {
                (over.end, over.walls) = (under, Planes::default());
            }
        }
        let lift = self.height(over.end - start);
        let followed_ramp = self.height(over.end - raised) > TOLERANCE;
        let climb = if followed_ramp { lift } else { reach.climb };
        let (end, foothold) = self.descend(over.end, lift, Reach { climb, ..reach })?;
        Some(Stride {
            end,
            foothold: Some(foothold),
            walls: over.walls,
        })
    }

    /// Sinks onto the edge that it stands flush with, to get under a stairwell's ceiling.
    fn duck(&mut self, start: Vec3, motion: Vec3, reach: Reach) -> Option<Stride> {
        let down = -self.up * self.world.hull().radius;
        let lowered = self.sweep(start, down).end;
        let under = self.slide(lowered, motion);
        self.descend(under, 0.0, reach).map(Stride::unhindered)
    }

    /// Stands on what is below `top`, which is `lift` above where the stride began.
    fn descend(&mut self, top: Vec3, lift: f32, reach: Reach) -> Option<(Vec3, Foothold)> {
        let down = -self.up * (lift + self.search_depth(reach));
        let sweep = self.sweep(top, down);
        self.stand(top, sweep.end, &sweep.hits, reach)
    }
}
