//! Making room for a collider that has ended a tick inside something.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::state::{Footing, State};
use super::world::{GroundRules, World};

const TRIES: usize = 6;
/// Enough to leave a wedge of ten degrees.
const ROUNDS: usize = 128;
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

/// The surfaces that a collider has to get clear of, all at once. Leaving them one by one would
/// bounce it between the sides of a wedge.
#[derive(Default)]
pub struct Clearance(ArrayVec<(Vec3, f32), { Self::MAX_SURFACES }>);

impl Clearance {
    pub const MAX_SURFACES: usize = 8;

    /// Asks for a shift of at least `distance` along `normal`. Returns one that suits every
    /// surface so far, as nearly as they allow.
    pub fn require(&mut self, normal: Vec3, distance: f32) -> Vec3 {
        if !self.0.is_full() {
            self.0.push((normal, distance));
        }
        let rounds = if self.0.len() > 1 { ROUNDS } else { 1 };
        let demands = self.0.iter().cycle().take(rounds * self.0.len());
        demands.fold(Vec3::ZERO, |shift, &(normal, distance)| {
            shift + normal * (distance - shift.dot(normal)).max(0.0)
        })
    }
}

impl State {
    /// The ground stays where it is when the mover is pushed.
    pub fn note_push(&mut self, push: Vec3) {
        if let Footing::Grounded(ground) = &mut self.footing {
            ground.support.height -= push.dot(self.up);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_wedge_is_left_through_its_mouth() {
        let sides = [1.0, -1.0].map(|side| Vec3::new(side, 0.0, 0.12).normalize());
        let mut clearance = Clearance::default();
        clearance.require(sides[0], 0.01);
        let shift = clearance.require(sides[1], 0.01);
        for side in sides {
            assert!((shift.dot(side) - 0.01).abs() < 1e-4, "{shift}");
        }
    }
}
