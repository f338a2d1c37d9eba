//! Between a navigator and its section of a snapshot.

use super::navigator::{Navigator, Status};
use super::route::Route;
use super::turn::Turn;
use super::walker::Walker;
use crate::format::{twin_enums, v2};
use crate::navigation::search::{Cause, Leg, Setback};

twin_enums! {
    Status, v2::NavigatorStatus: Idle, Moving, Arrived, Unreachable;
    Cause, v2::SetbackCause: Blocked, Missed, Occupied;
}

impl Navigator {
    /// One that has nothing to do has no section.
    pub fn save(&self) -> Option<v2::Navigator> {
        let Walker {
            least,
            stalled,
            side,
            feels,
            ahead,
        } = self.walker;
        let Turn {
            is_mine,
            queued,
            waited,
            chances_gone,
        } = self.turn;
        let route = |route: &Route| v2::Route {
            legs: (route.legs.iter())
                .map(|it| (it.to.into(), it.link.as_ref().map(Into::into)))
                .collect(),
            goal: route.goal.into(),
            edition: route.edition,
            is_on_mesh: route.is_on_mesh,
        };
        let setback = |it: &Setback| v2::Setback {
            from: it.from.into(),
            to: it.to.into(),
            cause: it.cause.into(),
            seconds_left: it.seconds_left,
        };
        (self.status != Status::Idle || self.is_crossing()).then(|| v2::Navigator {
            status: self.status.into(),
            goal: self.goal.into(),
            near_enough: self.near_enough,
            route: self.route.as_ref().map(route),
            crossing: self.crossing.as_ref().map(Into::into),
            walker: v2::Walker {
                least,
                stalled,
                side,
                feels,
                ahead: ahead.into(),
            },
            turn: v2::LinkTurn {
                is_mine,
                queued,
                waited,
                chances_gone,
            },
            setbacks: self.setbacks.iter().map(setback).collect(),
            rest: self.rest,
            aloft: self.aloft,
            feet: self.feet.map(Into::into),
            landing: self.landing.map(Into::into),
        })
    }

    /// `stored` has been validated with the rest of its snapshot.
    pub fn load(stored: &v2::Navigator) -> Self {
        let v2::Walker {
            least,
            stalled,
            side,
            feels,
            ahead,
        } = stored.walker;
        let v2::LinkTurn {
            is_mine,
            queued,
            waited,
            chances_gone,
        } = stored.turn;
        let route = |route: &v2::Route| Route {
            legs: (route.legs.iter())
                .map(|(to, link)| Leg {
                    to: (*to).into(),
                    link: link.as_ref().map(Into::into),
                })
                .collect(),
            goal: route.goal.into(),
            edition: route.edition,
            is_on_mesh: route.is_on_mesh,
        };
        let setback = |it: &v2::Setback| Setback {
            from: it.from.into(),
            to: it.to.into(),
            cause: it.cause.into(),
            seconds_left: it.seconds_left,
        };
        Self {
            status: stored.status.into(),
            goal: stored.goal.into(),
            near_enough: stored.near_enough,
            route: stored.route.as_ref().map(route),
            crossing: stored.crossing.as_ref().map(Into::into),
            walker: Walker {
                least,
                stalled,
                side,
                feels,
                ahead: ahead.into(),
            },
            turn: Turn {
                is_mine,
                queued,
                waited,
                chances_gone,
            },
            setbacks: stored.setbacks.iter().map(setback).collect(),
            rest: stored.rest,
            aloft: stored.aloft,
            feet: stored.feet.map(Into::into),
            landing: stored.landing.map(Into::into),
            news: Vec::new(),
        }
    }
}
