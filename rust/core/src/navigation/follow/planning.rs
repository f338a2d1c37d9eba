//! When a navigator searches for a way, and when it keeps the one that it has.

use glam::Vec3;

use super::navigator::{NEW_TRIP, Navigator, Status};
use super::route::Route;
use super::steering::Steering;
use super::turn::{REHEARSAL_EFFORT, Turn};
use super::walker::{Walker, can_step};
use crate::bounded::Bounded;
use crate::navigation::search::{Cause, Leg, Setback, Way, find_way};
use crate::rollout::across;

/// Seconds from a search to the next at least, and from a look at what made it give up to the next.
const PLANNING_REST: f32 = 0.2;
const RETRY_REST: f32 = 0.5;
/// However many others want to search, it rests for no more seconds.
const LONGEST_REST: f32 = 10.0;
/// A search counts as this many nodes more than it has, for straightening its way.
const OVERHEAD: u32 = 40;
/// It gives up at this many setbacks.
pub(super) const MOST_SETBACKS: usize = 4;

impl Navigator {
    pub(super) fn keep_plan_current(&mut self, steering: &mut Steering, goal: Vec3) {
        let is_moving = self.status == Status::Moving;
        if let Some(straight) = self.route.as_mut().filter(|it| is_moving && !it.is_on_mesh) {
            (straight.legs[0].to, straight.goal) = (goal, goal);
        }
        if self.rest > 0.0 || !steering.crowd.has_time() {
            return;
        }
        let feet = steering.feet();
        if !is_moving {
            self.rest = RETRY_REST;
        }
        match &self.route {
            None => self.plan(steering, goal),
            Some(route) if route.has_lost(goal, feet) => {
                // It has one more try for a goal that has moved.
                self.setbacks.truncate(MOST_SETBACKS - 1);
                self.plan(steering, goal);
            }
            Some(route) if !route.is_on_mesh && steering.chart().has_footing(feet) => {
                self.plan(steering, goal)
            }
            Some(_)
                if !is_moving
                    && self
                        .setbacks
                        .last()
                        .is_some_and(|it| is_cleared(it, steering)) =>
            {
                self.setbacks.clear();
                self.plan(steering, goal);
            }
            Some(route) if route.edition != steering.edition() => self.review(steering, goal),
            Some(route) if !route.is_on_mesh => self.rest = RETRY_REST,
            Some(_) => {}
        }
    }

    /// Once the level has changed, it keeps its route unless that is cut or there is a better one. So a
    /// lift that stops far away changes nothing.
    fn review(&mut self, steering: &mut Steering, goal: Vec3) {
        let (edition, feet, chart) = (steering.edition(), steering.feet(), steering.chart());
        let Some(route) = &mut self.route else {
            return;
        };
        route.edition = edition;
        let Some(way) = find_way(
            &chart,
            steering.query(route.goal, self.near_enough, &self.setbacks),
        ) else {
            return self.route = self.route.take().filter(|it| !it.is_on_mesh);
        };
        let links = route.legs.iter().flat_map(|it| &it.link).count() as u32;
        steering
            .crowd
            .spend(way.effort + OVERHEAD + links * REHEARSAL_EFFORT);
        if route.is_outdone_by(&way, feet, steering.speed())
            || !route.holds(&chart, feet, steering.preferences)
        {
            self.setbacks.clear();
            self.plan(steering, goal);
        }
    }

    fn plan(&mut self, steering: &mut Steering, goal: Vec3) {
        let (feet, query) = (
            steering.feet(),
            steering.query(goal, self.near_enough, &self.setbacks),
        );
        let way = find_way(&steering.chart(), query);
        let is_on_mesh = way.is_some();
        let straight = || Way {
            legs: vec![Leg {
                to: goal,
                link: None,
            }],
            arrives: false,
            effort: 0,
        };
        let Way {
            legs,
            arrives,
            effort,
        } = way.unwrap_or_else(straight);
        let route = Route {
            legs: legs.into(),
            goal,
            edition: steering.edition(),
            is_on_mesh,
        };
        let share = steering.crowd.spend(effort + OVERHEAD) * steering.delta.as_f32();
        // A straight walk is found at once, and so can follow its goal closely.
        self.rest = share.clamp(if effort > 1 { PLANNING_REST } else { 0.0 }, LONGEST_REST);

        // A goal that moves is no progress, and no loss of it.
        let old = self.route.as_ref().filter(|it| it.is_on_mesh && is_on_mesh);
        let gain = old.map(|it| route.length(feet) - it.length(feet));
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
        if self.status == Status::Unreachable && leads_on {
            (self.status, self.walker) = (Status::Moving, Walker::default());
        }
        self.route = Some(route);
    }
}

/// Whether what was in the way has gone.
fn is_cleared(setback: &Setback, steering: &mut Steering) -> bool {
    match setback.cause {
        Cause::Blocked => can_step(steering, across(setback.to - steering.feet()), 1.0),
        Cause::Occupied => !steering.is_occupied(setback.to),
        Cause::Missed => false,
    }
}
