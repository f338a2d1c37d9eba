//! The parts of a tick that only a plan asks for: being driven, holding on and drifting.

use glam::Vec3;

use super::Tick;
use crate::movement::impulse::LEAST_RISE;
use crate::movement::plan::Drive;
use crate::movement::platform::Anchor;
use crate::movement::state::Cause;
use crate::movement::world::World;
use crate::movement::{jump, walk};

impl<W: World> Tick<'_, W> {
    /// Stands in for steering and the jump button, and returns the motion across the ground.
    pub(super) fn take_drive(&mut self, drive: Drive) -> Vec3 {
        jump::wait(self.state, &self.tuning.jump, &self.input, self.delta);
        self.lift_off(drive.velocity);
        if let Some(exit) = drive.exit {
            let speed = walk::full_speed(self.state, &self.tuning.walk, self.plan, &self.input);
            (self.state).adopt(self.rules.unlocked(exit), self.input.direction * speed);
        }
        self.rules.across(drive.velocity) * self.delta as f32
    }

    /// Leaves the ground if `velocity` leads up from it.
    pub(super) fn lift_off(&mut self, velocity: Vec3) {
        if self.state.is_grounded() && velocity.dot(self.rules.up) > LEAST_RISE {
            self.state.take_off(Cause::Dropped, 0.0);
        }
    }

    /// A mover that lets go of a body keeps that body's velocity, as it does a platform's.
    pub(super) fn let_go(&mut self, kept: Vec3) {
        self.state.vehicle = self.state.traces.grip.take().filter(Anchor::is_moving);
        self.state.momentum += self.rules.across(kept);
        if let Some(flight) = self.state.flight_mut() {
            flight.rise += f64::from(kept.dot(self.rules.up));
        }
    }

    pub(super) fn take_hold(&mut self) {
        let (delta, world) = (self.delta as f32, &mut *self.controller.backend);
        let body = self.plan.hold.filter(|_| !self.state.is_grounded());
        let grip = &mut self.state.traces.grip;
        if grip.map(|grip| grip.body) != body {
            *grip = body
                .and_then(|body| Some(Anchor::on(body, world.platform(body)?, Vec3::ZERO, delta)));
        }
        if grip.is_some() {
            self.state.vehicle = None;
        }
    }
}
