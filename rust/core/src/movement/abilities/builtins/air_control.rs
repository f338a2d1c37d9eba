//! Momentum in the air.

use crate::bounded::{Bounded, bounded};
use crate::format::Refusal;
use crate::movement::abilities::ability::{Ability, Status};
use crate::movement::abilities::motion::Motion;
use crate::movement::world::World;

bounded! {
    /// A change of speed, in metres a second squared.
    Acceleration: 0.0..=100_000.0;
}

#[derive(Debug, Clone)]
pub struct AirControl {
    pub acceleration: Acceleration,
    pub drag: Acceleration,
}

impl Default for AirControl {
    fn default() -> Self {
        Self {
            acceleration: Acceleration(7.0),
            drag: Acceleration(0.0),
        }
    }
}

impl Ability for AirControl {
    fn run(&mut self, status: &mut Status, motion: &mut Motion, _world: &mut dyn World) {
        status.set_active(status.enabled && !motion.grounded() && !motion.is_holding());
        // Also on the ground, since a later ability may launch the mover in this step.
        if status.enabled {
            motion.keep_momentum(self.acceleration.as_f32(), self.drag.as_f32());
        }
    }

    /// The mover's velocity is all of its state.
    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        super::stored::read(bytes)
    }
}
