//! A mover on an endless flat floor, for previews and tools that have no engine.

mod trials;

use glam::Vec3;

use super::event::Event;
use super::input::Input;
use super::motor;
use super::state::State;
use super::tuning::Tuning;
use super::world::World;
use crate::bounded::Delta;
use crate::collision::{Backend, Cast, Contact, Contacts, GroundRules, Hull};

/// Runs the same rules as the nodes. The floor is at y = 0, and the position is that of the feet.
#[derive(Debug, Clone)]
pub struct Simulation {
    pub tuning: Tuning,
    state: State,
    position: Vec3,
}

impl Simulation {
    pub fn on_flat_ground(tuning: Tuning) -> Self {
        Self {
            tuning,
            state: State::default(),
            position: Vec3::ZERO,
        }
    }

    /// Advances by one tick, and returns what happened in it.
    pub fn step(&mut self, input: Input, delta: Delta) -> Vec<Event> {
        let Self {
            tuning,
            state,
            position,
        } = self;
        let outcome = motor::tick(
            state,
            tuning,
            &rules(),
            input,
            *position,
            delta,
            &mut FlatGround,
        );
        self.position = outcome.position;
        outcome.events
    }

    pub fn position(&self) -> Vec3 {
        self.position
    }

    pub fn velocity(&self) -> Vec3 {
        self.state.velocity()
    }

    pub fn is_grounded(&self) -> bool {
        self.state.is_grounded()
    }

    /// Whether a press on the next tick would be in time for an air jump.
    pub fn can_air_jump(&self) -> bool {
        self.state.can_air_jump(&self.tuning)
    }
}

fn rules() -> GroundRules {
    GroundRules {
        skin: 0.0,
        ..GroundRules::default()
    }
}

struct FlatGround;

impl World for FlatGround {}

impl Backend for FlatGround {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        self.ray(from, from + motion)
            .map_or(Cast::Clear, Cast::Blocked)
    }

    fn overlap(&mut self, _at: Vec3) -> Contacts {
        Contacts::new()
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact> {
        // The allowance lets a jump that ends exactly on a tick land on that tick.
        (to.y < from.y && to.y <= 1e-5).then(|| Contact {
            point: from
                .lerp(to, (from.y / (from.y - to.y)).min(1.0))
                .with_y(0.0),
            normal: Vec3::Y,
            gap: from.y,
            layers: 1,
            ..Contact::default()
        })
    }

    fn hull(&mut self) -> Hull {
        Hull::default()
    }
}
