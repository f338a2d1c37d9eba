//! The part of a tick that moves the collider: with the ground, over it or through the air.

use glam::Vec3;

use super::Tick;
use crate::movement::platform::{self, Ride};
use crate::movement::slide::{Foothold, Travel};
use crate::movement::state::{Cause, Footing, Ground, Surface};
use crate::movement::world::World;
use crate::movement::{Event, stance};
use crate::time::count_down;

/// A failed glide is wasted work, so after uneven ground none is tried for this many ticks.
const ROUGH_TICKS: u8 = 10;

impl<W: World> Tick<'_, W> {
    /// Moves with the ground. A mover that is `leaving` with a velocity follows only that and
    /// what pushes from below. Returns the height that this takes out of the tick's flight.
    pub(super) fn follow(&mut self, ride: Ride, leaving: Option<Vec3>) -> f32 {
        let Some(body) = ride.body else { return 0.0 };
        let up = self.rules.up;
        let lift = ride.shift.dot(up).max(0.0);
        let shift = match leaving {
            Some(kept) => self.rules.across(kept) * self.delta as f32 + up * lift,
            None => ride.shift,
        };
        self.out.position = self.slider.carry(self.out.position, shift, body);
        self.out.yaw = ride.yaw;
        self.state.rough_ticks = ROUGH_TICKS;
        leaving.map_or(0.0, |kept| {
            (kept.dot(up) * self.delta as f32).clamp(0.0, lift)
        })
    }

    fn try_glide(&mut self, motion: Vec3, grounded: bool) -> bool {
        self.out.motion = motion;
        self.out.glided = self.state.rough_ticks == 0
            && self.slider.world.glide(self.out.position, motion, grounded);
        if self.out.glided {
            self.out.position += motion;
        }
        self.out.glided
    }

    pub(super) fn walk(&mut self, mut ground: Ground, across: Vec3, ride: Ride, kept: Vec3) {
        ground.wait = count_down(ground.wait, self.delta);
        let gravity = self.tuning.jump.gravity.0 as f32;
        let across = across + self.slider.slip(ground.support, gravity) * self.delta as f32;
        if self.try_glide(across, true) {
            if let Some(anchor) = &mut ground.anchor {
                anchor.confirmed = false;
            }
            self.state.footing = Footing::Grounded(ground);
            return;
        }
        let underfoot = ground.anchor.map(|anchor| anchor.body);
        let still = underfoot.filter(|_| ride.body.is_none());
        let travel = self
            .slider
            .walk(self.out.position, across, ground.support, still);
        self.arrive(&travel);
        let Some(foothold) = travel.foothold else {
            return self
                .state
                .take_off(Cause::WalkedOff, kept.dot(self.rules.up).into());
        };
        if !travel.walls.is_empty()
            && let Some(rise) = self.slider.scramble(travel.end, across / self.delta as f32)
        {
            return self.state.take_off(Cause::WalkedOff, rise.into());
        }
        self.stand(foothold, ground.wait);
        let is_new = foothold.body != underfoot;
        if let Some(body) = foothold.body.filter(|_| is_new && ride.body.is_none()) {
            // There is no earlier pose to follow yet, so its velocity stands in for one tick.
            let shift = self.rules.across(foothold.velocity) * self.delta as f32;
            self.out.position = self.slider.carry(self.out.position, shift, body);
        }
    }

    pub(super) fn fly(&mut self, across: Vec3, carried_rise: f32) {
        let Some(flight) = self.state.flight_mut() else {
            return;
        };
        let (jump, up) = (&self.tuning.jump, self.rules.up);
        let (cause, first_rise) = (flight.cause, flight.rise);
        let (height, rise) = jump.fly(flight.rise, self.delta);
        flight.rise = rise;
        flight.clock += self.delta;
        let height = height as f32 - carried_rise;
        let start = self.out.position;
        if height < 0.0 {
            stance::before_falling(self.state, start, -height, self.slider.world);
        }
        if self.try_glide(self.rules.unlocked(across + up * height), false) {
            return;
        }
        let travel = self.slider.fall(start, across, height);
        self.arrive(&travel);
        if travel.foothold.is_none() && !travel.walls.is_empty() {
            self.out.position = self
                .slider
                .follow_wall(travel.end, across, self.delta as f32);
        }
        if let Some(foothold) = travel.foothold {
            let drop = (start - travel.touchdown).dot(up).into();
            self.out
                .events
                .push(Event::Landed(jump.speed_after_drop(first_rise, drop)));
            self.stand(
                foothold,
                if cause.is_timed() {
                    jump.landing_wait.0
                } else {
                    0.0
                },
            );
            if foothold.velocity != Vec3::ZERO && self.state.control_lock == 0.0 {
                // The ground carries it from here, so what it took from there must not skid.
                self.state.momentum = Vec3::ZERO;
            }
        } else if let Some(flight) = self
            .state
            .flight_mut()
            .filter(|_| travel.ceiling || travel.held)
        {
            flight.rise = 0.0;
            flight.cut = None;
            self.out
                .events
                .extend(travel.ceiling.then_some(Event::HitCeiling));
        }
    }

    /// Takes over where a move ended, and loses the speed that went into walls.
    fn arrive(&mut self, travel: &Travel) {
        self.out.position = travel.end;
        self.out.collided = travel.collided;
        self.out
            .events
            .extend(travel.steps.iter().map(|&height| Event::Stepped(height)));
        if travel.walls.is_empty() {
            return;
        }
        self.state.rough_ticks = 2;
        self.state.walk = travel.walls.clip(self.state.walk);
        self.state.momentum = travel.walls.clip(self.state.momentum);
        if let Some(flight) = self.state.flight_mut() {
            flight.takeoff_walk = travel.walls.clip(flight.takeoff_walk);
        }
    }

    pub(super) fn stand(&mut self, foothold: Foothold, wait: f64) {
        let anchor = platform::anchor_on(foothold.body, self.slider.world);
        self.state.footing = Footing::Grounded(Ground {
            support: foothold.support,
            anchor,
            wait,
        });
        self.out.hover = foothold.hover;
        if foothold.support.kind != Surface::Level {
            self.state.rough_ticks = ROUGH_TICKS;
        }
    }
}
