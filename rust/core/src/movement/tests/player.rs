//! A mover in a level of boxes, and the input that tests give it.

use glam::Vec3;

use super::scene::{SKIN, Scene};
use crate::bounded::Delta;
use crate::collision::GroundRules;
use crate::movement::bridge::{State, tick};
use crate::movement::{Event, Input, Tuning};

pub const TICK: f64 = 1.0 / 60.0;

pub const IDLE: Input = Input {
    direction: Vec3::ZERO,
    jump_held: false,
    jump_pressed: false,
    crouch: false,
    sprint: false,
};
pub const HOLD: Input = Input {
    jump_held: true,
    ..IDLE
};
pub const PRESS: Input = Input {
    jump_pressed: true,
    ..HOLD
};
pub const RIGHT: Input = Input {
    direction: Vec3::X,
    ..IDLE
};

#[derive(Clone)]
pub struct Player {
    pub tuning: Tuning,
    pub world: Scene,
    pub delta: f64,
    pub state: State,
    pub position: Vec3,
    /// The highest that [`Self::height`] has been after a tick.
    pub apex: f32,
}

impl Player {
    /// Stands at the origin, if there is ground.
    pub fn new(tuning: Tuning, world: Scene, delta: f64) -> Self {
        let mut player = Self {
            tuning,
            world,
            delta,
            state: State::default(),
            position: Vec3::Y * SKIN,
            apex: 0.0,
        };
        player.step(IDLE);
        player
    }

    pub fn on_floor(tuning: Tuning) -> Self {
        Self::new(tuning, Scene::on_floor([]), TICK)
    }

    /// The height of the surface that it would rest on where it is.
    pub fn height(&self) -> f32 {
        self.position.y - SKIN
    }

    pub fn step(&mut self, input: Input) -> Vec<Event> {
        let outcome = tick(
            &mut self.state,
            &self.tuning,
            &GroundRules::default(),
            input,
            self.position,
            Delta(self.delta),
            &mut self.world,
        );
        self.position = outcome.position;
        self.apex = self.apex.max(self.height());
        outcome.events
    }

    pub fn repeat(&mut self, input: Input, ticks: usize) -> Vec<Event> {
        (0..ticks).flat_map(|_| self.step(input)).collect()
    }

    pub fn fly_to_landing(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..100_000 {
            if self.state.is_grounded() {
                return events;
            }
            events.extend(self.step(input));
        }
        panic!("it never landed, and is at {}", self.position);
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
