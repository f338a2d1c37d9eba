//! One tick of a mover: plan a displacement, move the collider, then settle the state.

use glam::Vec3;

use super::platform::{self, Ride};
use super::slide::{Foothold, Slider, Travel};
use super::state::{Cause, Footing, Ground, State, Surface};
use super::world::{GroundRules, World};
use super::{Event, Input, Tuning, air_jump, facing, jump, stance, walk};
use crate::bounded::Delta;
use crate::time::count_down;

/// A failed glide is wasted work, so after uneven ground none is tried for this many ticks.
const ROUGH_TICKS: u8 = 10;

/// What one tick did.
#[derive(Debug, Clone, Default)]
pub struct Outcome {
    pub position: Vec3,
    /// Where the mover's own motion began, after any ride, and what it set out to be.
    pub start: Vec3,
    pub motion: Vec3,
    /// A successful [`World::glide`] was the whole move.
    pub glided: bool,
    /// It met a wall or a ceiling, or landed.
    pub collided: bool,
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
    let slider = Slider::new(world, rules, &tuning.terrain);
    let mut tick = Tick {
        state,
        tuning,
        rules,
        input,
        delta: delta.0,
        slider,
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
    slider: Slider<'a, W>,
    out: Outcome,
}

impl<W: World> Tick<'_, W> {
    fn run(&mut self) {
        let was_crouched = self.state.stance.is_crouched();
        if self.state.footing == Footing::Placed {
            self.find_footing();
        }
        let began_grounded = self.state.is_grounded();
        let ride = self.read_ride();
        let kept = ride.kept_velocity(self.rules, self.delta);

        self.change_stance(false);
        let across = walk::steer(self.state, &self.tuning.walk, &self.input, self.delta);
        self.use_jump_button(kept);
        self.out.heading =
            facing::heading(self.state, &self.tuning.turn, &self.input, began_grounded);

        let took_off = began_grounded && !self.state.is_grounded();
        let carried_rise = self.follow(ride, took_off.then_some(kept));
        self.out.start = self.out.position;
        match self.state.footing {
            Footing::Grounded(ground) => self.walk(ground, across, ride, kept),
            _ => self.fly(across, carried_rise),
        }
        if began_grounded && !self.state.is_grounded() {
            self.state.momentum += self.rules.across(kept);
            self.state.rough_ticks = 0;
        }
        self.settle(was_crouched);
    }

    fn find_footing(&mut self) {
        let travel = self.slider.find_ground(self.out.position);
        self.out.position = travel.end;
        match travel.foothold {
            Some(foothold) => self.stand(foothold, 0.0),
            None => self.state.take_off(Cause::Dropped, 0.0),
        }
        // The engine has to learn of the new footing too, which a glide would skip.
        self.state.rough_ticks = 1;
    }

    fn read_ride(&mut self) -> Ride {
        let Footing::Grounded(ground) = &mut self.state.footing else {
            return Ride::default();
        };
        platform::ride(
            ground,
            self.out.position,
            self.rules,
            self.delta,
            self.slider.world,
        )
    }

    fn change_stance(&mut self, jumped: bool) {
        let (terrain, position) = (&self.tuning.terrain, self.out.position);
        stance::before_moving(
            self.state,
            terrain,
            &self.input,
            position,
            jumped,
            self.slider.world,
        );
    }

    fn use_jump_button(&mut self, kept: Vec3) {
        let Self {
            tuning,
            slider,
            out,
            ..
        } = self;
        let position = out.position;
        let lands_soon = |state: &State| {
            let time = tuning.jump.buffer_time.0;
            let (height, _) = tuning.jump.fly(state.rise(), time);
            let across = (state.walk + state.momentum) * time as f32;
            height < 0.0
                && slider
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

    /// Moves with the ground. A mover that is `leaving` with a velocity follows only that and
    /// what pushes from below. Returns the height that this takes out of the tick's flight.
    fn follow(&mut self, ride: Ride, leaving: Option<Vec3>) -> f32 {
        let Some(body) = ride.body else { return 0.0 };
        let up = self.rules.up;
        let lift = ride.shift.dot(up).max(0.0);
        let shift = match leaving {
            Some(kept) => self.rules.across(kept) * self.delta as f32 + up * lift,
            None => ride.shift,
        };
        self.out.position = self.slider.carry(self.out.position, shift, body);
        self.out.yaw = ride.yaw;
        self.state.rough_ticks = ROUGH_TICKS;
        leaving.map_or(0.0, |kept| {
            (kept.dot(up) * self.delta as f32).clamp(0.0, lift)
        })
    }

    fn try_glide(&mut self, motion: Vec3, grounded: bool) -> bool {
        self.out.motion = motion;
        self.out.glided = self.state.rough_ticks == 0
            && self.slider.world.glide(self.out.position, motion, grounded);
        if self.out.glided {
            self.out.position += motion;
        }
        self.out.glided
    }

    fn walk(&mut self, mut ground: Ground, across: Vec3, ride: Ride, kept: Vec3) {
        ground.wait = count_down(ground.wait, self.delta);
        let gravity = self.tuning.jump.gravity.0 as f32;
        let across = across + self.slider.slip(ground.support, gravity) * self.delta as f32;
        if self.try_glide(across, true) {
            if let Some(anchor) = &mut ground.anchor {
                anchor.confirmed = false;
            }
            self.state.footing = Footing::Grounded(ground);
            return;
        }
        let underfoot = ground.anchor.map(|anchor| anchor.body);
        let still = underfoot.filter(|_| ride.body.is_none());
        let travel = self
            .slider
            .walk(self.out.position, across, ground.support, still);
        self.arrive(&travel);
        let Some(foothold) = travel.foothold else {
            return self
                .state
                .take_off(Cause::WalkedOff, kept.dot(self.rules.up).into());
        };
        if !travel.walls.is_empty()
            && let Some(rise) = self.slider.scramble(travel.end, across / self.delta as f32)
        {
            return self.state.take_off(Cause::WalkedOff, rise.into());
        }
        self.stand(foothold, ground.wait);
        let is_new = foothold.body != underfoot;
        if let Some(body) = foothold.body.filter(|_| is_new && ride.body.is_none()) {
            // There is no earlier pose to follow yet, so its velocity stands in for one tick.
            let shift = self.rules.across(foothold.velocity) * self.delta as f32;
            self.out.position = self.slider.carry(self.out.position, shift, body);
        }
    }

    fn fly(&mut self, across: Vec3, carried_rise: f32) {
        let Some(flight) = self.state.flight_mut() else {
            return;
        };
        let (jump, up) = (&self.tuning.jump, self.rules.up);
        let (cause, first_rise) = (flight.cause, flight.rise);
        let (height, rise) = jump.fly(flight.rise, self.delta);
        flight.rise = rise;
        flight.clock += self.delta;
        let height = height as f32 - carried_rise;
        let start = self.out.position;
        if height < 0.0 {
            stance::before_falling(self.state, start, -height, self.slider.world);
        }
        if self.try_glide(self.rules.unlocked(across + up * height), false) {
            return;
        }
        let travel = self.slider.fall(start, across, height);
        self.arrive(&travel);
        if travel.foothold.is_none() && !travel.walls.is_empty() {
            self.out.position = self
                .slider
                .follow_wall(travel.end, across, self.delta as f32);
        }
        if let Some(foothold) = travel.foothold {
            let drop = (start - travel.end).dot(up).into();
            self.out
                .events
                .push(Event::Landed(jump.speed_after_drop(first_rise, drop)));
            self.stand(
                foothold,
                if cause.is_timed() {
                    jump.landing_wait.0
                } else {
                    0.0
                },
            );
            if foothold.velocity != Vec3::ZERO && self.state.control_lock == 0.0 {
                // The ground carries it from here, so what it took from there must not skid.
                self.state.momentum = Vec3::ZERO;
            }
        } else if let Some(flight) = self
            .state
            .flight_mut()
            .filter(|_| travel.ceiling || travel.held)
        {
            flight.rise = 0.0;
            flight.cut = None;
            self.out
                .events
                .extend(travel.ceiling.then_some(Event::HitCeiling));
        }
    }

    /// Takes over where a move ended, and loses the speed that went into walls.
    fn arrive(&mut self, travel: &Travel) {
        self.out.position = travel.end;
        self.out.collided = travel.collided;
        self.out
            .events
            .extend(travel.steps.iter().map(|&height| Event::Stepped(height)));
        if travel.walls.is_empty() {
            return;
        }
        self.state.rough_ticks = 2;
        self.state.walk = travel.walls.clip(self.state.walk);
        self.state.momentum = travel.walls.clip(self.state.momentum);
        if let Some(flight) = self.state.flight_mut() {
            flight.takeoff_walk = travel.walls.clip(flight.takeoff_walk);
        }
    }

    fn stand(&mut self, foothold: Foothold, wait: f64) {
        let anchor = platform::anchor_on(foothold.body, self.slider.world);
        self.state.footing = Footing::Grounded(Ground {
            support: foothold.support,
            anchor,
            wait,
        });
        self.out.hover = foothold.hover;
        if foothold.support.kind != Surface::Level {
            self.state.rough_ticks = ROUGH_TICKS;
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
        let Some(legs) = stance::land_tucked(self.state, self.slider.world) else {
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
