//! Moving through the air, and landing.

use glam::Vec3;

use super::backend::{Backend, Contact};
use super::controller::Controller;
use super::edges::Edge;
use super::ground_probe::{Foothold, Reach, Support, Surface};
use super::planes::Planes;
use super::slide::{Slide, Travel};
use super::tolerances::{LEAST_MOTION, LEAST_STEP, SLACK};

impl<B: Backend> Controller<'_, B> {
    /// Moves `across` and up by `height`, and walks on if it lands.
    pub fn fall(&mut self, start: Vec3, across: Vec3, height: f32) -> Travel {
        // With no motion there is no cast, to find what has come to a mover that hangs still.
        if (across + self.up(height)).length() < LEAST_MOTION {
            self.may_overlap |= self.backend.overlap(start).iter().any(|it| it.gap < 0.0);
        }
        let (travel, left) = self.fall_to_ground(start, across, height);
        let Some(foothold) = travel.foothold.filter(|_| left.length() > LEAST_MOTION) else {
            return travel;
        };
        let onward = self.walk(travel.end, left, foothold.support);
        // At the very rim of a ledge it stays where it landed, and leaves on the next tick. One
        // that has only just been lifted from there, as by a wind, would land there for ever.
        let is_at_start = |place: Vec3| place.distance(start) <= self.rules.skin;
        let walks_off = is_at_start(travel.touchdown) && !is_at_start(onward.end);
        if onward.foothold.is_none() && !walks_off {
            return travel;
        }
        Travel {
            collided: true,
            touchdown: travel.touchdown,
            steps: travel.steps.iter().chain(&onward.steps).copied().collect(),
            ..onward
        }
    }

    /// The ground just below a mover that was put at `position`.
    pub fn find_ground(&mut self, position: Vec3) -> Option<Foothold> {
        let reach = self.rules.snap_length.max(SLACK);
        self.fall_to_ground(position, Vec3::ZERO, -reach).0.foothold
    }

    /// The back of a one-sided floor that the head would reach in this `rise`. No cast meets it, and
    /// a collider that got halfway through would be pushed out on top, however high that is.
    pub fn back_overhead(&mut self, position: Vec3, rise: f32) -> Option<Contact> {
        let hull = (rise > 0.0).then(|| self.backend.hull());
        let hull = hull.filter(|hull| hull.height > 0.0)?;
        let head = position + self.up(hull.height - hull.feet);
        let middle = position + self.up(hull.middle());
        let floor = self.backend.ray(head + self.up(rise), middle)?;
        let has_underside = self
            .backend
            .ray(middle, floor.point + self.up(SLACK))
            .is_some();
        (!has_underside).then(|| Contact {
            normal: -floor.normal,
            gap: (self.height(floor.point - head) - self.rules.skin).max(0.0),
            ..floor
        })
    }

    /// Also returns the motion across that a landing left unused.
    pub(super) fn fall_to_ground(
        &mut self,
        start: Vec3,
        across: Vec3,
        height: f32,
    ) -> (Travel, Vec3) {
        let rising = height > 0.0;
        let mut may_slip = rising && self.corner_correction > 0.0;
        let mut slide = Slide::new(start, across, height);
        let mut travel = Travel::default();
        while let Some(hit) = self.slide_to_hit(&mut slide) {
            if may_slip
                && self.rules.overhangs(hit.normal)
                && let Some((clear, away)) = self.slip_past(slide.position, &hit)
            {
                travel.slip = Some(clear - slide.position);
                (may_slip, slide.position) = (false, clear);
                slide.walls.add(away);
                travel.walls.add(away);
                continue;
            }
            (travel.collided, travel.touchdown) = (true, slide.position);
            self.deflect(&mut slide, &hit);
            let is_met = rising || hit.normal.dot(slide.across) < -LEAST_MOTION;
            let stair = is_met
                .then(|| self.stair_at(slide.position, &hit))
                .flatten();
            if rising {
                travel.ceiling =
                    (travel.ceiling).or(self.stops(&slide.planes, &hit, 1.0).then_some(hit));
            } else if let Some(foothold) = self.land(&slide, &hit, stair) {
                travel
                    .steps
                    .extend((foothold.hover > LEAST_STEP).then_some(foothold.hover));
                (travel.foothold, travel.held) = (Some(foothold), false);
                slide.position = foothold.position;
                break;
            } else {
                travel.held |= self.stops(&slide.planes, &hit, -1.0);
            }
            if travel.ceiling.is_some() || travel.held {
                slide.height = 0.0;
            }
            if self.is_wall(hit.normal) {
                slide.walls.add(self.rules.as_wall(hit.normal));
                // A stair holds a rise back only until it is over it, so it takes none of its speed.
                if !rising || stair.is_none() {
                    travel.walls.add(self.rules.as_wall(hit.normal));
                    travel.wall = Some(hit);
                }
            }
        }
        travel.end = slide.position;
        (travel, slide.across)
    }

    fn is_wall(&self, normal: Vec3) -> bool {
        let rules = self.rules;
        !rules.is_walkable(normal) && !rules.is_walkable(-normal) && !rules.scrambles_up(normal)
    }

    /// Whether the only way on along `up` times `sign` is no steeper than a walkable slope.
    fn stops(&self, planes: &Planes, hit: &Contact, sign: f32) -> bool {
        self.rules.is_walkable(hit.normal * -sign)
            || planes.clip(self.up(sign)).length() <= self.rules.steepest().sin()
    }

    /// On the edge of a `stair`, which a round collider would slide off, on a face, or in a wedge.
    fn land(&mut self, slide: &Slide, hit: &Contact, stair: Option<Edge>) -> Option<Foothold> {
        let position = slide.position;
        if !self.rules.is_ground(hit) {
            return None;
        }
        let reach = stair.map(|edge| (edge, self.reach_of_feet(position)));
        let in_wedge = |this: &mut Self| Foothold {
            position,
            support: Support {
                kind: Surface::Wedge,
                ..this.reach_of_feet(position).support
            },
            contact: *hit,
            hover: 0.0,
        };
        (reach.and_then(|(edge, reach)| self.on_edge(position, position, hit, edge, &reach)))
            .or_else(|| self.on_face(position, hit))
            .or_else(|| self.stops(&slide.planes, hit, -1.0).then(|| in_wedge(self)))
    }

    /// The edge that is touched from `position`, if it is a stair's and within a step of the feet.
    /// A lone ledge is no stair, or every jump would reach a step higher.
    fn stair_at(&mut self, position: Vec3, hit: &Contact) -> Option<Edge> {
        let reach = self.reach_of_feet(position);
        let is_low = self.height(hit.point) <= reach.floor + reach.step + SLACK;
        if self.step_height == 0.0 || !is_low || !self.rules.is_ground(hit) {
            return None;
        }
        let edge = self.edge_at(hit, &reach)?;
        (edge.kind == Surface::StairEdge).then_some(edge)
    }

    /// For a mover in the air, which comes from no surface.
    fn reach_of_feet(&mut self, start: Vec3) -> Reach {
        let (feet, step) = (self.backend.hull().feet, self.climb());
        Reach {
            start,
            support: Support {
                normal: self.rules.up,
                height: -feet,
                kind: Surface::Wedge,
            },
            floor: self.height(start) - feet,
            step,
            climb: step,
            drop: 0.0,
        }
    }
}
