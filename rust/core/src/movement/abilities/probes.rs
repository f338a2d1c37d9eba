//! What an ability can ask about the level around the mover.

use glam::Vec3;

use super::motion::Motion;
use crate::collision::{BEVEL, Backend, Cast, Contact, Contacts, Controller, Hull, SLACK};
use crate::movement::motor::room::{Intrusion, make_room};
use crate::movement::plan::{sane_velocity, within_limit};
use crate::movement::vehicle::Vehicle;
use crate::movement::world::World;

/// The sine of 30°. A face that leans farther than this from upright is no wall.
const WALL_LEAN: f32 = 0.5;
/// Rays look for a ledge's top this far apart, so a thinner fence may be missed.
const RAY_SPACING: f32 = 0.1;
const MAX_RAYS: f32 = 32.0;

#[derive(Debug, Clone, Copy)]
pub struct Ledge {
    /// Where the feet could stand on top.
    pub feet: Vec3,
    /// A point of its rim, with the level normal of the wall below that.
    pub edge: Contact,
}

impl Motion {
    pub fn hull(&self, world: &mut dyn World) -> Hull {
        world.hull()
    }

    /// Where the feet are once moving ground has carried them in this step.
    pub fn feet(&self, world: &mut dyn World) -> Vec3 {
        self.origin(world) - self.up() * world.hull().feet
    }

    /// The share of `travel` that the collider can cover, starting `offset` from where it is.
    pub fn cast(&self, world: &mut dyn World, travel: Vec3, offset: Vec3) -> f32 {
        self.sweep(world, sane_velocity(travel), sane_velocity(offset))
            .0
    }

    /// A wall within `reach` of the collider. It must be as high as the collider's middle.
    pub fn find_wall(&self, world: &mut dyn World, direction: Vec3, reach: f32) -> Option<Contact> {
        let direction = self.rules.across(direction).try_normalize()?;
        let hit = (self.sweep(world, direction * within_limit(reach), Vec3::ZERO)).1?;
        let middle = self.origin(world) + self.up() * world.hull().middle();
        let inward = -self.rules.across(hit.normal).try_normalize()?;
        // In line with the contact, so that a post or a wall's end is found too.
        let distance = (hit.point - middle).dot(inward);
        let abreast = self.rules.across(hit.point - middle) - inward * distance;
        let from = middle + abreast.normalize_or_zero() * (abreast.length() - BEVEL).max(0.0);
        let to = from + inward * (distance + world.hull().radius);
        let face = (world.ray(from, to)).or_else(|| {
            let from = middle + abreast;
            world.ray(from, from + inward * (distance + BEVEL))
        })?;
        let normal = face.normal;
        (normal.dot(self.up()).abs() < WALL_LEAN).then_some(Contact { normal, ..hit })
    }

    /// The top of a wall within `reach` of the collider, at most `height` above the feet. It does
    /// not look for headroom.
    pub fn find_ledge(
        &self,
        world: &mut dyn World,
        direction: Vec3,
        reach: f32,
        height: f32,
        offset: Vec3,
    ) -> Option<Ledge> {
        let direction = self.rules.across(direction).try_normalize()?;
        let (reach, offset) = (within_limit(reach), sane_velocity(offset));
        let (feet, radius) = (self.feet(world) + offset, world.hull().radius);
        let span = self.up() * within_limit(height);
        let rays = (reach / RAY_SPACING).ceil().clamp(1.0, MAX_RAYS);
        (1..=rays as u32).find_map(|index| {
            let spot = feet + direction * (radius + BEVEL + reach * index as f32 / rays - SLACK);
            let top = self.top_at(world, spot + span, spot)?;
            self.ledge_of(world, top, offset)
        })
    }

    /// How the rim of a `ledge` moves, which the rays that found it do not tell.
    pub fn rim_velocity(&self, world: &mut dyn World, ledge: &Ledge, offset: Vec3) -> Vec3 {
        let offset = sane_velocity(offset);
        let travel = self
            .rules
            .across(ledge.edge.point - self.feet(world) - offset);
        let hit = self.sweep(world, travel, offset).1;
        (hit.filter(|hit| hit.body == ledge.edge.body))
            .map_or(ledge.edge.velocity, |hit| hit.velocity)
    }

    /// As [`Self::find_ledge`], for what the collider would walk into, however thin that is.
    pub(super) fn find_obstacle(
        &self,
        world: &mut dyn World,
        direction: Vec3,
        reach: f32,
        height: f32,
    ) -> Option<Ledge> {
        let hit = self.sweep(world, direction * reach, Vec3::ZERO).1?;
        let inward = -self.rules.across(hit.normal).try_normalize()?;
        let feet = self.feet(world);
        let to_hit = self.rules.across(hit.point - feet);
        // A flat side touches with one of its corners, so straight ahead comes first.
        let ahead = to_hit.project_onto_normalized(inward);
        let aside = (ahead.distance(to_hit) > SLACK).then_some(to_hit);
        let places = std::iter::once(ahead).chain(aside);
        // Past a bevel, and else on a thin top.
        let mut spots = places
            .flat_map(|it| [2.0 * BEVEL, 2.0 * SLACK].map(|inset| feet + it + inward * inset));
        spots.find_map(|spot| {
            let top = self.top_at(world, spot + self.up() * height, spot)?;
            self.ledge_of(world, top, Vec3::ZERO)
        })
    }

    /// How far behind its rim a ledge ends in a drop, if that is within `most`.
    pub(super) fn find_far_side(
        &self,
        world: &mut dyn World,
        ledge: &Ledge,
        most: f32,
    ) -> Option<f32> {
        // Ground as low as the mover's own is beyond the obstacle, however low that is.
        let height = (ledge.edge.point - self.feet(world)).dot(self.up());
        let span = self.up() * (self.step_height() + 2.0 * BEVEL).min(height - SLACK);
        let rays = (most / RAY_SPACING).ceil();
        let mut depths = (1..=rays.min(MAX_RAYS) as u32).map(|index| most * index as f32 / rays);
        depths.find(|&depth| {
            let spot = ledge.edge.point - ledge.edge.normal * depth;
            world.ray(spot + self.up() * most, spot - span).is_none()
        })
    }

    /// The ledge that `top` is on, for a mover that is `offset` from where it is.
    fn ledge_of(&self, world: &mut dyn World, top: Contact, offset: Vec3) -> Option<Ledge> {
        let (feet, radius) = (self.feet(world) + offset, world.hull().radius);
        let edge = self.rim_of(world, &top, feet)?;
        let (spot, span) = (edge.point - edge.normal * radius, self.up() * 2.0 * radius);
        let stand = self.top_at(world, spot + span / 2.0 + self.up() * BEVEL, spot - span);
        let stand = stand.unwrap_or(top);
        // On a slope the collider's side meets the ground before its middle does.
        let steepness = self.rules.across(stand.normal).length() / stand.normal.dot(self.up());
        let feet = stand.point + self.up() * radius * steepness;
        Some(Ledge { feet, edge })
    }

    fn top_at(&self, world: &mut dyn World, from: Vec3, to: Vec3) -> Option<Contact> {
        let is_floor = |it: &Contact| self.rules.is_walkable(it.normal) && self.rules.is_ground(it);
        world.ray(from, to).filter(is_floor)
    }

    /// Where the face that `top` is on ends, towards a mover that stands at `feet`.
    fn rim_of(&self, world: &mut dyn World, top: &Contact, feet: Vec3) -> Option<Contact> {
        let back = self
            .rules
            .along(self.rules.across(feet - top.point), top.normal);
        let (above, below) = (top.point + self.up() * BEVEL, top.point - self.up() * BEVEL);
        // A ray that starts inside a wall finds the seams between its blocks.
        if world.ray(above + back, above).is_some() {
            return None;
        }
        let face = world.ray(below + back, below)?;
        let normal = self.rules.across(face.normal).try_normalize()?;
        (!self.rules.is_walkable(face.normal)).then(|| Contact {
            point: face.point + self.up() * BEVEL,
            normal,
            ..*top
        })
    }

    /// The nearest place to `position` at which the collider is in nothing.
    pub(super) fn nearest_room(&self, world: &mut dyn World, position: Vec3) -> Vec3 {
        let (tuning, rules, delta) = (&self.tuning, &self.rules, self.delta());
        let world = &mut AnyWorld(world);
        position + make_room(position, Intrusion::Placed, tuning, rules, delta, world).shift
    }

    pub(super) fn sweep(
        &self,
        world: &mut dyn World,
        travel: Vec3,
        offset: Vec3,
    ) -> (f32, Option<Contact>) {
        let from = self.origin(world) + offset;
        let sweep =
            Controller::new(&mut AnyWorld(world), &self.rules, 0.0, 0.0).sweep(from, travel);
        (sweep.fraction, sweep.hit)
    }

    /// The ground has moved by now, and the mover has yet to follow it.
    fn origin(&self, world: &mut dyn World) -> Vec3 {
        let mut state = self.state;
        let ride = state.ride(self.position, &self.rules, self.delta() as f32, world);
        let is_taken_along = self.state.platform().is_some()
            || Vehicle::of(ride, Vec3::ZERO, self.delta() as f32)
                .is_some_and(|it| it.outruns(|| world.hull().radius));
        match is_taken_along {
            true => self.position + ride.shift,
            false => self.position,
        }
    }
}

/// Gives a world of any type the size that `Controller` needs.
struct AnyWorld<'a>(&'a mut dyn World);

impl Backend for AnyWorld<'_> {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        self.0.cast(from, motion)
    }

    fn overlap(&mut self, at: Vec3) -> Contacts {
        self.0.overlap(at)
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact> {
        self.0.ray(from, to)
    }

    fn hull(&mut self) -> Hull {
        self.0.hull()
    }
}
