//! Following a ledge round a corner.

use std::f32::consts::SQRT_2;

use glam::Vec3;

use super::hands::{GAP, Hands};
use super::mantle::Progress;
use super::stored;
use crate::collision::BEVEL;
use crate::format::{Refusal, v2};
use crate::movement::abilities::motion::Motion;
use crate::movement::abilities::probes::Ledge;
use crate::movement::world::World;

/// The sine of 10°. A ledge that bends by less is straight.
const LEAST_BEND: f32 = 0.17;
/// The cosine of 35°. A ledge that bends away by less is followed as a straight one is.
const SHARP: f32 = 0.82;
/// The stick has to push this much more at the next wall than at this one, or one that points into
/// an inner corner would turn the mover to and fro.
const HYSTERESIS: f32 = 0.1;
/// The cosine of 60°. Something that faces a turn by less only deflects it.
const HEAD_ON: f32 = 0.5;

/// The way round an outer corner. It is relative, so that it holds on a ledge that moves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    /// What is left of each leg: out past the corner, and then along the next wall.
    legs: [Vec3; 2],
    /// The same for the way back.
    legs_back: [Vec3; 2],
    /// Of the next wall, and of the one that it has left.
    pub normal: Vec3,
    normal_back: Vec3,
}

impl Corner {
    pub fn is_between(ledge: &Ledge, next: &Ledge) -> bool {
        ledge.edge.normal.dot(next.edge.normal) < SHARP
    }

    /// For a mover whose hand has come to the end of `ledge`, going along `way`.
    pub fn outer(
        ledge: &Ledge,
        way: Vec3,
        hands: Hands,
        motion: &Motion,
        world: &mut dyn World,
    ) -> Option<Self> {
        let (feet, normal) = (motion.feet(world), ledge.edge.normal);
        let (radius, spread) = (motion.hull(world).radius, Hands::spread(motion, world));
        let hands = Hands {
            reach: 3.0 * radius,
            ..hands
        };
        // It looks back from beyond the corner. The second depth is for the end of a thin wall.
        let next = [spread, BEVEL].into_iter().find_map(|depth| {
            let behind_rim = normal * ((ledge.edge.point - feet).dot(normal) - depth);
            hands.find_next(ledge, -way, way * 2.5 * radius + behind_rim, motion, world)
        })?;
        let normal = next.edge.normal;
        // A square collider may need the wider berth.
        [radius, radius * SQRT_2].into_iter().find_map(|berth| {
            let to_place = next.edge.point + normal * (berth + GAP) - feet;
            let to_place = to_place.reject_from_normalized(motion.up());
            let past = way * (to_place.dot(normal) / way.dot(normal)).max(0.0);
            let legs = [past, to_place - past];
            is_free(legs, motion, world).then_some(Self {
                legs,
                legs_back: [Vec3::ZERO; 2],
                normal,
                normal_back: ledge.edge.normal,
            })
        })
    }

    /// The ledge on a wall that blocks a `stride` along `ledge`, if the stick leads on to it.
    pub fn inner(
        ledge: &Ledge,
        stride: Vec3,
        hands: Hands,
        motion: &Motion,
        world: &mut dyn World,
    ) -> Option<Ledge> {
        let (way, normal) = (stride.try_normalize()?, ledge.edge.normal);
        if motion.cast(world, stride + way * GAP, Vec3::ZERO) == 1.0 {
            return None;
        }
        // This way meets the next wall, whether the corner is sharp or shallow.
        let direction = (2.0 * way - normal).normalize();
        let hands = Hands {
            reach: 2.0 * motion.hull(world).radius,
            ..hands
        };
        let next = hands.find_next(ledge, direction, Vec3::ZERO, motion, world)?;
        let bend = -way.dot(next.edge.normal);
        let onward = motion.up().cross(next.edge.normal) * motion.up().cross(normal).dot(way);
        let leads_on = motion.move_direction().dot(way + onward) > HYSTERESIS;
        (bend > LEAST_BEND && leads_on).then_some(next)
    }

    /// If something has come in the way, it starts back, or waits if that way is barred too.
    pub fn advance(
        mut self,
        speed: f32,
        motion: &mut Motion,
        world: &mut dyn World,
    ) -> Progress<Self> {
        let delta = motion.delta() as f32;
        let to_rim = self.legs[0] + self.legs[1] - self.normal * motion.hull(world).radius;
        let Some(leg) = self.legs.iter().position(|leg| *leg != Vec3::ZERO) else {
            return Progress::Done;
        };
        let mut travel = self.legs[leg].clamp_length_max(speed * delta);
        if is_barred(travel, motion, world) {
            travel = Vec3::ZERO;
            if is_free(self.legs_back, motion, world) {
                self = self.reversed();
            }
        }
        self.legs[leg] -= travel;
        self.legs_back[1 - leg] -= travel;
        if !motion.drive(travel / delta) {
            return Progress::Broken;
        }
        motion.face(to_rim);
        if let Some(body) = motion.held() {
            motion.hold(body);
        }
        Progress::UnderWay(self)
    }

    fn reversed(self) -> Self {
        Self {
            legs: self.legs_back,
            legs_back: self.legs,
            normal: self.normal_back,
            normal_back: self.normal,
        }
    }

    pub fn save(self) -> v2::Corner {
        v2::Corner {
            legs: self.legs.map(Into::into),
            legs_back: self.legs_back.map(Into::into),
            normal: self.normal.into(),
            normal_back: self.normal_back.into(),
        }
    }

    pub fn load(saved: v2::Corner) -> Result<Self, Refusal> {
        let [legs, legs_back] = [saved.legs, saved.legs_back].map(|it| it.map(Vec3::from));
        stored::measure(legs.iter().chain(&legs_back).map(|it| it.length()).sum())?;
        Ok(Self {
            legs,
            legs_back,
            normal: stored::direction(saved.normal)?,
            normal_back: stored::direction(saved.normal_back)?,
        })
    }
}

fn is_free(legs: [Vec3; 2], motion: &Motion, world: &mut dyn World) -> bool {
    motion.cast(world, legs[0], Vec3::ZERO) == 1.0 && motion.cast(world, legs[1], legs[0]) == 1.0
}

/// A square collider may brush the corner itself as it turns, and slides on past that.
fn is_barred(travel: Vec3, motion: &Motion, world: &mut dyn World) -> bool {
    (motion.sweep(world, travel, Vec3::ZERO).1).is_some_and(|hit| {
        motion.held() != Some(hit.body) && -hit.normal.dot(travel) > HEAD_ON * travel.length()
    })
}
