//! The part of a tick that moves the collider through the air, and lands it.

use glam::Vec3;

use super::{Tick, crouch};
use crate::collision::{Contact, Travel};
use crate::movement::event::Event;
use crate::movement::vehicle::Vehicle;
use crate::movement::world::World;

impl<W: World> Tick<'_, W> {
    /// `carried_rise` is the part of the tick's height that the ground has already given it.
    pub(super) fn fly(&mut self, across: Vec3, carried_rise: f32, vehicle: Option<Vehicle>) {
        let Some(flight) = self.state.flight_mut() else {
            return;
        };
        let (jump, up) = (self.plan.flight(self.tuning.jump), self.rules.up);
        let cause = flight.cause;
        let driven_rise = (self.plan.drive).map(|drive| f64::from(drive.velocity.dot(up)));
        let first_rise = driven_rise.unwrap_or(flight.rise);
        let mut height = first_rise * self.delta;
        if driven_rise.is_none() {
            (height, flight.rise) = jump.fly(flight.rise, self.delta);
        }
        // A jump's phase waits for a drive to end, so that a dash does not use up the window.
        if driven_rise.is_none() || !cause.is_timed() {
            flight.clock += self.delta;
        }
        let updraft = f64::from(self.plan.felt_drift().dot(up));
        height += updraft * self.delta;

        let (start, lead) = (self.out.position, self.keep_pace(vehicle));
        let height = height as f32 - carried_rise - lead.dot(up);
        let Some(travel) = self.cross_air(across - self.rules.across(lead), height) else {
            return;
        };
        let vehicle_at =
            |hit: Option<Contact>| vehicle.filter(|it| hit.is_some_and(|hit| it.has(&hit)));
        let wall_shift = vehicle_at(travel.wall).map_or(Vec3::ZERO, |it| it.lead);
        self.arrive(&travel, self.rules.across(wall_shift) / self.delta as f32);
        let Some(foothold) = travel.foothold else {
            let ceiling_rise = vehicle_at(travel.ceiling).map_or(0.0, |it| it.velocity.dot(up));
            // A wind can hold it there for many ticks.
            let is_blown_up = updraft > 0.0 && first_rise <= 0.0;
            let bump = travel.ceiling.filter(|_| !is_blown_up);
            self.out.events.extend(bump.map(|_| Event::HitCeiling));
            return self.stay_aloft(&travel, ceiling_rise);
        };

        let lift = f64::from(vehicle_at(Some(foothold.contact)).map_or(0.0, |_| lead.dot(up)));
        let drop = f64::from((start - travel.touchdown).dot(up)) + lift;
        let rise = first_rise - lift / self.delta;
        let fall_speed = match driven_rise {
            Some(_) => -rise,
            None => jump.speed_after_drop(rise, drop),
        };
        (self.out.events).push(Event::Landed((fall_speed - updraft).max(0.0)));
        let wait = cause.is_timed().then_some(jump.landing_wait.0);
        self.stand(foothold, wait.unwrap_or_default());
        if foothold.contact.velocity != Vec3::ZERO && self.state.control_lock == 0.0 {
            // The ground carries it from here, so what it took from there must not skid.
            self.state.momentum = Vec3::ZERO;
        }
    }

    /// Goes first to its old place in a fast vehicle, so that the rest of the move meets the
    /// vehicle's walls from the right side. Returns how far that was.
    fn keep_pace(&mut self, vehicle: Option<Vehicle>) -> Vec3 {
        let world = &mut *self.controller.backend;
        let Some(vehicle) = vehicle.filter(|it| it.outruns(|| world.hull().radius)) else {
            return Vec3::ZERO;
        };
        world.ride(Some((vehicle.body, vehicle.velocity)));
        let from = self.out.position;
        self.out.position = self.controller.sweep(from, vehicle.lead).end;
        self.controller.backend.ride(None);
        self.out.start = self.out.position;
        self.out.position - from
    }

    /// `None` if the world's shortcut was the whole move.
    fn cross_air(&mut self, across: Vec3, height: f32) -> Option<Travel> {
        let start = self.out.position;
        if height < 0.0 {
            crouch::before_falling(self.state, start, -height, &mut self.controller);
        }
        let back = self.controller.back_overhead(start, height);
        let height = back.map_or(height, |it| it.gap);
        let motion = self.rules.unlocked(across + self.rules.up * height);
        self.out.motion = motion;
        let is_smooth = self.state.rough_ticks == 0 && back.is_none();
        if is_smooth && self.controller.backend.flies_freely(start, motion) {
            (self.out.position, self.out.took_shortcut) = (start + motion, true);
            return None;
        }
        let travel = (self.keep_to_walls(motion, |it| it.fall(start, across, height)))
            .unwrap_or_else(|| self.controller.fall(start, across, height));
        let ceiling = travel.ceiling.or(back);
        Some(Travel { ceiling, ..travel })
    }

    fn stay_aloft(&mut self, travel: &Travel, ceiling_rise: f32) {
        let carriers = self.rules.carrying_wall_layers;
        if let Some(wall) = travel.wall.filter(|wall| wall.layers & carriers != 0) {
            self.carry(wall.body, wall.velocity * self.delta as f32);
        }
        let is_stopped = travel.ceiling.is_some() || travel.held;
        if let Some(flight) = self.state.flight_mut().filter(|_| is_stopped) {
            // One that only a wind has lifted to a ceiling goes on gathering speed, and so falls.
            let most = if travel.held { f64::MAX } else { flight.rise };
            (flight.rise, flight.cut) = (f64::from(ceiling_rise).min(most), None);
        }
    }
}
