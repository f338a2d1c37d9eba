//! The last stage of a tick: out of what has moved into the collider, or what it has turned into.

use glam::Vec3;

use crate::collision::{Controller, Depenetration, GroundRules, Pace};
use crate::movement::Tuning;
use crate::movement::state::{Footing, State};
use crate::movement::world::World;

/// The speed at which it leaves the level's own bodies, in metres a second.
const PUSH_SPEED: f32 = 5.0;
/// Characters part at their walking pace, or at this if they do not walk.
const LEAST_PARTING_SPEED: f32 = 1.0;

/// Why the collider may be inside something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intrusion {
    /// It was put there, or has turned there. That was no motion, and nor is the way out.
    Own,
    /// Something else has come where it is.
    Foreign,
}

/// Finds the shift that frees a collider at `position`. It never becomes a speed.
pub fn make_room(
    position: Vec3,
    intrusion: Intrusion,
    tuning: &Tuning,
    rules: &GroundRules,
    delta: f64,
    world: &mut impl World,
) -> Depenetration {
    let delta = delta as f32;
    let parting = (tuning.walk.speed.0 as f32).clamp(LEAST_PARTING_SPEED, PUSH_SPEED);
    let pace = Pace {
        scenery: match intrusion {
            Intrusion::Own => f32::MAX,
            Intrusion::Foreign => PUSH_SPEED * delta,
        },
        characters: parting * delta,
        delta,
        lifts: intrusion == Intrusion::Own,
    };
    Controller::new(world, rules, 0.0, 0.0).depenetrate(position, pace)
}

impl State {
    /// The ground stays where it is when the mover is pushed.
    pub fn note_push(&mut self, shift: Vec3) {
        if let Footing::Grounded(ground) = &mut self.footing {
            ground.support.height -= shift.dot(self.up);
        }
    }

    /// A shortcut that fails is wasted work, so none is tried in this tick or the next.
    pub(in crate::movement) fn expect_rough_going(&mut self) {
        self.rough_ticks = 2;
    }
}
