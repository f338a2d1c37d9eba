//! One mover's trip, step by step. Its planning and its following have files of their own.

use glam::Vec3;

use super::crowd::Claim;
use super::recovery::{leave_hold, way_off_head};
use super::route::{DRIFT, Route};
use super::steering::Steering;
use super::turn::Turn;
use super::walker::Walker;
use crate::bounded::Bounded;
use crate::movement::Input;
use crate::movement::bridge::Command;
use crate::navigation::agent::{Agent, Strength};
use crate::navigation::links::{Crossing, Kind, Link, Progress};
use crate::navigation::search::{Cause, Setback};
use crate::rollout::{Support, across};

/// A place that is this many metres from the last one is a new trip, and not the same goal moving.
pub(super) const NEW_TRIP: f32 = 0.5;
/// No mover can stop nearer than this many metres to a place.
pub(super) const NEAREST: f32 = 0.05;
/// Within this many metres of the end of a link, it is in the way of the next to come.
const LANDING: f32 = 1.2;
/// A flight of more seconds, or a shift of more metres in one step, has taken it off its route.
const STUMBLE_TIME: f32 = 0.4;
const TELEPORT: f32 = 1.5;
/// After this many seconds with no footing it gives up, until it has one again.
const HELPLESS_TIME: f32 = 10.0;
/// It steps off a head at this many metres a second.
const CAREFUL_SPEED: f32 = 2.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Idle,
    Moving,
    Arrived,
    Unreachable,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum News {
    Arrived,
    GaveUp,
    MoveStarted(Kind),
}

/// The input for one step. It is global.
pub struct Order {
    pub command: Command,
    /// Whether it has the crouch and the sprint button too, which are else the script's.
    crouches: bool,
    sprints: bool,
}

impl Order {
    /// The step's input, in place of the mover's `own`.
    pub fn input(&self, own: Input) -> Input {
        let input = self.command.input;
        Input {
            crouch: if self.crouches {
                input.crouch
            } else {
                own.crouch
            },
            sprint: if self.sprints {
                input.sprint
            } else {
                own.sprint
            },
            ..input
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Navigator {
    pub(super) status: Status,
    /// Global.
    pub(super) goal: Vec3,
    pub(super) near_enough: f32,
    pub(super) route: Option<Route>,
    pub(super) crossing: Option<Crossing>,
    pub(super) walker: Walker,
    pub(super) turn: Turn,
    pub(super) setbacks: Vec<Setback>,
    /// In seconds: until it may plan again, and since it last stood.
    pub(super) rest: f32,
    pub(super) aloft: f32,
    /// As of its last step.
    pub(super) feet: Option<Vec3>,
    /// Where its last link ended, while it is in the way there.
    pub(super) landing: Option<Vec3>,
    /// What is yet to be told.
    pub news: Vec<News>,
}

impl Navigator {
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it is in the middle of a leap or a climb, which it will finish whatever it is told.
    pub fn is_crossing(&self) -> bool {
        self.crossing.is_some()
    }

    /// Whether [`Self::step`] has anything to do.
    pub fn is_busy(&self) -> bool {
        matches!(self.status, Status::Moving | Status::Unreachable) || self.is_crossing()
    }

    pub fn is_under_way(&self) -> bool {
        self.status == Status::Moving || self.is_crossing()
    }

    /// With how near is near enough.
    pub fn goal(&self) -> (Vec3, f32) {
        (self.goal, self.near_enough)
    }

    /// `distance` is that of the mover from `goal`.
    pub fn go_to(&mut self, goal: Vec3, near_enough: f32, distance: impl FnOnce() -> f32) {
        let (shift, near_enough) = (goal.distance(self.goal), near_enough.max(NEAREST));
        // It has braked since it arrived.
        let slack = if shift == 0.0 && near_enough >= self.near_enough {
            DRIFT
        } else {
            0.0
        };
        let sets_out = match self.status {
            Status::Idle => true,
            Status::Moving => false,
            Status::Arrived => shift > NEW_TRIP || distance() > near_enough + slack,
            Status::Unreachable => shift > NEW_TRIP,
        };
        if sets_out {
            self.stop();
            self.status = Status::Moving;
        }
        (self.goal, self.near_enough) = (goal, near_enough);
    }

    pub fn stop(&mut self) {
        let (crossing, news) = (self.crossing.take(), std::mem::take(&mut self.news));
        *self = Self {
            feet: self.feet.filter(|_| crossing.is_some()),
            crossing,
            news,
            ..Self::default()
        };
    }

    /// For a mover that cannot be steered at all.
    pub fn abandon(&mut self) {
        self.interrupt();
        if self.status == Status::Moving {
            self.give_up();
        }
    }

    /// For a mover that has been put elsewhere. It keeps its goal.
    pub fn interrupt(&mut self) {
        (self.crossing, self.route, self.feet, self.rest) = (None, None, None, 0.0);
        (self.walker, self.turn) = Default::default();
        self.setbacks.clear();
    }

    pub fn claim(&self) -> Option<Claim> {
        let awaited = || {
            self.route
                .as_ref()
                .filter(|_| self.turn.is_mine)?
                .leg()
                .link
                .as_ref()
        };
        let link = self.crossing.as_ref().map(|it| &it.link).or_else(awaited)?;
        Some(Claim {
            from: link.from,
            to: link.to,
            feet: self.feet?,
        })
    }

    /// Global. It is empty while it has no plan.
    pub fn route(&self, agent: &Agent) -> Vec<Vec3> {
        let is_current = self.status == Status::Moving && !self.lacks_plan(agent);
        let ahead = self
            .route
            .iter()
            .filter(|_| is_current)
            .flat_map(Route::points);
        let points = self.crossing.iter().map(|it| it.link.to).chain(ahead);
        points.map(|it| agent.upright.outward(it)).collect()
    }

    /// Whether it is to go somewhere, and has not planned how.
    pub fn lacks_plan(&self, agent: &Agent) -> bool {
        let is_for_goal = |it: &Route| {
            let (goal, feet) = (
                agent.upright.inward(self.goal),
                self.feet.unwrap_or(it.goal),
            );
            it.goal.distance(goal) < NEW_TRIP || !it.has_lost(goal, feet)
        };
        self.status == Status::Moving && !self.route.as_ref().is_some_and(is_for_goal)
    }

    /// `None` leaves the input to the mover.
    pub fn step(&mut self, steering: &mut Steering) -> Option<Order> {
        let (feet, delta) = (steering.feet(), steering.delta.as_f32());
        let stride = steering.velocity().length() * delta;
        if self
            .feet
            .is_some_and(|it| it.distance(feet) > TELEPORT + 2.0 * stride)
        {
            self.interrupt();
        }
        (self.feet, self.rest) = (Some(feet), (self.rest - delta).max(0.0));
        let mut command = self.cross(steering).or_else(|| self.travel(steering))?;
        command.input.direction = steering.agent.upright.outward(command.input.direction);
        let sprint_matters = steering.agent.profile.tuning.walk.sprint_speed_scale.get() != 1.0;
        Some(Order {
            command,
            crouches: self.is_crossing() || command.input.crouch,
            sprints: self.is_crossing() && sprint_matters,
        })
    }

    fn cross(&mut self, steering: &mut Steering) -> Option<Command> {
        let crossing = self.crossing.as_mut()?;
        if self.turn.waits_to_climb(crossing, steering) {
            return Some(Command::default());
        }
        let level = steering.level(Strength::Full);
        let (mover, now) = steering.read(&level);
        let stopping_distance = now.velocity.length_squared() / steering.braking();
        let progress =
            match self.status == Status::Idle && crossing.can_abort(&now, stopping_distance) {
                true => Progress::Done,
                false => crossing.advance(&level, &now),
            };
        if progress == Progress::UnderWay {
            return Some(crossing.command(&level, &mover, &now));
        }
        let Link { from, to, .. } = self.crossing.take()?.link;
        (self.walker, self.turn, self.aloft) = Default::default();
        self.landing = Some(to);
        if progress == Progress::Missed && self.status == Status::Moving {
            self.set_back(from, to, Cause::Missed);
        }
        None
    }

    fn travel(&mut self, steering: &mut Steering) -> Option<Command> {
        self.is_busy().then_some(())?;
        let (feet, goal) = (steering.feet(), steering.agent.upright.inward(self.goal));
        let support = steering.support();
        if let None | Some(Support::Grip) = support {
            self.aloft += steering.delta.as_f32();
            if self.aloft > HELPLESS_TIME {
                self.abandon();
            }
            let corner = self.route.as_ref().map_or(feet, |it| it.leg().to);
            return (self.status == Status::Moving).then(|| match support {
                Some(_) => leave_hold(steering, self.aloft),
                None => steering.walk(across(corner - feet) * steering.speed() * 4.0),
            });
        }
        if std::mem::take(&mut self.aloft) > STUMBLE_TIME {
            self.route = None;
        }
        self.landing.take_if(|it| it.distance(feet) > LANDING);
        if steering.agent.distance(feet, goal) <= self.near_enough && !self.makes_room(steering) {
            (self.status, self.route, self.feet) = (Status::Arrived, None, None);
            self.news.push(News::Arrived);
            return None;
        }
        if let Some(way) = (self.status == Status::Moving)
            .then(|| way_off_head(steering))
            .flatten()
        {
            self.route = None;
            return Some(steering.walk(way * steering.speed().min(CAREFUL_SPEED)));
        }
        self.keep_plan_current(steering, goal);
        (self.status == Status::Moving).then_some(())?;

        let command = self.follow(steering, goal).unwrap_or_default();
        (self.status == Status::Moving).then_some(command)
    }

    /// Whether it walks on, though it is near enough, for somebody who follows it over a link.
    fn makes_room(&self, steering: &Steering) -> bool {
        self.status == Status::Moving
            && !self.walker.is_held_up()
            && self.landing.is_some_and(|it| steering.crowd.is_awaited(it))
            && self
                .route
                .as_ref()
                .is_some_and(|it| it.length(steering.feet()) > DRIFT)
    }

    pub(super) fn give_up(&mut self) {
        self.status = Status::Unreachable;
        self.news.push(News::GaveUp);
    }
}
