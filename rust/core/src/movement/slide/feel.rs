//! Finding the ground under a capsule by overlap tests, which cost a tenth of a long sweep.
//!
//! Its lower end is sunk into the ground and lifted onto what it touches there. That is exact for
//! level faces and edges, so anything else is left to the sweep.

use glam::Vec3;

use super::foothold::{Foothold, Reach};
use super::{ROUNDING, Slider, TOLERANCE};
use crate::movement::state::Surface;
use crate::movement::world::{BodyId, Hit, World};

/// How far to sink, in radii, until something is touched.
const SINKS_FROM_LEVEL: [f32; 3] = [0.03, 0.6, 1.2];
const SINKS_FROM_EDGE: [f32; 2] = [0.6, 1.2];
/// The deepest overlap is not always the highest, so a lift can end in another.
const MAX_LIFTS: usize = 3;
/// The cosine of the most that a normal may differ from the way to the ball's centre.
const RADIAL: f32 = 0.95;
/// A contact whose normal rises by less is a wall.
const LEAST_RISE: f32 = 0.05;
/// The least share of a stride that has to go across an edge.
const CROSSING: f32 = 0.5;
/// A mover that came to stand farther aside than this has slid off something.
const LEAST_SLIP: f32 = 1e-4;

/// The capsule's lower end.
#[derive(Clone, Copy)]
struct Ball {
    offset: Vec3,
    radius: f32,
}

impl<W: World> Slider<'_, W> {
    /// Stands at the end of a short stride. `still` is the body underfoot, if that is at rest.
    pub(super) fn stand_by_feel(
        &mut self,
        start: Vec3,
        motion: Vec3,
        reach: Reach,
        still: Option<BodyId>,
    ) -> Option<(Vec3, Foothold)> {
        let sinks: &[f32] = match reach.from.kind {
            _ if self.rules.unlocked(self.up) != self.up => return None,
            Surface::Level => &SINKS_FROM_LEVEL,
            Surface::StairEdge => &SINKS_FROM_EDGE,
            _ => return None,
        };
        let hull = self.world.hull();
        let ball = Ball {
            offset: hull.ball?,
            radius: hull.radius,
        };
        let flush = start + motion;
        let expected = still.and_then(|body| self.same_edge(ball, flush, motion, reach, body));
        if let Some(stand) = expected.and_then(|touch| self.stand_on(ball, flush, touch, reach)) {
            return Some(stand);
        }
        let (sunk, touch) = sinks.iter().find_map(|sink| {
            let sunk = flush - self.up * sink * ball.radius;
            Some((sunk, self.world.feel(sunk)?))
        })?;
        self.stand_on(ball, sunk, touch, reach)
    }

    /// Where the edge that a stride began on would be touched at `flush`, if it runs straight.
    /// That saves feeling for it. A stride along an edge could reach another body, so it must cross.
    fn same_edge(
        &self,
        ball: Ball,
        flush: Vec3,
        motion: Vec3,
        reach: Reach,
        body: BodyId,
    ) -> Option<Hit> {
        let lean = self.rules.across(reach.from.normal);
        let outward = lean.try_normalize()?;
        let crossing = motion.dot(outward);
        let aside = lean.length() * (ball.radius + self.rules.skin) + crossing;
        let crosses = crossing.abs() > CROSSING * motion.length();
        if reach.from.kind != Surface::StairEdge || !crosses || aside <= 0.0 {
            return None;
        }
        let centre = flush + ball.offset;
        let arm = outward * aside + self.up * (self.height(centre) - reach.floor);
        Some(Hit {
            point: centre - arm,
            normal: arm.try_normalize()?,
            is_ground: true,
            body: Some(body),
            velocity: Vec3::ZERO,
        })
    }

    /// Stands on what a ball touches from `at`, if the engine agrees.
    fn stand_on(
        &mut self,
        ball: Ball,
        at: Vec3,
        touch: Hit,
        reach: Reach,
    ) -> Option<(Vec3, Foothold)> {
        let (rest, hit) = self.lift_clear(ball, at, touch)?;
        if !reach.allows(self.height(hit.point)) && !reach.allows(self.height(hit.point) + ROUNDING)
        {
            return None;
        }
        let (end, foothold) = self.stand(rest + self.up * ball.radius, rest, &[hit], reach)?;
        let is_exact = matches!(foothold.support.kind, Surface::Level | Surface::StairEdge);
        let is_straight = self.rules.across(end - rest).length() < LEAST_SLIP;
        (is_exact && is_straight && self.world.confirm(end, rest, &hit)).then_some((end, foothold))
    }

    /// Whether a capsule that stands on an edge at `position` is sure to have room above it.
    pub(super) fn feels_room_over(&mut self, position: Vec3, edge: Vec3) -> bool {
        let hull = self.world.hull();
        hull.ball.is_some_and(|ball| {
            let over = position + self.rules.across(edge - position - ball);
            self.world.is_clear(over + self.up * hull.radius)
        })
    }

    /// Where a sweep from above would stop, and on what.
    fn lift_clear(&mut self, ball: Ball, mut at: Vec3, mut touch: Hit) -> Option<(Vec3, Hit)> {
        for _ in 0..MAX_LIFTS {
            let (rest, hit) = self.lift_onto(ball, at, touch)?;
            // A rounded edge is touched a little higher now. Flush with its top is higher still.
            let sag = ball.radius * (1.0 - self.height(hit.normal));
            let most = if self.rules.rounds_edges {
                2.0 * TOLERANCE
            } else {
                0.0
            };
            at = rest + self.up * sag.min(most);
            if self.world.is_clear(at) {
                return Some((rest, hit));
            }
            touch = self.world.feel(at)?;
        }
        None
    }

    fn lift_onto(&self, ball: Ball, at: Vec3, touch: Hit) -> Option<(Vec3, Hit)> {
        let arm = at + ball.offset - touch.point;
        let way = arm.try_normalize()?;
        if way.dot(touch.normal) < RADIAL || self.height(way) < LEAST_RISE {
            return None;
        }
        let distance = ball.radius + self.rules.skin;
        let aside = self.rules.across(arm);
        let above = Some(distance * distance - aside.length_squared())
            .filter(|square| *square > 0.0)?
            .sqrt();
        let normal = if self.is_level(touch.normal) {
            touch.normal
        } else {
            (aside + self.up * above) / distance
        };
        let rest = at + self.up * (above - self.height(arm));
        Some((rest, Hit { normal, ..touch }))
    }
}
