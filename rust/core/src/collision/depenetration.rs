//! The one way out of an overlap: the shortest shift that is clear of every surface at once.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Controller;
use super::backend::{Backend, Contact};
use super::tolerances::LEAST_MOTION;

/// Each look can show surfaces that the last shift has brought it to.
const MAX_LOOKS: usize = 5;
/// Enough to leave a wedge of ten degrees.
const MAX_ROUNDS: usize = 1024;

/// How far one step may push the collider.
#[derive(Debug, Clone, Copy)]
pub struct Pace {
    /// Out of the level, and out of another character, beyond what the body's own speed does.
    pub scenery: f32,
    pub characters: f32,
    pub delta: f32,
    /// Whether it leaves walkable ground straight up, so that it does not creep downhill.
    pub lifts: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Depenetration {
    pub shift: Vec3,
    /// How deep it is left in a surface for want of room, and that surface.
    pub squeeze: Option<(f32, Contact)>,
}

/// A shift of at least `distance` along `direction`.
struct Demand {
    contact: Contact,
    direction: Vec3,
    distance: f32,
}

impl Demand {
    fn shortfall(&self, shift: Vec3) -> f32 {
        self.distance - self.direction.dot(shift)
    }
}

impl<B: Backend> Controller<'_, B> {
    pub fn depenetrate(&mut self, position: Vec3, pace: Pace) -> Depenetration {
        let skin = self.rules.skin;
        let mut demands = ArrayVec::<Demand, 24>::new();
        let mut shift = Vec3::ZERO;
        for _ in 0..MAX_LOOKS {
            let known = demands.len();
            let found = self
                .backend
                .overlap(position + shift)
                .into_iter()
                .map(|contact| {
                    let lifts = pace.lifts && self.rules.is_walkable(contact.normal);
                    let direction = if lifts { self.rules.up } else { contact.normal };
                    let distance =
                        (skin - contact.gap) / contact.normal.dot(direction) + direction.dot(shift);
                    let distance = distance.min(pace.out_of(&contact));
                    Demand {
                        contact,
                        direction,
                        distance,
                    }
                });
            let unmet = found.filter(|demand| demand.shortfall(shift) > skin / 2.0);
            demands.extend(unmet.take(demands.remaining_capacity()));
            if demands.len() == known {
                break;
            }
            // The way out of a narrow wedge is long, and must not lead through a wall.
            let most = demands
                .iter()
                .map(|demand| demand.distance)
                .fold(0.0, f32::max);
            let most = most + self.backend.hull().radius / 2.0;
            shift = self.least_squares(&demands).clamp_length_max(most);
        }
        let depths = demands
            .iter()
            .map(|demand| (demand.shortfall(shift) - skin, demand.contact));
        let squeeze = depths.filter(|(depth, _)| *depth > 0.0);
        Depenetration {
            shift,
            squeeze: squeeze.max_by(|a, b| a.0.total_cmp(&b.0)),
        }
    }

    /// Leaving the surfaces one by one would bounce between the sides of a wedge. Where there is
    /// no room, this shares the overlap evenly.
    fn least_squares(&self, demands: &[Demand]) -> Vec3 {
        let mut shift = Vec3::ZERO;
        for _ in 0..MAX_ROUNDS {
            let unmet = demands
                .iter()
                .filter(|demand| demand.shortfall(shift) > 0.0);
            let (sum, count) = unmet.fold((Vec3::ZERO, 0.0), |(sum, count), demand| {
                (
                    sum + demand.direction * demand.shortfall(shift),
                    count + 1.0,
                )
            });
            let push = self.rules.unlocked(sum / f32::max(count, 1.0));
            shift += push;
            if push.length() < LEAST_MOTION {
                break;
            }
        }
        shift
    }
}

impl Pace {
    fn out_of(&self, contact: &Contact) -> f32 {
        if contact.is_character {
            return self.characters;
        }
        self.scenery + contact.velocity.dot(contact.normal).max(0.0) * self.delta
    }
}
