//! Feeling for a ledge: straight ahead, and to either side where there is a gap or a corner.

use glam::Vec3;

use super::layers::Layers;
use super::stick::PUSH;
use crate::movement::abilities::motion::Motion;
use crate::movement::abilities::probes::Ledge;
use crate::movement::world::World;

/// The gap that a hanging mover keeps from the wall and from any floor.
pub(super) const GAP: f32 = 0.02;
/// A ledge may step up or down by this much along its length.
pub(super) const UNEVENNESS: f32 = 0.15;
/// From the mover's middle to a hand, in radii of its collider.
const SPREAD: f32 = 0.5;

/// What a mover can get hold of.
#[derive(Clone, Copy)]
pub(super) struct Hands {
    /// From the collider, and above the feet.
    pub reach: f32,
    pub height: f32,
    pub mask: Layers,
}

impl Hands {
    /// From the mover's middle to a hand.
    pub fn spread(motion: &Motion, world: &mut dyn World) -> f32 {
        motion.hull(world).radius * SPREAD
    }

    /// A ledge that faces the mover, along `direction` from a place `offset` from its own.
    pub fn find(
        &self,
        direction: Vec3,
        offset: Vec3,
        motion: &Motion,
        world: &mut dyn World,
    ) -> Option<Ledge> {
        let ledge = motion.find_ledge(world, direction, self.reach, self.height, offset)?;
        (-direction.dot(ledge.edge.normal) >= PUSH && self.mask.admit(&ledge.edge, world))
            .then_some(ledge)
    }

    /// The same, if it goes on from `from` at about its height.
    pub fn find_next(
        &self,
        from: &Ledge,
        direction: Vec3,
        offset: Vec3,
        motion: &Motion,
        world: &mut dyn World,
    ) -> Option<Ledge> {
        let above = |ledge: &Ledge, point: Vec3| (ledge.edge.point - point).dot(motion.up());
        let height = above(from, motion.feet(world)) + 2.0 * UNEVENNESS;
        let next = Self { height, ..*self }.find(direction, offset, motion, world)?;
        (above(&next, from.edge.point).abs() < UNEVENNESS).then_some(next)
    }

    /// A ledge that both hands find, though there may be a gap between them.
    pub fn find_across_gap(
        &self,
        direction: Vec3,
        motion: &Motion,
        world: &mut dyn World,
    ) -> Option<Ledge> {
        let hand = motion.up().cross(direction).normalize_or_zero() * Self::spread(motion, world);
        let ledge = self.find(direction, hand, motion, world)?;
        self.find_next(&ledge, direction, -hand, motion, world)
            .map(|_| ledge)
    }

    /// The ledge that the mover holds, where that is not straight ahead: it was caught at its
    /// corner, or has a gap. Also the way to it.
    pub fn find_aside(
        &self,
        normal: Vec3,
        motion: &Motion,
        world: &mut dyn World,
    ) -> Option<(Ledge, Vec3)> {
        let (side, spread) = (motion.up().cross(normal), Self::spread(motion, world));
        let places = ((motion.hull(world).radius + self.reach) / spread)
            .ceil()
            .min(8.0) as u32;
        let mut ways = (1..=places).flat_map(|place| [(side, place), (-side, place)]);
        ways.find_map(|(way, place)| {
            let ledge = self.find(-normal, way * spread * place as f32, motion, world)?;
            (motion.held().is_none_or(|held| held == ledge.edge.body)).then_some((ledge, way))
        })
    }
}
