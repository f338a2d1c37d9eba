//! Keeping to a route, and what a navigator does when it gets no farther on it.

use glam::Vec3;

use super::navigator::{NEAREST, NEW_TRIP, Navigator, News};
use super::planning::MOST_SETBACKS;
use super::recovery::{hop_towards, place_aside};
use super::steering::Steering;
use super::turn::{Turn, Verdict};
use super::walker::Walker;
use crate::bounded::Bounded;
use crate::movement::bridge::Command;
use crate::navigation::agent::Strength;
use crate::navigation::links::{Crossing, Kind, Link};
use crate::navigation::search::{Cause, Setback};
use crate::rollout::across;

/// Seconds without progress after which it tries a hop, and then another way. With no mesh it feels
/// its way for longer.
const HOP_TIME: f32 = 0.6;
const PATIENCE: f32 = 2.0;
const BLIND_PATIENCE: f32 = 4.0;
/// It remembers a setback for this many seconds of walking.
const SETBACK_TIME: f32 = 30.0;
/// Held up by others this many metres from the end of its route, it is as near as it can get.
const HOME_STRETCH: f32 = 2.0;
/// This many others who stand round a place can shut it off, though nobody stands on it.
const RING: usize = 3;
/// A character within this many metres of where it was held up is the cause.
const ARMS_LENGTH: f32 = 1.3;

impl Navigator {
    /// `None` is standing still.
    pub(super) fn follow(&mut self, steering: &mut Steering, goal: Vec3) -> Option<Command> {
        let (route, feet, delta) = (
            self.route.as_mut()?,
            steering.feet(),
            steering.delta.as_f32(),
        );
        self.setbacks
            .iter_mut()
            .for_each(|it| it.seconds_left -= delta);
        self.setbacks.retain(|it| it.seconds_left > 0.0);
        route.pass_corners(feet, steering.speed() * delta);
        if let Some(link @ &Link { from, to, .. }) = route.leg().link.as_ref() {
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

        let (stalled, distance) = (self.walker.stalled, across(route.leg().to - feet).length());
        self.walker.note_progress(route, steering);
        let patience = if route.is_on_mesh {
            PATIENCE
        } else {
            BLIND_PATIENCE
        };
        let is_against_wall = stalled > HOP_TIME && distance < steering.agent.profile.radius;
        if route.is_on_last_leg() && (distance < NEAREST / 2.0 || is_against_wall) {
            return self.finish(goal, feet);
        } else if stalled > patience {
            return self.lose_patience(steering);
        } else if stalled <= HOP_TIME && self.walker.stalled > HOP_TIME {
            return self.improvise(steering, goal);
        }
        let velocity = self
            .walker
            .head_for(route, self.turn.is_settling(), goal, steering);
        Some(steering.walk(velocity))
    }

    /// It will look for another way, unless it has had too many.
    pub(super) fn set_back(&mut self, from: Vec3, to: Vec3, cause: Cause) -> Option<Command> {
        self.remember(from, to, cause);
        match self.setbacks.len() < MOST_SETBACKS {
            true => (self.route, self.rest) = (None, 0.0),
            false => self.give_up(),
        }
        None
    }

    fn remember(&mut self, from: Vec3, to: Vec3, cause: Cause) {
        self.setbacks.push(Setback {
            from,
            to,
            cause,
            seconds_left: SETBACK_TIME,
        });
        (self.walker, self.turn) = (Walker::default(), Turn::default());
    }

    fn set_out(&mut self, link: Link, steering: &mut Steering) -> Command {
        let news = (link.kind != Kind::Walk).then_some(News::MoveStarted(link.kind));
        self.news.extend(news);
        let level = steering.level(Strength::Full);
        let (mover, now) = steering.read(&level);
        self.turn = Turn::default();
        self.crossing
            .insert(Crossing::new(link))
            .command(&level, &mover, &now)
    }

    /// For one who has just been held up: it hops over a thing, or makes room behind a crowd at its goal.
    fn improvise(&mut self, steering: &mut Steering, goal: Vec3) -> Option<Command> {
        let (route, feet) = (self.route.as_mut()?, steering.feet());
        let corner = route.leg().to;
        if !steering.is_occupied(self.walker.ahead) {
            let link = hop_towards(steering, corner, route.is_on_mesh)?;
            self.route = None;
            return Some(self.set_out(link, steering));
        }
        (route.is_on_last_leg() && corner.distance(feet) < HOME_STRETCH).then_some(())?;
        route.legs[0].to = place_aside(steering, self.landing?, goal)?;
        self.remember(feet, corner, Cause::Occupied);
        None
    }

    /// At the end of its route, and not near enough.
    fn finish(&mut self, goal: Vec3, feet: Vec3) -> Option<Command> {
        let route = self.route.as_ref()?;
        let (end, drift) = (route.leg().to, route.goal.distance(goal));
        let is_astray = route.is_on_mesh && (end.y - feet.y).abs() > 1.0;
        let is_almost_there =
            end.distance(goal) < self.near_enough + NEW_TRIP && !self.walker.is_held_up();
        match is_astray
            || drift > NEW_TRIP && route.has_lost(goal, feet)
            || is_almost_there && drift > NEAREST
        {
            true => self.route = None,
            false => self.give_up(),
        }
        None
    }

    fn lose_patience(&mut self, steering: &Steering) -> Option<Command> {
        let (route, feet, ahead) = (self.route.as_ref()?, steering.feet(), self.walker.ahead);
        let (leg, near) = (
            route.leg(),
            steering.crowd.near(steering.me(ahead, Vec3::ZERO)),
        );
        let is_close = leg.to.distance(feet) < HOME_STRETCH;
        let is_home = is_close && route.is_on_last_leg() && steering.is_occupied(leg.to);
        let ring = ring_round(leg.to, steering).filter(|_| {
            route.is_on_last_leg() && leg.to.distance(feet) < HOME_STRETCH + self.near_enough
        });
        let in_the_way = near
            .map(|it| it.feet)
            .filter(|it| it.distance(ahead) < ARMS_LENGTH);
        let nearest =
            in_the_way.min_by(|one, other| one.distance(ahead).total_cmp(&other.distance(ahead)));
        let (from, to, cause) = match (&leg.link, ring.or(nearest)) {
            (Some(link), _) if is_close => (link.from, link.to, Cause::Occupied),
            _ if is_home => (feet, leg.to, Cause::Occupied),
            (_, Some(character)) => (feet, character, Cause::Occupied),
            (_, None) => (feet, ahead, Cause::Blocked),
        };
        if is_home || ring.is_some() || !route.is_on_mesh {
            self.remember(from, to, cause);
            self.give_up();
            return None;
        }
        self.set_back(from, to, cause)
    }
}

/// Where the nearest is of those who stand between it and `place`, if they are enough to shut that off.
fn ring_round(place: Vec3, steering: &Steering) -> Option<Vec3> {
    let feet = steering.feet();
    let around = steering
        .crowd
        .near(steering.me(place, Vec3::ZERO))
        .map(|it| it.feet);
    let ring: Vec<_> = around
        .filter(|it| it.distance(place) < feet.distance(place))
        .collect();
    let by_distance =
        |one: &&Vec3, other: &&Vec3| one.distance(feet).total_cmp(&other.distance(feet));
    ring.iter()
        .min_by(by_distance)
        .copied()
        .filter(|_| ring.len() >= RING)
}
