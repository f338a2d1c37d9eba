//! Floating and diving. It steers and does not drive, so any ability that drives works in water.

use crate::bounded::{Bounded, Metres};
use crate::format::{Refusal, require};
use crate::movement::abilities::ability::{Ability, Status};
use crate::movement::abilities::motion::Motion;
use crate::movement::tuning::Speed;
use crate::movement::world::World;

/// How quickly water brings a velocity to the swimmer's own, per second.
const DRAG: f32 = 8.0;
/// The speed towards the floating height for each metre from it. A quarter of the drag gets there
/// soonest without overshooting.
const BUOYANCY: f32 = DRAG / 4.0;
/// An idle swimmer comes up at this share of its speed.
const IDLE_SHARE: f32 = 0.5;
/// Within this of its floating height it is at the surface.
const SURFACE: f32 = 0.25;
/// A leap lifts the feet at least this far above the water.
const LEAP_HEIGHT: f32 = 0.4;

#[derive(Debug, Clone)]
pub struct Swim {
    pub swim_speed: Speed,
    pub float_depth: Metres,
}

impl Default for Swim {
    fn default() -> Self {
        Self {
            swim_speed: Speed(2.5),
            float_depth: Metres(1.2),
        }
    }
}

impl Ability for Swim {
    fn run(&mut self, status: &mut Status, motion: &mut Motion, world: &mut dyn World) {
        let waters = motion.zones.iter().filter(|zone| zone.water);
        let surface = waters.map(|zone| zone.top).reduce(f32::max);
        let Some(surface) = surface.filter(|_| status.enabled && !motion.is_holding()) else {
            return status.stop();
        };
        // How far it is below its floating height.
        let sunk = surface - motion.feet(world).dot(motion.up()) - self.float_depth.as_f32();
        status.set_active(self.swims(status.active, sunk, motion));
        if !status.active || motion.is_driven() {
            return;
        }
        if motion.consume_jump() && sunk < SURFACE {
            self.leap(sunk, motion);
            return status.stop();
        }
        self.stroke(sunk, motion);
    }

    /// Its flag is all of its state.
    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        require(bytes.is_empty(), "ability's state")
    }
}

impl Swim {
    fn swims(&self, was_swimming: bool, sunk: f32, motion: &Motion) -> bool {
        if motion.grounded() {
            return sunk > 0.0;
        } else if was_swimming {
            return sunk > -SURFACE;
        }
        let is_leaping = sunk < SURFACE && motion.velocity().dot(motion.up()) > 0.0;
        sunk > 0.0 && !is_leaping
    }

    fn stroke(&self, sunk: f32, motion: &mut Motion) {
        let (speed, up) = (self.swim_speed.as_f32(), motion.up());
        let wanted = match (motion.crouch_held(), motion.jump_held()) {
            (true, false) => -speed,
            (false, true) => (sunk * BUOYANCY).min(speed),
            _ => (sunk * BUOYANCY).min(speed * IDLE_SHARE),
        };
        let (velocity, drag) = (motion.velocity(), DRAG * motion.delta() as f32);
        let excess = velocity.dot(up) - wanted;
        let left = excess * (-drag).exp();
        motion.set_velocity(velocity + up * (left - excess));
        // It moves by the step's mean speed, so that a plunge is as deep at every tick rate.
        if !motion.grounded() {
            motion.plan.drift += up * ((excess - left) / drag - left);
        }
        motion.plan.gravity_scale = 0.0;

        let across = velocity.reject_from_normalized(up).length();
        motion.set_walk_speed(speed);
        motion.set_acceleration(speed * DRAG / 2.0);
        motion.set_braking(across.max(speed) * DRAG / 2.0);
        motion.set_air_jumps_left(u8::MAX);
        motion.face(motion.move_direction());
    }

    fn leap(&self, sunk: f32, motion: &mut Motion) {
        let height = (self.float_depth.as_f32() + sunk).max(0.0) + LEAP_HEIGHT;
        let rise = (2.0 * motion.gravity() * height).sqrt();
        let (up, velocity) = (motion.up(), motion.velocity());
        let across = velocity.reject_from_normalized(up);
        motion.set_velocity(across + up * rise.max(motion.jump_speed()));
    }
}
