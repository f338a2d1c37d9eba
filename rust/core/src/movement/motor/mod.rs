//! One tick of a mover: plan a displacement, move the collider, then settle the state.

mod along_walls;
mod crouch;
mod driving;
mod flying;
mod moving;
pub(super) mod room;

use glam::Vec3;

use super::event::Event;
use super::input::Input;
use super::plan::Plan;
use super::platform::Ride;
use super::state::{Cause, Footing, State, Traces};
use super::tuning::Tuning;
use super::vehicle::Vehicle;
use super::world::World;
use super::{air_jump, facing, jump, walk};
use crate::bounded::{Bounded, Delta};
use crate::collision::{Controller, GroundRules};
use crate::time::count_down;

/// What one tick did.
#[derive(Debug, Clone, Default)]
pub struct Outcome {
    pub position: Vec3,
    /// Where the mover's own motion began, after any ride, and what it set out to be.
    pub start: Vec3,
    pub motion: Vec3,
    /// One of the [`World`]'s shortcuts was the whole of that motion.
    pub took_shortcut: bool,
    /// It met a wall or a ceiling, or landed.
    pub collided: bool,
    /// Other bodies have to find it at `position` at once, and not moving there.
    pub is_abrupt: bool,
    /// How far below `position` the collider would touch the edge that holds it.
    pub hover: f32,
    /// The ground's turn, in radians about `up`.
    pub yaw: f32,
    /// The direction to turn towards.
    pub heading: Option<Vec3>,
    pub events: Vec<Event>,
}

pub fn tick(
    state: &mut State,
    tuning: &Tuning,
    rules: &GroundRules,
    input: Input,
    position: Vec3,
    delta: Delta,
    world: &mut impl World,
) -> Outcome {
    let order = Order {
        tuning,
        rules,
        plan: &Plan::new(tuning),
        input: steerable(input, rules),
        delta,
    };
    let outcome = follow_order(state, order, position, world);
    // Only abilities read the others, and a plain mover's snapshot stays small without.
    state.traces = Traces {
        wall_normal: state.traces.wall_normal,
        ..Traces::default()
    };
    outcome
}

/// All that a tick goes by, but for the state and the level.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub tuning: &'a Tuning,
    pub rules: &'a GroundRules,
    pub plan: &'a Plan,
    pub input: Input,
    pub delta: Delta,
}

/// `input` with a direction that the mover can walk in.
pub(super) fn steerable(input: Input, rules: &GroundRules) -> Input {
    let direction = rules
        .unlocked(rules.across(input.direction))
        .clamp_length_max(1.0);
    let direction = if direction.is_finite() {
        direction
    } else {
        Vec3::ZERO
    };
    Input { direction, ..input }
}

pub(super) fn follow_order(
    state: &mut State,
    order: Order,
    position: Vec3,
    world: &mut impl World,
) -> Outcome {
    let Order {
        tuning,
        rules,
        plan,
        input,
        delta,
    } = order;
    let out = Outcome {
        position,
        ..Outcome::default()
    };
    if delta.0 == 0.0 {
        return out;
    }
    state.set_up(rules.up);
    state.momentum = rules.unlocked(state.momentum);
    let terrain = &tuning.terrain;
    let (step, corner) = (terrain.step_height, terrain.corner_correction);
    let controller = Controller::new(world, rules, step.as_f32(), corner.as_f32());
    let mut tick = Tick {
        was_at_wall: rules.is_upright(state.traces.wall_normal),
        state,
        tuning,
        rules,
        plan,
        input,
        delta: delta.0,
        controller,
        out,
    };
    tick.run();
    tick.out
}

struct Tick<'a, W> {
    state: &'a mut State,
    tuning: &'a Tuning,
    rules: &'a GroundRules,
    plan: &'a Plan,
    input: Input,
    delta: f64,
    controller: Controller<'a, W>,
    was_at_wall: bool,
    out: Outcome,
}

impl<W: World> Tick<'_, W> {
    fn run(&mut self) {
        let was_crouched = self.state.stance.is_crouched();
        if self.is_buried() {
            return self.settle(was_crouched);
        }
        let was_placed = self.state.footing == Footing::Placed;
        if was_placed {
            self.find_footing();
        }
        let began_grounded = self.state.is_grounded();
        let world = &mut *self.controller.backend;
        let shift = (self.state).ride(self.out.position, self.rules, self.delta as f32, world);
        let mut ride = (self.state.platform()).map_or_else(Ride::default, |_| shift);
        let kept = ride.kept_velocity(self.rules);
        if self.state.traces.grip.is_some() && self.plan.hold.is_none() {
            self.let_go(kept);
            ride.body = None;
        }
        self.state.traces.wall_normal = Vec3::ZERO;
        self.state.traces.driven = self.plan.drive.is_some();

        self.change_stance(false);
        let across = self.plan_motion(kept);
        let steered = facing::heading(self.state, &self.tuning.turn, &self.input, began_grounded);
        self.out.heading = self.plan.heading.or(steered);

        let took_off = began_grounded && !self.state.is_grounded();
        let (carried, carried_rise) = self.follow(ride, took_off.then_some(kept));
        self.out.start = self.out.position;
        match self.state.footing {
            Footing::Grounded(ground) => self.walk(ground, across, kept),
            _ => {
                let vehicle = Vehicle::of(shift, carried, self.delta as f32);
                self.fly(across, carried_rise, vehicle);
            }
        }
        if began_grounded && !self.state.is_grounded() && self.plan.hold.is_none() {
            self.state.momentum += self.rules.across(kept);
        }
        self.leave_overlaps(was_placed);
        self.take_hold();
        self.settle(was_crouched);
    }

    /// Decides whether the mover leaves the ground, and returns its motion across that.
    fn plan_motion(&mut self, kept: Vec3) -> Vec3 {
        let across = if let Some(drive) = self.plan.drive {
            self.take_drive(drive)
        } else {
            let tuning = &self.tuning.walk;
            let across = walk::steer(self.state, tuning, self.plan, &self.input, self.delta);
            self.use_jump_button(kept);
            across
        };
        let drift = self.plan.felt_drift();
        if drift == Vec3::ZERO {
            return across;
        }
        self.lift_off(drift);
        across + self.rules.across(drift) * self.delta as f32
    }

    fn find_footing(&mut self) {
        self.leave_placement();
        match self.controller.find_ground(self.out.position) {
            Some(foothold) => self.stand(foothold, 0.0),
            None => self.state.take_off(Cause::Dropped, 0.0),
        }
        self.state.rough_ticks = 1;
    }

    fn change_stance(&mut self, jumped: bool) {
        let (terrain, position) = (&self.tuning.terrain, self.out.position);
        crouch::before_moving(
            self.state,
            terrain,
            &self.input,
            position,
            jumped,
            &mut self.controller,
        );
    }

    fn use_jump_button(&mut self, kept: Vec3) {
        let Self {
            tuning,
            plan,
            controller,
            out,
            ..
        } = self;
        let position = out.position;
        let lands_soon = |state: &State| {
            let time = tuning.jump.buffer_time.0;
            let (height, _) = plan.flight(tuning.jump).fly(state.rise(), time);
            let across = (state.walk + state.momentum) * time as f32;
            height < 0.0
                && controller
                    .fall(position, across, height as f32)
                    .foothold
                    .is_some()
        };
        let boost = kept.dot(self.rules.up).into();
        jump::act(
            self.state,
            tuning,
            &self.input,
            boost,
            lands_soon,
            &mut out.events,
        );
        if out
            .events
            .iter()
            .any(|event| matches!(event, Event::Jumped | Event::AirJumped))
        {
            self.change_stance(true);
        }
    }

    fn settle(&mut self, was_crouched: bool) {
        self.state.control_lock = count_down(self.state.control_lock, self.delta);
        self.state.rough_ticks = self.state.rough_ticks.saturating_sub(1);
        if self.state.is_grounded() {
            self.untuck();
            if self.state.control_lock == 0.0 {
                self.state.walk += std::mem::take(&mut self.state.momentum);
            }
        }
        if self.plan.drive.is_none() {
            jump::age_press(self.state, &self.tuning.jump, self.delta);
        }
        air_jump::update_window(self.state, self.tuning, &mut self.out.events);
        if self.state.stance.is_crouched() != was_crouched {
            self.out.events.push(Event::CrouchChanged(!was_crouched));
        }
    }

    fn untuck(&mut self) {
        let Some(legs) = crouch::land_tucked(self.state, self.controller.backend) else {
            return;
        };
        self.out.position += self.rules.up * legs;
        self.out
            .events
            .extend((legs > 0.0).then_some(Event::Stepped(legs)));
        if let Footing::Grounded(ground) = &mut self.state.footing {
            ground.support.height -= legs;
        }
        self.change_stance(false);
    }
}
