//! What every ability has, built in or scripted.

use glam::Vec3;

use super::motion::Motion;
use crate::format::Refusal;
use crate::movement::input::AbilityInput;
use crate::movement::world::World;

/// An ability's rules, with its tunables and its own state.
pub trait Ability {
    /// Runs in every step, even while the ability is disabled, so that it can wind up.
    fn run(&mut self, status: &mut Status, motion: &mut Motion, world: &mut dyn World);

    /// Its state, without its tunables.
    fn save(&self) -> Vec<u8>;

    /// Takes over a saved state, or starts afresh from no bytes. A refusal changes nothing.
    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal>;

    /// The mover has been teleported, which ends whatever the ability was doing.
    fn interrupt(&mut self) {
        let afresh = self.load(&[]);
        debug_assert!(afresh.is_ok());
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AbilityEvent {
    Started,
    Stopped,
    Triggered,
    /// With the wall's normal.
    WallJumped(Vec3),
    Climbed,
}

/// An ability's input, flag and timer.
#[derive(Debug, Clone, PartialEq)]
pub struct Status {
    pub enabled: bool,
    pub pressed: bool,
    /// True during the step that sees a press.
    pub just_pressed: bool,
    pub aim: Vec3,
    pub active: bool,
    /// Seconds since it started, or 0 while it is not active.
    pub active_time: f64,
    /// What is yet to be announced.
    pub events: Vec<AbilityEvent>,
}

impl Default for Status {
    fn default() -> Self {
        Self {
            enabled: true,
            pressed: false,
            just_pressed: false,
            aim: Vec3::ZERO,
            active: false,
            active_time: 0.0,
            events: Vec::new(),
        }
    }
}

impl Status {
    pub fn start(&mut self) {
        self.set_active(true);
    }

    pub fn stop(&mut self) {
        self.set_active(false);
    }

    pub fn set_active(&mut self, active: bool) {
        if std::mem::replace(&mut self.active, active) != active {
            self.active_time = 0.0;
            self.events.push(if active {
                AbilityEvent::Started
            } else {
                AbilityEvent::Stopped
            });
        }
    }

    /// Begins a step.
    pub fn take_input(&mut self, input: AbilityInput) {
        (self.pressed, self.aim) = (input.held, input.aim);
        self.begin_step(input.pressed);
    }

    pub fn begin_step(&mut self, just_pressed: bool) {
        self.just_pressed = just_pressed && self.enabled;
        if self.just_pressed {
            self.events.push(AbilityEvent::Triggered);
        } else if !self.enabled {
            self.stop();
        }
    }

    pub fn end_step(&mut self, delta: f64) {
        self.just_pressed = false;
        if self.active {
            self.active_time += delta;
        }
    }
}
