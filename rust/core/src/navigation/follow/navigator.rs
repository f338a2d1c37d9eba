//! One mover's trip: planning it, following the plan, and knowing when to give up.

use glam::Vec3;

use super::crowd::Claim;
use super::recovery::{hop_towards, leave_hold, place_aside, way_off_head};
use super::route::Route;
use super::steering::Steering;
use super::turn::{Turn, Verdict};
use super::walker::{Walker, can_step};
use crate::bounded::Bounded;
use crate::movement::Input;
use crate::movement::bridge::Command;
use crate::navigation::agent::{Agent, Strength};
use crate::navigation::links::{Crossing, Kind, Link, Progress};
use crate::navigation::search::{Cause, Leg, Setback, Way, find_way};
use crate::rollout::{Support, across};

/// A place that is this many metres from the last one is a new trip, and not the same goal moving.
const NEW_TRIP: f32 = 0.5;
/// No mover can stop nearer than this many metres to a place.
const NEAREST: f32 = 0.05;
/// It plans again for a goal that has moved by this many metres, or by this share of its distance.
const DRIFT: f32 = 0.25;
const DRIFT_SHARE: f32 = 0.1;
/// Seconds from a search to the next at least, and from a look at what made it give up to the next.
const PLANNING_REST: f32 = 0.2;
const RETRY_REST: f32 = 0.5;
/// However many others want to search, it rests for no more seconds.
const LONGEST_REST: f32 = 10.0;
/// A search counts as this many nodes more than it has, for straightening its way.
const OVERHEAD: u32 = 40;
/// Seconds without progress after which it tries a hop, and then another way. With no mesh it feels
/// its way for longer.
const HOP_TIME: f32 = 0.6;
const PATIENCE: f32 = 2.0;
const BLIND_PATIENCE: f32 = 4.0;
/// It gives up at this many setbacks, each of which it remembers for this many seconds.
const MOST_SETBACKS: usize = 4;
const SETBACK_TIME: f32 = 30.0;
/// Held up this many metres from the end of its route, it is as near as it can get.
const HOME_STRETCH: f32 = 2.0;
/// Within this many metres of the end of a link, it is in the way of the next to come.
const LANDING: f32 = 1.2;
/// A flight of more seconds, or a shift of more metres in one step, has taken it off its route.
const STUMBLE_TIME: f32 = 0.4;
const TELEPORT: f32 = 1.5;
/// After this many seconds with no footing it gives up, until it has one again.
const HELPLESS_TIME: f32 = 10.0;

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
        let ahead = self
            .route
            .iter()
            .filter(|_| self.status == Status::Moving)
            .flat_map(Route::points);
        let points = self.crossing.iter().map(|it| it.link.to).chain(ahead);
        points.map(|it| agent.upright.outward(it)).collect()
    }

    /// Whether it is to go somewhere, and has not planned how.
    pub fn lacks_plan(&self) -> bool {
        self.status == Status::Moving && self.route.is_none()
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
            return Some(steering.walk(way * steering.speed().min(2.0)));
        }
        if self.rest == 0.0 && steering.crowd.has_time() {
            match self.wants_a_plan(steering, goal) {
                true => self.plan(steering, goal),
                false => self.review(steering, goal),
            }
        }
        (self.status == Status::Moving).then_some(())?;
        for setback in &mut self.setbacks {
            setback.seconds_left -= steering.delta.as_f32();
        }
        self.setbacks.retain(|it| it.seconds_left > 0.0);
        let command = self.follow(steering, goal).unwrap_or_default();
        (self.status == Status::Moving).then_some(command)
    }

    /// Whether it walks on, though it is near enough, for somebody who follows it over a link.
    fn makes_room(&self, steering: &Steering) -> bool {
        self.status == Status::Moving
            && self.walker.stalled < HOP_TIME / 2.0
            && self.landing.is_some_and(|it| steering.crowd.is_awaited(it))
            && self
                .route
                .as_ref()
                .is_some_and(|it| it.length(steering.feet()) > DRIFT)
    }

    fn wants_a_plan(&mut self, steering: &mut Steering, goal: Vec3) -> bool {
        let Some(route) = &self.route else {
            return true;
        };
        let drift = DRIFT.max(DRIFT_SHARE * goal.distance(steering.feet()));
        if route.goal.distance(goal) > drift {
            return true;
        } else if self.status == Status::Moving {
            return !route.is_on_mesh;
        } else if !route.is_on_mesh && steering.chart().has_footing(steering.feet()) {
            return true;
        }
        self.rest = RETRY_REST;
        let is_cleared = self.setbacks.last().is_some_and(|it| match it.cause {
            Cause::Blocked => can_step(
                steering,
                across(it.to - it.from).normalize_or_zero() / 2.0,
                1.0,
            ),
            Cause::Occupied => steering
                .crowd
                .occupants(steering.me(it.to, Vec3::ZERO))
                .next()
                .is_none(),
            Cause::Missed => false,
        });
        self.setbacks.retain(|_| !is_cleared);
        is_cleared
    }

    /// Once the level has changed, it keeps its route unless that is cut or there is a better one. So a
    /// lift that stops far away changes nothing.
    fn review(&mut self, steering: &mut Steering, goal: Vec3) {
        let (edition, feet) = (steering.edition(), steering.feet());
        let Some(route) = self.route.as_mut().filter(|it| it.edition != edition) else {
            return;
        };
        let (chart, speed) = (steering.chart(), steering.speed());
        let way = find_way(
            &chart,
            steering.query(route.goal, self.near_enough, &self.setbacks),
        );
        steering
            .crowd
            .spend(way.as_ref().map_or(0, |it| it.effort) + OVERHEAD);
        route.edition = edition;
        if way.is_some_and(|it| route.is_outdone_by(&it, feet, speed))
            || !route.holds(&chart, feet, steering.preferences)
        {
            self.setbacks.clear();
            self.plan(steering, goal);
        }
    }

    fn plan(&mut self, steering: &mut Steering, goal: Vec3) {
        let feet = steering.feet();
        let way = find_way(
            &steering.chart(),
            steering.query(goal, self.near_enough, &self.setbacks),
        );
        let (is_on_mesh, effort) = (way.is_some(), way.as_ref().map_or(0, |it| it.effort));
        let Way { legs, arrives, .. } = way.unwrap_or_else(|| Way {
            legs: vec![Leg {
                to: goal,
                link: None,
            }],
            arrives: false,
            effort,
        });
        let route = Route {
            legs: legs.into(),
            goal,
            edition: steering.edition(),
            is_on_mesh,
        };
        let share = steering.crowd.spend(effort + OVERHEAD) * steering.delta.as_f32();
        let least = match effort {
            0 => RETRY_REST,
            1 => 0.0,
            _ => PLANNING_REST,
        };
        self.rest = share.clamp(least, LONGEST_REST);

        // A goal that moves is no progress, and no loss of it.
        let gain = self
            .route
            .as_ref()
            .map(|it| route.length(feet) - it.length(feet));
        self.walker.least = self
            .walker
            .least
            .zip(gain)
            .map(|(least, gain)| least + gain);
        let start_of_link = |it: &Route| it.leg().link.as_ref().map(|it| it.from);
        if self.route.as_ref().and_then(start_of_link) != start_of_link(&route) {
            self.turn = Turn::default();
        }
        let leads_on = arrives || route.length(feet) > NEW_TRIP + steering.agent.profile.radius;
        if self.status == Status::Unreachable && leads_on && self.setbacks.len() < MOST_SETBACKS {
            (self.status, self.walker) = (Status::Moving, Walker::default());
        } else if self.status == Status::Unreachable
            && self
                .route
                .as_ref()
                .is_some_and(|it| it.goal.distance(goal) > DRIFT)
        {
            // One more try, for a goal that has moved.
            self.setbacks.truncate(MOST_SETBACKS - 1);
        }
        self.route = Some(route);
    }

    /// `None` is standing still.
    fn follow(&mut self, steering: &mut Steering, goal: Vec3) -> Option<Command> {
        let (route, feet) = (self.route.as_mut()?, steering.feet());
        route.pass_corners(feet, steering.speed() * steering.delta.as_f32());
        let corner = route.leg().to;
        if let Some(link) = &route.leg().link {
            let (from, to) = (link.from, link.to);
            match self.turn.consider(link, goal, &self.walker, steering) {
                Verdict::Approach => {}
                Verdict::Wait => return None,
                Verdict::Go(link) => {
                    route.legs.pop_front();
                    return Some(self.set_out(link, steering));
                }
                Verdict::Refuse(cause) => return self.set_back(from, to, cause),
            }
        }

        let (stalled, distance) = (self.walker.stalled, across(corner - feet).length());
        self.walker.note_progress(route, steering);
        let is_against_wall = stalled > HOP_TIME && distance < steering.agent.profile.radius;
        if route.is_on_last_leg() && (distance < NEAREST / 2.0 || is_against_wall) {
            return self.finish(goal, feet);
        } else if stalled
            > if route.is_on_mesh {
                PATIENCE
            } else {
                BLIND_PATIENCE
            }
        {
            return self.lose_patience(steering);
        } else if stalled <= HOP_TIME && self.walker.stalled > HOP_TIME {
            let is_crowded = steering
                .crowd
                .occupants(steering.me(self.walker.ahead, Vec3::ZERO))
                .next()
                .is_some();
            let is_home = is_crowded && route.is_on_last_leg() && distance < HOME_STRETCH;
            if let Some(place) = self
                .landing
                .filter(|_| is_home)
                .and_then(|it| place_aside(steering, it, goal))
            {
                (route.legs[0].to, self.walker) = (place, Walker::default());
                self.setbacks.push(Setback {
                    from: feet,
                    to: corner,
                    cause: Cause::Occupied,
                    seconds_left: SETBACK_TIME,
                });
            } else if !is_crowded
                && let Some(link) = hop_towards(steering, corner, route.is_on_mesh)
            {
                self.route = None;
                return Some(self.set_out(link, steering));
            }
        }
        let velocity = self
            .walker
            .head_for(route, self.turn.is_settling(), goal, steering);
        Some(steering.walk(velocity))
    }

    fn set_out(&mut self, link: Link, steering: &mut Steering) -> Command {
        self.news
            .extend((link.kind != Kind::Walk).then_some(News::MoveStarted(link.kind)));
        let (crossing, level) = (
            self.crossing.insert(Crossing::new(link)),
            steering.level(Strength::Full),
        );
        let (mover, now) = steering.read(&level);
        self.turn = Turn::default();
        crossing.command(&level, &mover, &now)
    }

    /// At the end of its route, and not near enough.
    fn finish(&mut self, goal: Vec3, feet: Vec3) -> Option<Command> {
        let route = self.route.as_ref()?;
        let is_astray = route.is_on_mesh && (route.leg().to.y - feet.y).abs() > 1.0;
        if is_astray
            || self.walker.stalled < HOP_TIME
                && route.goal.distance(goal) > NEAREST
                && !self.is_hopeless(goal)
        {
            self.route = None;
        } else {
            self.give_up();
        }
        None
    }

    /// Whether its route ends so far from `goal` that no drift of that could matter.
    fn is_hopeless(&self, goal: Vec3) -> bool {
        self.route
            .as_ref()
            .is_some_and(|it| it.leg().to.distance(goal) > self.near_enough + NEW_TRIP)
    }

    fn lose_patience(&mut self, steering: &Steering) -> Option<Command> {
        let (route, feet) = (self.route.as_ref()?, steering.feet());
        let (leg, is_blind) = (route.leg().clone(), !route.is_on_mesh);
        let ahead = self.walker.ahead;
        let near = steering
            .crowd
            .near(steering.me(ahead, Vec3::ZERO))
            .map(|it| it.feet);
        let nearest =
            near.min_by(|one, other| one.distance(ahead).total_cmp(&other.distance(ahead)));
        let ahead = nearest
            .filter(|it| it.distance(ahead) < HOME_STRETCH)
            .unwrap_or(ahead);
        let is_occupied = steering
            .crowd
            .occupants(steering.me(leg.to, Vec3::ZERO))
            .next()
            .is_some();
        let is_final =
            is_blind || route.is_on_last_leg() && is_occupied && route.length(feet) < HOME_STRETCH;
        let (from, to, cause) = match leg.link {
            Some(link) if link.from.distance(feet) < HOME_STRETCH => {
                (link.from, link.to, Cause::Occupied)
            }
            None if is_final && is_occupied => (feet, leg.to, Cause::Occupied),
            _ => (feet, ahead, Cause::Blocked),
        };
        self.setbacks.push(Setback {
            from,
            to,
            cause,
            seconds_left: SETBACK_TIME,
        });
        self.start_over(is_final)
    }

    fn set_back(&mut self, from: Vec3, to: Vec3, cause: Cause) -> Option<Command> {
        self.setbacks.push(Setback {
            from,
            to,
            cause,
            seconds_left: SETBACK_TIME,
        });
        self.start_over(false)
    }

    fn start_over(&mut self, is_final: bool) -> Option<Command> {
        (self.walker, self.turn, self.rest) = Default::default();
        match is_final || self.setbacks.len() >= MOST_SETBACKS {
            true => self.give_up(),
            false => self.route = None,
        }
        None
    }

    fn give_up(&mut self) {
        self.status = Status::Unreachable;
        self.news.push(News::GaveUp);
    }
}
