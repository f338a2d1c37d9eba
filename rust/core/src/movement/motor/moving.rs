//! The part of a tick that moves the collider: with the ground or over it.

use glam::Vec3;

use super::Tick;
use crate::collision::{ALIKE, BodyId, Foothold, Support, Surface, Travel};
use crate::movement::event::Event;
use crate::movement::platform::{Anchor, Ride};
use crate::movement::state::{Cause, Footing, Ground};
use crate::movement::world::World;
use crate::time::count_down;

/// A plain CharacterBody3D slips by the speed that one tick's gravity gives. This is its default
/// tick, whatever the real one, so that the slip does not depend on the tick rate.
const SLIP_TIME: f32 = 1.0 / 60.0;

impl<W: World> Tick<'_, W> {
    /// Moves with the ground. A mover that is `leaving` with a velocity follows only that and
    /// what pushes from below. Returns the shift, and the height that it takes out of the flight.
    pub(super) fn follow(&mut self, ride: Ride, leaving: Option<Vec3>) -> (Vec3, f32) {
        let Some(body) = ride.body else {
            return (Vec3::ZERO, 0.0);
        };
        let up = self.rules.up;
        let lift = ride.shift.dot(up).max(0.0);
        let shift = match leaving {
            Some(kept) => self.rules.across(kept) * self.delta as f32 + up * lift,
            None => ride.shift,
        };
        self.carry(body, shift);
        self.out.yaw = ride.yaw;
        let rise = leaving.map_or(0.0, |kept| kept.dot(up) * self.delta as f32);
        (shift, rise.clamp(0.0, lift))
    }

    /// Moves with `body`, which is therefore not in the way, until something else deflects it.
    pub(super) fn carry(&mut self, body: BodyId, shift: Vec3) {
        let velocity = shift / self.delta as f32;
        self.controller.backend.ride(Some((body, velocity)));
        let along = self.controller.sweep(self.out.position, shift);
        self.controller.backend.ride(None);
        self.out.position = self
            .controller
            .slide(along.end, shift * (1.0 - along.fraction));
    }

    pub(super) fn walk(&mut self, mut ground: Ground, across: Vec3, kept: Vec3) {
        ground.wait = count_down(ground.wait, self.delta);
        let across = self.on_slope(across, ground.support);
        if self.walk_freely(ground, across) {
            return;
        }
        let (start, support) = (self.out.position, ground.support);
        let travel = (support.kind == Surface::Level)
            .then(|| self.keep_to_walls(self.out.motion, |it| it.walk(start, across, support)))
            .flatten()
            .unwrap_or_else(|| self.controller.walk(start, across, support));
        self.arrive(&travel, Vec3::ZERO);
        let scramble = travel
            .wall
            .filter(|wall| self.rules.scrambles_up(wall.normal));
        let up = self.rules.up;
        match (travel.foothold, scramble) {
            (None, _) => self.state.take_off(Cause::WalkedOff, kept.dot(up).into()),
            (_, Some(face)) => {
                let rise = -across.dot(face.normal) * face.normal.dot(up);
                (self.state).take_off(Cause::WalkedOff, f64::from(rise) / self.delta);
            }
            (Some(foothold), None) => self.stand(foothold, ground.wait),
        }
    }

    /// What `floor_constant_speed` and `floor_stop_on_slope` make of a walk.
    fn on_slope(&self, mut across: Vec3, support: Support) -> Vec3 {
        let (rules, Some(slope)) = (self.rules, support.slope()) else {
            return across;
        };
        if rules.slips {
            let speed = self.tuning.jump.gravity.0 as f32 * SLIP_TIME;
            let downhill = rules.unlocked(rules.across(slope));
            across += downhill * slope.dot(rules.up) * speed * self.delta as f32;
        }
        if rules.speed_along_slopes {
            across /= rules
                .along(across.normalize_or_zero(), slope)
                .length()
                .max(1.0);
        }
        across
    }

    /// Takes the world's shortcut, if the ground is likely to go on as it is.
    fn walk_freely(&mut self, mut ground: Ground, across: Vec3) -> bool {
        let Support { normal, kind, .. } = ground.support;
        let slope = ground.support.slope();
        let motion = slope.map_or(across, |slope| self.rules.along(across, slope));
        let motion = self.rules.unlocked(motion);
        self.out.motion = motion;
        if self.state.rough_ticks > 0 || !matches!(kind, Surface::Level | Surface::Slope) {
            return false;
        }
        let world = &mut *self.controller.backend;
        let Some(body) = world.walks_freely(self.out.position, motion, normal) else {
            return false;
        };
        if ground.anchor.is_none_or(|anchor| anchor.body != body) {
            ground.anchor = self.anchor_on(body, Vec3::ZERO);
        }
        self.state.footing = Footing::Grounded(ground);
        (self.out.position, self.out.took_shortcut) = (self.out.position + motion, true);
        true
    }

    /// Takes over where a move ended, and loses the speed that went into walls, which move at
    /// `wall_velocity`.
    pub(super) fn arrive(&mut self, travel: &Travel, wall_velocity: Vec3) {
        (self.out.position, self.out.collided) = (travel.end, travel.collided);
        (self.out.events).extend(travel.steps.iter().map(|&height| Event::Stepped(height)));
        self.out.events.extend(travel.slip.map(Event::Slipped));
        if travel.walls.is_empty() {
            return;
        }
        self.state.expect_rough_going();
        self.state.traces.wall_normal = travel.wall.map_or(Vec3::ZERO, |wall| wall.normal);
        self.state.walk = travel.walls.clip(self.state.walk);
        self.state.momentum =
            travel.walls.clip(self.state.momentum - wall_velocity) + wall_velocity;
        if let Some(flight) = self.state.flight_mut() {
            flight.takeoff_walk = travel.walls.clip(flight.takeoff_walk);
        }
    }

    fn anchor_on(&mut self, body: BodyId, velocity: Vec3) -> Option<Anchor> {
        let platform = self.controller.backend.platform(body)?;
        Some(Anchor::on(body, platform, velocity, self.delta as f32))
    }

    pub(super) fn stand(&mut self, foothold: Foothold, wait: f64) {
        let Foothold {
            support, contact, ..
        } = foothold;
        let mut anchor = None;
        if let Footing::Grounded(before) = self.state.footing {
            anchor = before.anchor.filter(|anchor| anchor.body == contact.body);
            if before.support.normal.dot(support.normal) <= ALIKE {
                self.state.expect_rough_going();
                // A body that moves over a ball by velocity drags the ball along, and rides it.
                let ground = self.controller.backend.platform(contact.body);
                self.out.is_abrupt |= ground.is_some_and(|ground| ground.is_loose);
            }
        }
        let anchor = anchor.or_else(|| self.anchor_on(contact.body, contact.velocity));
        self.state.footing = Footing::Grounded(Ground {
            support,
            anchor,
            wait,
        });
        self.state.vehicle = None;
        (self.out.position, self.out.hover) = (foothold.position, foothold.hover);
    }
}
