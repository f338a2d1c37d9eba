//! The one way out of an overlap: the shortest shift that is clear of every surface at once.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::backend::{Backend, BodyId, Contact};
use super::controller::Controller;
use super::tolerances::{ALIKE, BEVEL, LEAST_MOTION, SLACK};

/// Each look takes on the deepest surface. The rest are often the inner edges of the same mesh.
const MAX_LOOKS: usize = 8;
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
    pub squeeze: Option<Squeeze>,
}

/// There is no room for the collider.
#[derive(Debug, Clone, Copy)]
pub struct Squeeze {
    /// How deep it is left in a surface.
    pub depth: f32,
    /// The body that it was deepest in at first.
    pub by: BodyId,
}

/// A shift of `distance` along `direction` would clear a surface, and `allowed` is the part of
/// that for this step.
struct Demand {
    contact: Contact,
    direction: Vec3,
    distance: f32,
    allowed: f32,
}

impl Demand {
    fn shortfall(&self, shift: Vec3) -> f32 {
        self.allowed - self.direction.dot(shift)
    }

    fn covers(&self, other: &Self, skin: f32) -> bool {
        self.direction.dot(other.direction) > ALIKE && self.allowed > other.allowed - skin / 2.0
    }
}

impl<B: Backend> Controller<'_, B> {
    pub fn depenetrate(&mut self, position: Vec3, pace: Pace) -> Depenetration {
        let skin = self.rules.skin;
        let mut demands = ArrayVec::<Demand, MAX_LOOKS>::new();
        let (mut shift, mut longest) = (Vec3::ZERO, 0.0_f32);
        let mut unsolved = None;
        while let Some(demand) = self.next_demand(position, shift, &demands, pace) {
            longest = longest.max(demand.allowed);
            if let Err(full) = demands.try_push(demand) {
                unsolved = Some(full.element());
                break;
            }
            // The way out of a narrow wedge is long.
            let most = longest + self.backend.hull().radius / 2.0;
            shift = self.least_squares(&demands).clamp_length_max(most);
        }
        if self.leads_through_a_wall(position, shift) || self.jams(shift, &demands) {
            shift = Vec3::ZERO;
        }
        let unmet = (demands.iter().chain(&unsolved)).filter(|it| it.shortfall(shift) > skin);
        let depths = unmet.map(|it| it.distance - it.direction.dot(shift) - skin);
        let squeeze = depths.reduce(f32::max).map(|depth| Squeeze {
            depth,
            by: demands[0].contact.body,
        });
        Depenetration { shift, squeeze }
    }

    /// Of the deepest surface that is met after `shift`, and that asks for more than the `known` ones.
    fn next_demand(
        &mut self,
        position: Vec3,
        shift: Vec3,
        known: &[Demand],
        pace: Pace,
    ) -> Option<Demand> {
        let skin = self.rules.skin;
        let contacts = self.backend.overlap(position + shift).into_iter();
        let found = contacts.map(|contact| self.demand(contact, shift, pace));
        let unmet = found.filter(|demand| {
            let is_known = known.iter().any(|it| it.covers(demand, skin));
            !is_known && demand.shortfall(shift) > skin / 2.0
        });
        let deepest = unmet.min_by(|a, b| a.contact.gap.total_cmp(&b.contact.gap))?;
        if pace.lifts
            && let Some(ground) = self.ground_at(&deepest.contact, position + shift)
        {
            return Some(self.demand(ground, shift, pace));
        }
        Some(deepest)
    }

    /// The ground that rises a little above the sole at a steep `contact`. An inner edge of a mesh
    /// can pass for a wall there.
    fn ground_at(&mut self, contact: &Contact, position: Vec3) -> Option<Contact> {
        (!self.rules.is_walkable(contact.normal)).then_some(())?;
        let (spot, span) = (contact.point + contact.normal * SLACK, self.up(BEVEL));
        let ground = self.backend.ray(spot + span, spot - span)?;
        let hull = self.backend.hull();
        let depth = self.height(ground.point - position) + hull.feet;
        let is_underfoot = (SLACK..hull.radius / 2.0).contains(&depth);
        (is_underfoot && self.rules.is_walkable(ground.normal)).then(|| Contact {
            gap: -depth * self.height(ground.normal),
            ..ground
        })
    }

    /// Past the middle of a thin wall, the shortest way out of it is on the far side.
    fn leads_through_a_wall(&mut self, position: Vec3, shift: Vec3) -> bool {
        let hull = self.backend.hull();
        let middle = position + self.up(hull.middle());
        shift.length() > hull.radius && self.backend.ray(middle, middle + shift).is_some()
    }

    /// Whether a moving body would force the collider into a gap between still ones that is too
    /// narrow for it.
    fn jams(&self, shift: Vec3, demands: &[Demand]) -> bool {
        let mut still = demands.iter().filter(|it| !it.contact.is_moving());
        demands.first().is_some_and(|it| it.contact.is_moving())
            && still.any(|it| it.shortfall(shift) > self.rules.skin)
    }

    /// For a contact that was found after `shift`.
    fn demand(&self, contact: Contact, shift: Vec3, pace: Pace) -> Demand {
        let lifts = pace.lifts && self.rules.is_walkable(contact.normal);
        let direction = if lifts { self.rules.up } else { contact.normal };
        let more = (self.rules.skin - contact.gap) / contact.normal.dot(direction);
        let distance = direction.dot(shift) + more;
        let limit = if contact.is_character {
            pace.characters
        } else {
            pace.scenery + contact.velocity.dot(contact.normal).max(0.0) * pace.delta
        };
        Demand {
            contact,
            direction,
            distance,
            allowed: distance.min(limit),
        }
    }

    /// Leaving the surfaces one by one would bounce between the sides of a wedge. Where there is no
    /// room, this shares the overlap evenly, but a body that moves never presses it into one that
    /// is still.
    fn least_squares(&self, demands: &[Demand]) -> Vec3 {
        let mut shift = Vec3::ZERO;
        for _ in 0..MAX_ROUNDS {
            let before = shift;
            for of_moving in [true, false] {
                let group = demands
                    .iter()
                    .filter(|it| it.contact.is_moving() == of_moving);
                let unmet = group.filter(|it| it.shortfall(shift) > 0.0);
                let count = unmet.clone().count().max(1);
                let sum: Vec3 = unmet.map(|it| it.direction * it.shortfall(shift)).sum();
                shift += self.rules.unlocked(sum / count as f32);
            }
            if shift.distance(before) < LEAST_MOTION {
                break;
            }
        }
        shift
    }
}
