//! Changes from outside the motor: launches, writes to the velocity, teleports and a new up.

use glam::Vec3;

use super::state::{Cause, Footing, State};

/// Below this, an upward speed is rounding from a tilted `up`, and does not leave the ground.
pub(super) const LEAST_RISE: f32 = 1e-4;

impl State {
    /// Replaces the velocity, restores air jumps and times their window from now.
    pub fn launch(&mut self, velocity: Vec3, control_lock: f64) {
        let rise = velocity.dot(self.up);
        self.walk = Vec3::ZERO;
        self.momentum = velocity - self.up * rise;
        self.control_lock = control_lock;
        if self.flight().is_some() || self.is_lifted_by(rise) {
            self.press = None;
            self.take_off(Cause::Launch, rise.into());
        }
    }

    /// Takes over a velocity that a script changed, and leaves alone the parts that it did not.
    pub fn override_velocity(&mut self, velocity: Vec3) {
        let change = velocity - self.velocity();
        let rise = velocity.dot(self.up);
        if change.reject_from_normalized(self.up).length() > LEAST_RISE {
            self.split_across(velocity, self.walk);
        }
        let gain = change.dot(self.up);
        let is_meant = gain.abs() > LEAST_RISE;
        let lifts = is_meant && self.is_lifted_by(rise);
        match self.flight_mut() {
            Some(flight) if is_meant => (flight.rise, flight.cut) = (rise.into(), None),
            // It may be rounding, which must not end the cut, or the last of a damping.
            Some(flight) => flight.rise += f64::from(gain),
            None if lifts => self.take_off(Cause::Launch, rise.into()),
            None => {}
        }
    }

    /// Clears the velocity and every timer. The stance and an open window end on the next tick,
    /// with their events.
    pub fn teleport(&mut self) {
        let Self {
            up,
            stance,
            window_open,
            ..
        } = *self;
        *self = Self {
            up,
            stance,
            window_open,
            ..Self::default()
        };
    }

    /// Keeps the velocity, and splits it anew into a rise and a part across the new ground.
    pub fn set_up(&mut self, up: Vec3) {
        if up == self.up {
            return;
        }
        let old_rise = self.up * self.rise() as f32;
        let rise = self.velocity().dot(up);
        // A small change, as on a round world, must not shake the mover off the ground.
        let tipped_over = up.dot(self.up) < 0.7;
        self.up = up;
        self.walk = self.walk.reject_from_normalized(up);
        self.momentum = (self.momentum + old_rise).reject_from_normalized(up);
        match &mut self.footing {
            Footing::Airborne(flight) => {
                flight.rise = rise.into();
                flight.takeoff_walk = flight.takeoff_walk.reject_from_normalized(up);
            }
            Footing::Grounded(_) if tipped_over => self.footing = Footing::Placed,
            _ => {}
        }
    }

    /// Takes over the velocity that a drive leaves, while the stick asks for `walk`.
    pub(super) fn adopt(&mut self, velocity: Vec3, walk: Vec3) {
        self.split_across(velocity, walk);
        let rise = velocity.dot(self.up);
        if let Some(flight) = self.flight_mut() {
            (flight.rise, flight.cut) = (rise.into(), None);
        }
    }

    /// What goes beyond `walk` is momentum, so that steering neither erases nor doubles it.
    fn split_across(&mut self, velocity: Vec3, walk: Vec3) {
        let across = velocity - self.up * velocity.dot(self.up);
        let (heading, speed) = walk.normalize_and_length();
        let walk = heading * across.dot(heading).clamp(0.0, speed);
        (self.walk, self.momentum) = (walk, across - walk);
        if let Some(flight) = self.flight_mut() {
            flight.takeoff_walk = walk;
        }
    }

    fn is_lifted_by(&self, rise: f32) -> bool {
        rise > LEAST_RISE || self.footing == Footing::Placed && rise < -LEAST_RISE
    }
}
