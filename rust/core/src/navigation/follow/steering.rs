//! All that a navigator is given for one step.

use glam::Vec3;

use super::crowd::{Character, Crowd};
use crate::bounded::{Bounded, Delta};
use crate::geometry::Body;
use crate::movement::bridge::{Command, Mover, State, World};
use crate::movement::{Input, Tuning, own_speed};
use crate::navigation::agent::{Agent, Strength};
use crate::navigation::atlas::{Atlas, Chart};
use crate::navigation::search::{Preferences, Query, Setback};
use crate::rollout::{Gait, Level, Reading, Runner, Support};
use crate::stealth::bridge::Exposure;

/// The real mover, for the few steps that need more of it than a [`Moment`] has.
pub trait Host {
    fn copy(&mut self) -> Mover;

    fn with_world(&mut self, action: &mut dyn FnMut(&mut dyn World));
}

/// The mover before a step. It is global.
#[derive(Clone, Copy)]
pub struct Moment {
    pub id: i64,
    pub position: Vec3,
    pub state: State,
    /// Of its walk at a full stick, as its script has it crouch, sprint or hurry.
    pub top_speed: f32,
}

pub struct Steering<'a> {
    pub atlas: &'a Atlas,
    pub agent: &'a Agent,
    pub layers: u32,
    pub preferences: Preferences,
    pub now: Moment,
    pub delta: Delta,
    pub crowd: &'a mut Crowd,
    pub host: &'a mut dyn Host,
}

impl Moment {
    /// `sprint` is whether its script or its player holds that button.
    pub fn new(id: i64, position: Vec3, state: State, tuning: &Tuning, sprint: bool) -> Self {
        let top_speed = own_speed(
            &state,
            &tuning.walk,
            &Input {
                sprint,
                ..Input::default()
            },
        );
        Self {
            id,
            position,
            state,
            top_speed,
        }
    }
}

impl<'a> Steering<'a> {
    pub(super) fn feet(&self) -> Vec3 {
        self.agent.feet_at(self.now.position)
    }

    pub(super) fn velocity(&self) -> Vec3 {
        self.agent.upright.inward(self.now.state.velocity())
    }

    pub(super) fn speed(&self) -> f32 {
        self.now.top_speed.max(0.01)
    }

    /// The least that it can count on, in metres a second squared.
    pub(super) fn braking(&self) -> f32 {
        let walk = &self.agent.profile.tuning.walk;
        0.8 * self.speed() / walk.braking_time.as_f32().max(self.delta.as_f32())
    }

    pub(super) fn support(&self) -> Option<Support> {
        let is_water = |body: &Body| {
            body.area()
                .and_then(|it| it.zone)
                .is_some_and(|it| it.water)
        };
        let floats = |depth: f32| {
            self.atlas
                .terrain
                .is_in_area(self.feet() + Vec3::Y * depth * 0.7, 0.01, is_water)
        };
        match self.now.state {
            state if state.is_grounded() => Some(Support::Ground),
            state if state.platform().is_some() => Some(Support::Grip),
            _ => self
                .agent
                .float_depth
                .is_some_and(floats)
                .then_some(Support::Water),
        }
    }

    /// As it would be at `feet`, with this velocity.
    pub(super) fn me(&self, feet: Vec3, velocity: Vec3) -> Character {
        let profile = &self.agent.profile;
        Character {
            id: self.now.id,
            feet,
            velocity,
            radius: profile.radius,
            height: profile.height,
        }
    }

    /// Whether somebody would be in its way with its feet at `place`.
    pub(super) fn is_occupied(&self, place: Vec3) -> bool {
        self.crowd
            .occupants(self.me(place, Vec3::ZERO))
            .next()
            .is_some()
    }

    pub(super) fn chart(&self) -> Chart<'a> {
        self.atlas.chart_at(self.agent, self.layers, self.feet())
    }

    /// It changes with whatever a route was planned for, but its ends.
    pub(super) fn edition(&self) -> u64 {
        let Preferences {
            max_drop,
            leap_cost,
        } = self.preferences;
        let parts = [
            self.agent.digest(),
            self.layers.into(),
            max_drop.get().to_bits(),
            leap_cost.get().to_bits(),
        ];
        parts
            .into_iter()
            .fold(self.atlas.terrain.edition(), |sum, it| {
                sum.rotate_left(11) ^ it
            })
    }

    pub(super) fn query<'b>(
        &self,
        goal: Vec3,
        near_enough: f32,
        setbacks: &'b [Setback],
    ) -> Query<'b> {
        Query {
            from: self.feet(),
            goal,
            near_enough,
            speed: self.speed(),
            preferences: self.preferences,
            setbacks,
        }
    }

    pub(super) fn level(&self, strength: Strength) -> Level {
        self.agent.level(&self.atlas.terrain, strength, self.delta)
    }

    pub(super) fn read(&mut self, level: &Level) -> (Mover, Reading) {
        let runner = Runner::new(level, self.host.copy(), Exposure::default(), 0);
        (runner.mover, runner.reading)
    }

    /// The input that walks at `velocity`, or as near to it as the stick can.
    pub(super) fn walk(&self, velocity: Vec3) -> Command {
        let profile = &self.agent.profile;
        let least = 1.05 * profile.tuning.stick.dead_zone.as_f32();
        let (way, share) = (velocity / self.speed()).normalize_and_length();
        let wanted = if share > 1e-3 {
            way * share.max(least)
        } else {
            Vec3::ZERO
        };
        let as_planned = self.velocity() * profile.top_speed(Gait::Walk) / self.speed();
        let input = Input {
            direction: profile.stick(wanted, as_planned, Gait::Walk),
            ..Input::default()
        };
        Command {
            input,
            ..Command::default()
        }
    }
}
