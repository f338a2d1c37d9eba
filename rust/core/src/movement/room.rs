//! Making room for a collider that has ended a tick inside something.

use glam::Vec3;

use super::state::{Footing, State};
use super::world::{GroundRules, World};

const TRIES: usize = 6;
/// A smaller overlap is left to the next tick, since pushing at it would shake the mover.
const HARMLESS: f32 = 0.004;

/// The nearest place where the collider is free, as far as pushing it out can find one.
pub fn make_room(mut position: Vec3, rules: &GroundRules, world: &mut impl World) -> Vec3 {
    for _ in 0..TRIES {
        let push = rules.unlocked(world.sweep(position, Vec3::ZERO).end - position);
        if push.length() < HARMLESS {
            break;
        }
        position += push;
    }
    position
}

impl State {
    /// The ground stays where it is when the mover is pushed.
    pub fn note_push(&mut self, push: Vec3) {
        if let Footing::Grounded(ground) = &mut self.footing {
            ground.support.height -= push.dot(self.up);
        }
    }
}
