//! The last stage of a tick: out of what has moved into the collider, or what it has turned into.

use glam::Vec3;

use super::{Outcome, Tick};
use crate::collision::{Backend, Controller, Depenetration, GroundRules, Pace};
use crate::movement::event::Event;
use crate::movement::state::{Cause, Footing, State};
use crate::movement::tuning::Tuning;
use crate::movement::world::World;

/// The speed at which it leaves the level's own bodies, in metres a second.
const PUSH_SPEED: f32 = 5.0;
/// Two characters part at a walking pace, or at this if they do not walk.
const LEAST_PARTING_SPEED: f32 = 1.0;
/// A squeeze is a crush once it is this deep, in radii of the collider.
const CRUSH_DEPTH: f32 = 0.125;

/// Why the collider may be inside something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::movement) enum Intrusion {
    /// It was put there. That was no motion, and nor is the way out of the level.
    Placed,
    /// It has turned there, and must not end the step in anything.
    Turned,
    /// Something else has come where it is.
    Foreign,
}

/// Finds the shift that frees a collider at `position`. It never becomes a speed.
pub(in crate::movement) fn make_room(
    position: Vec3,
    intrusion: Intrusion,
    tuning: &Tuning,
    rules: &GroundRules,
    delta: f64,
    world: &mut impl Backend,
) -> Depenetration {
    let delta = delta as f32;
    let parting = (tuning.walk.speed.0 as f32).clamp(LEAST_PARTING_SPEED, PUSH_SPEED);
    let pace = Pace {
        scenery: match intrusion {
            Intrusion::Placed | Intrusion::Turned => f32::MAX,
            Intrusion::Foreign => PUSH_SPEED * delta,
        },
        characters: match intrusion {
            Intrusion::Turned => f32::MAX,
            Intrusion::Placed | Intrusion::Foreign => parting / 2.0 * delta,
        },
        delta,
        lifts: intrusion != Intrusion::Foreign,
    };
    Controller::new(world, rules, 0.0, 0.0).depenetrate(position, pace)
}

/// Frees a collider that has been turned after its tick. False if it has no room for that turn.
pub fn fit_turn(
    state: &mut State,
    tuning: &Tuning,
    rules: &GroundRules,
    out: &mut Outcome,
    delta: f64,
    world: &mut impl World,
) -> bool {
    let room = make_room(out.position, Intrusion::Turned, tuning, rules, delta, world);
    // A longer push is a way out of a wedge, and would look like a jump.
    if room.squeeze.is_some() || room.shift.length() > world.hull().radius {
        return false;
    }
    state.note_push(room.shift);
    out.position += room.shift;
    // Its rim may have turned off a ledge.
    if state.is_grounded() && !out.took_shortcut {
        let down = -rules.up * (out.hover + world.hull().radius);
        if Controller::new(world, rules, 0.0, 0.0)
            .sweep(out.position, down)
            .hit
            .is_none()
        {
            state.take_off(Cause::WalkedOff, 0.0);
        }
    }
    true
}

impl<W: World> Tick<'_, W> {
    /// One that is put where there is no room has not been crushed by anything.
    pub(super) fn leave_placement(&mut self) {
        self.state.is_crushed = self.push_out(Intrusion::Placed).squeeze.is_some();
    }

    /// Deeper than its radius in what crushes it, its floor can no longer be found. So it stays put.
    pub(super) fn is_buried(&mut self) -> bool {
        if !self.state.is_crushed || !self.state.is_grounded() {
            return false;
        }
        let world = &mut *self.controller.backend;
        let radius = world.hull().radius;
        world
            .overlap(self.out.position)
            .iter()
            .any(|it| it.gap < -radius)
    }

    pub(super) fn leave_overlaps(&mut self, was_placed: bool) {
        if !self.controller.may_overlap {
            self.state.is_crushed = false;
        } else if was_placed {
            // It has had its push for this tick.
            self.state.expect_rough_going();
        } else if let Some(squeeze) = self.push_out(Intrusion::Foreign).squeeze
            && squeeze.depth > self.controller.backend.hull().radius * CRUSH_DEPTH
            && !std::mem::replace(&mut self.state.is_crushed, true)
        {
            self.out.events.push(Event::Crushed(squeeze.by));
        }
    }

    fn push_out(&mut self, intrusion: Intrusion) -> Depenetration {
        let (position, world) = (self.out.position, &mut *self.controller.backend);
        let room = make_room(
            position,
            intrusion,
            self.tuning,
            self.rules,
            self.delta,
            world,
        );
        self.state.note_push(room.shift);
        self.state.expect_rough_going();
        self.out.position += room.shift;
        // Two characters that part would otherwise each go by where the other was.
        self.out.is_abrupt |= room.shift != Vec3::ZERO;
        room
    }
}

impl State {
    /// The ground stays where it is when the mover is pushed.
    fn note_push(&mut self, shift: Vec3) {
        if let Footing::Grounded(ground) = &mut self.footing {
            ground.support.height -= shift.dot(self.up);
        }
    }

    /// A shortcut that fails is wasted work, so none is tried in this tick or the next.
    pub(in crate::movement) fn expect_rough_going(&mut self) {
        self.rough_ticks = 2;
    }
}
