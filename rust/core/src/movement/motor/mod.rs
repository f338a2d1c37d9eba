//! One tick of a mover: plan a displacement, move the collider, then settle the state.

mod moving;
mod room;

use glam::Vec3;

pub use self::room::fit_turn;
#[cfg(test)]
pub(super) use self::room::{Intrusion, make_room};
use super::platform::Ride;
use super::state::{Cause, Footing, State};
use super::world::World;
use super::{Event, Input, Tuning, air_jump, facing, jump, stance, walk};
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
    let out = Outcome {
        position,
        ..Outcome::default()
    };
    if delta.0 == 0.0 {
        return out;
    }
    let direction = rules
        .unlocked(rules.across(input.direction))
        .clamp_length_max(1.0);
    let direction = if direction.is_finite() {
        direction
    } else {
        Vec3::ZERO
    };
    let input = Input { direction, ..input };
    state.set_up(rules.up);
    state.momentum = rules.unlocked(state.momentum);
    let terrain = &tuning.terrain;
    let (step, corner) = (terrain.step_height, terrain.corner_correction);
    let controller = Controller::new(world, rules, step.as_f32(), corner.as_f32());
    let mut tick = Tick {
        state,
        tuning,
        rules,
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
    input: Input,
    delta: f64,
    controller: Controller<'a, W>,
    out: Outcome,
}

impl<W: World> Tick<'_, W> {
    fn run(&mut self) {
        let was_crouched = self.state.stance.is_crouched();
        let was_placed = self.state.footing == Footing::Placed;
        if was_placed {
            self.find_footing();
        }
        let began_grounded = self.state.is_grounded();
        let ride = self.read_ride();
        let kept = ride.kept_velocity(self.rules);

        self.change_stance(false);
        let across = walk::steer(self.state, &self.tuning.walk, &self.input, self.delta);
        self.use_jump_button(kept);
        self.out.heading =
            facing::heading(self.state, &self.tuning.turn, &self.input, began_grounded);

        let took_off = began_grounded && !self.state.is_grounded();
        let carried_rise = self.follow(ride, took_off.then_some(kept));
        self.out.start = self.out.position;
        match self.state.footing {
            Footing::Grounded(ground) => self.walk(ground, across, kept),
            _ => self.fly(across, carried_rise),
        }
        if began_grounded && !self.state.is_grounded() {
            self.state.momentum += self.rules.across(kept);
        }
        self.leave_overlaps(was_placed);
        self.settle(was_crouched);
    }

    fn find_footing(&mut self) {
        self.leave_placement();
        match self.controller.find_ground(self.out.position) {
            Some(foothold) => self.stand(foothold, 0.0),
            None => self.state.take_off(Cause::Dropped, 0.0),
        }
        self.state.rough_ticks = 1;
    }

    fn read_ride(&mut self) -> Ride {
        let Footing::Grounded(ground) = &mut self.state.footing else {
            return Ride::default();
        };
        let world = &mut *self.controller.backend;
        let platform = ground.anchor.and_then(|anchor| world.platform(anchor.body));
        let feet = self.out.position + self.rules.up * ground.support.height;
        match (&mut ground.anchor, platform) {
            (Some(anchor), Some(platform)) => {
                anchor.ride(&platform, feet, self.rules, self.delta as f32)
            }
            _ => {
                ground.anchor = None;
                Ride::default()
            }
        }
    }

    fn change_stance(&mut self, jumped: bool) {
        let (terrain, position) = (&self.tuning.terrain, self.out.position);
        stance::before_moving(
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
            controller,
            out,
            ..
        } = self;
        let position = out.position;
        let lands_soon = |state: &State| {
            let time = tuning.jump.buffer_time.0;
            let (height, _) = tuning.jump.fly(state.rise(), time);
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
        jump::age_press(self.state, &self.tuning.jump, self.delta);
        air_jump::update_window(self.state, self.tuning, &mut self.out.events);
        if self.state.stance.is_crouched() != was_crouched {
            self.out.events.push(Event::CrouchChanged(!was_crouched));
        }
    }

    fn untuck(&mut self) {
        let Some(legs) = stance::land_tucked(self.state, self.controller.backend) else {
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
