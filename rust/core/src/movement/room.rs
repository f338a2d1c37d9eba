//! Making room for a collider that a turn has swung into something.

use glam::Vec3;

use super::state::{Footing, State};
use super::world::{GroundRules, World};

const TRIES: usize = 6;
/// A smaller overlap is left to the next tick, since pushing at it would shake the mover.
const HARMLESS: f32 = 0.004;

/// The nearest place where the collider is free, or `None` if it is caught between things.
pub fn make_room(
    state: &mut State,
    position: Vec3,
    rules: &GroundRules,
    world: &mut impl World,
) -> Option<Vec3> {
    let mut free = position;
    for _ in 0..TRIES {
        let pushed = rules.unlocked(world.sweep(free, Vec3::ZERO).end - free);
        if pushed.length() < HARMLESS {
            // Pushes from two sides can cancel out.
            if world.is_squeezed(free, HARMLESS * 2.0) {
                return None;
            }
            if let Footing::Grounded(ground) = &mut state.footing {
                ground.support.height -= (free - position).dot(rules.up);
            }
            return Some(free);
        }
        free += pushed;
    }
    None
}
