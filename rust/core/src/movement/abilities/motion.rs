//! The mover as an ability sees it.

use glam::Vec3;

use super::zone::Zone;
use crate::bounded::{Bounded, Delta};
use crate::collision::{BodyId, GroundRules};
use crate::movement::input::Input;
use crate::movement::motor::{self, Outcome};
use crate::movement::plan::{Drive, Plan, Rates, sane_velocity, within_limit};
use crate::movement::stance::Stance;
use crate::movement::state::{Footing, State};
use crate::movement::tuning::Tuning;
use crate::movement::world::World;
use crate::movement::{air_jump, jump, walk};

/// One step that has not been made yet. Abilities edit it in turn, and then it is run.
#[derive(Debug, Clone)]
pub struct Motion {
    pub plan: Plan,
    /// The zones that the mover is in.
    pub zones: Vec<Zone>,
    pub(super) state: State,
    pub(super) tuning: Tuning,
    pub(super) rules: GroundRules,
    pub(super) position: Vec3,
    /// A spring has launched the mover in this step, and no drive may undo that.
    pub(super) is_sprung: bool,
    input: Input,
    facing: Vec3,
    delta: Delta,
}

impl Motion {
    pub fn new(
        state: &State,
        tuning: &Tuning,
        rules: &GroundRules,
        input: Input,
        position: Vec3,
        facing: Vec3,
        delta: Delta,
    ) -> Self {
        let mut state = *state;
        state.set_up(rules.up);
        Self {
            plan: Plan::new(tuning),
            zones: Vec::new(),
            state,
            tuning: *tuning,
            rules: *rules,
            position,
            is_sprung: false,
            input: motor::steerable(input, rules),
            facing: rules.across(tuning.turn.front(facing)).normalize_or_zero(),
            delta,
        }
    }

    /// Runs the motor, and leaves the result in `state`.
    pub fn tick(&self, state: &mut State, world: &mut impl World) -> Outcome {
        *state = self.state;
        let order = motor::Order {
            tuning: &self.tuning,
            rules: &self.rules,
            plan: &self.plan,
            input: self.input,
            delta: self.delta,
        };
        motor::follow_order(state, order, self.position, world)
    }

    pub fn delta(&self) -> f64 {
        self.delta.0
    }

    pub fn up(&self) -> Vec3 {
        self.rules.up
    }

    /// Across the ground, and of length 1 unless the mover faces straight up or down.
    pub fn facing(&self) -> Vec3 {
        self.facing
    }

    pub fn move_direction(&self) -> Vec3 {
        self.input.direction
    }

    pub fn jump_held(&self) -> bool {
        self.input.jump_held
    }

    pub fn jump_pressed(&self) -> bool {
        self.input.jump_pressed
    }

    /// Whether an earlier press still waits for its jump.
    pub fn jump_buffered(&self) -> bool {
        jump::is_waiting(&self.state, &self.tuning.jump)
    }

    pub fn crouch_held(&self) -> bool {
        self.input.crouch
    }

    pub fn grounded(&self) -> bool {
        self.state.is_grounded()
    }

    /// Zero in the air.
    pub fn floor_normal(&self) -> Vec3 {
        match self.state.footing {
            Footing::Grounded(ground) => ground.support.normal,
            _ => Vec3::ZERO,
        }
    }

    pub fn floor_body(&self) -> Option<BodyId> {
        self.state.platform().filter(|_| self.grounded())
    }

    /// Of the wall that the last step ran into, or zero.
    pub fn wall_normal(&self) -> Vec3 {
        self.state.traces.wall_normal
    }

    /// Whether an ability drove the last step, or has taken this one.
    pub fn is_driven(&self) -> bool {
        self.state.traces.driven || self.plan.drive.is_some()
    }

    /// Whether the last step held on to something.
    pub fn is_holding(&self) -> bool {
        self.held().is_some()
    }

    /// What the last step held on to.
    pub fn held(&self) -> Option<BodyId> {
        self.state.traces.grip.map(|grip| grip.body)
    }

    pub fn jump_speed(&self) -> f32 {
        self.tuning.jump.speed.as_f32()
    }

    pub fn gravity(&self) -> f32 {
        self.tuning.jump.gravity.as_f32()
    }

    /// At a full stick, before the plan's `speed_scale`.
    pub fn walk_speed(&self) -> f32 {
        let own = || walk::own_speed(&self.state, &self.tuning.walk, &self.input);
        self.plan.walk_speed.unwrap_or_else(own)
    }

    pub fn set_walk_speed(&mut self, speed: f32) {
        self.plan.walk_speed = Some(within_limit(speed));
    }

    pub fn acceleration(&self) -> f32 {
        self.rates().acceleration
    }

    pub fn set_acceleration(&mut self, rate: f32) {
        self.rates_mut().acceleration = rate.max(0.0);
    }

    pub fn braking(&self) -> f32 {
        self.rates().braking
    }

    pub fn set_braking(&mut self, rate: f32) {
        self.rates_mut().braking = rate.max(0.0);
    }

    /// In the air, has the stick push the mover and `drag` slow it, in place of its air control.
    pub fn keep_momentum(&mut self, acceleration: f32, drag: f32) {
        self.plan.inertia = Some(Rates {
            acceleration: within_limit(acceleration),
            braking: within_limit(drag),
        });
    }

    pub fn velocity(&self) -> Vec3 {
        let exit = self.plan.drive.and_then(|drive| drive.exit);
        exit.unwrap_or_else(|| self.state.velocity())
    }

    /// After [`Self::drive`], this is the velocity that the step leaves the mover with.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        let velocity = sane_velocity(velocity);
        match &mut self.plan.drive {
            Some(drive) => drive.exit = Some(velocity),
            None => self.state.override_velocity(velocity),
        }
    }

    pub fn air_jumps_left(&self) -> u8 {
        air_jump::left(self.state.flight(), &self.tuning)
    }

    /// The mover's own count is the most, and is what it has on the ground.
    pub fn set_air_jumps_left(&mut self, count: u8) {
        if let Some(flight) = self.state.flight_mut() {
            air_jump::set_left(flight, &self.tuning, count);
        }
    }

    /// Replaces walking, gravity and jumping for this step. Only the first call counts.
    pub fn drive(&mut self, velocity: Vec3) -> bool {
        if self.plan.drive.is_some() || self.is_sprung {
            return false;
        }
        let velocity = sane_velocity(velocity);
        let exit = Some(velocity);
        self.plan.drive = Some(Drive { velocity, exit });
        true
    }

    /// Replaces the velocity, and leaves the air jumps as they are.
    pub fn launch(&mut self, velocity: Vec3, control_lock: f64) {
        let before = self.state.flight().copied();
        (self.state).launch(sane_velocity(velocity), control_lock.max(0.0));
        if let Some((before, flight)) = before.zip(self.state.flight_mut()) {
            (flight.air_jumps_used, flight.locked_out) = (before.air_jumps_used, before.locked_out);
        }
        if let Some(drive) = &mut self.plan.drive {
            drive.exit = None;
        }
    }

    /// Takes a press, new or buffered, from the mover. Tells whether there was one.
    pub fn consume_jump(&mut self) -> bool {
        let was_pressed = self.jump_pressed() || self.jump_buffered();
        self.input.jump_pressed = false;
        self.state.forget_press();
        was_pressed
    }

    pub fn face(&mut self, direction: Vec3) {
        let heading = self.rules.across(direction).try_normalize();
        self.plan.heading = heading.or(self.plan.heading);
    }

    /// Has a mover that is off the ground move with `body` in this step, as with a platform.
    pub fn hold(&mut self, body: BodyId) {
        self.plan.hold.get_or_insert(body);
    }

    pub(super) fn step_height(&self) -> f32 {
        self.tuning.terrain.step_height.as_f32()
    }

    pub(super) fn is_crouched(&self) -> bool {
        self.state.stance.is_crouched()
    }

    /// Holds the crouch button for this step.
    pub(super) fn crouch(&mut self) {
        self.input.crouch = true;
    }

    /// Tries a `plan` with the collider as short as a crouch makes it, and crouches if it holds.
    pub(super) fn crouch_for<T>(
        &mut self,
        world: &mut dyn World,
        plan: impl FnOnce(&Self, &mut dyn World) -> Option<T>,
    ) -> Option<T> {
        let (before, scale) = (
            self.state.stance,
            self.tuning.terrain.crouch_height_scale.as_f32(),
        );
        if scale >= before.scale() || world.hull().standing_height == 0.0 {
            return None;
        }
        // Legs that are tucked up may have no room to come down, so they are pulled in farther.
        let is_tucked = matches!(before, Stance::Tucked(_));
        let short = if is_tucked {
            Stance::Tucked(scale)
        } else {
            Stance::Crouched(scale)
        };
        world.resize(short);
        let planned = plan(self, world);
        if planned.is_some() {
            self.crouch();
        }
        // The motor makes a crouch itself, and announces it.
        self.state.stance = if is_tucked && planned.is_some() {
            short
        } else {
            before
        };
        world.resize(self.state.stance);
        planned
    }

    fn rates(&self) -> Rates {
        let own = || walk::own_rates(&self.state, &self.tuning.walk, self.walk_speed());
        let inertia = self.state.flight().and(self.plan.inertia);
        self.plan.rates.or(inertia).unwrap_or_else(own)
    }

    fn rates_mut(&mut self) -> &mut Rates {
        let rates = self.rates();
        self.plan.rates.insert(rates)
    }
}
