//! Telling one state of a level from another, so that each is searched once, by whatever events and
//! in whatever order it comes about.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::events::Change;
use super::search::{Search, Subject};
use crate::rollout::{Level, Profile};

/// The look of a thing that is still on the move, or has no look.
const UNSETTLED: u64 = 2;
/// A body has come to rest if it has not changed for this many seconds.
const REST_TIME: f32 = 0.5;

#[derive(Clone)]
pub(super) struct State {
    /// Each thing that is not as it was at first: how it looks, and the event that made it so.
    changed: BTreeMap<Subject, (u64, usize)>,
    profile: Profile,
    /// The last event, and whether the player has to go on from there to profit by it.
    cause: Option<usize>,
    is_fleeting: bool,
    /// How each body comes to rest if the player does nothing.
    first_looks: Rc<[u64]>,
}

/// A state that has been searched.
pub(super) struct Known {
    state: State,
    marks: BTreeSet<usize>,
}

impl State {
    pub fn first(level: &Level) -> Self {
        let bodies = level.geometry().indices();
        Self {
            changed: BTreeMap::new(),
            profile: level.profile.clone(),
            cause: None,
            is_fleeting: false,
            first_looks: bodies.map(|it| last_look(level, it)).collect(),
        }
    }

    pub fn after(&self, change: &Change, cause: usize) -> Self {
        let (next, lasting, mut changed) =
            (&change.world.level, &change.subjects, self.changed.clone());
        for &subject in lasting {
            let (look, first) = match subject {
                Subject::Body(it) => (last_look(next, it), self.first_looks.get(it).copied()),
                _ => (UNSETTLED, None),
            };
            match look != UNSETTLED && look == first.unwrap_or(0) {
                true => changed.remove(&subject),
                false => changed.insert(subject, (look, cause)),
            };
        }
        Self {
            is_fleeting: change.has_moved_player
                || lasting.is_empty() && next.profile == self.profile,
            changed,
            profile: next.profile.clone(),
            cause: Some(cause),
            first_looks: self.first_looks.clone(),
        }
    }

    /// Whether something in its `level` that an event has changed goes back by itself.
    pub fn is_timed(&self, level: &Level) -> bool {
        let goes_back = |&body: &usize| {
            let (look, first) = (last_look(level, body), self.first_looks.get(body));
            let before = level.geometry().track(body).last_change();
            look != UNSETTLED
                && first == Some(&look)
                && level
                    .geometry()
                    .first_state(body)
                    .is_none_or(|it| it.shapes_the_way())
                && before > level.start
        };
        self.cause.is_some() && level.geometry().changing().iter().any(goes_back)
    }
}

impl Known {
    pub fn of(state: &State, level: &Level, survey: &Search) -> Self {
        Self {
            state: State {
                is_fleeting: state.is_fleeting || state.is_timed(level),
                ..state.clone()
            },
            marks: survey.ways.keys().copied().collect(),
        }
    }

    /// Whether a search of `other` would find nothing that this one's has not.
    pub fn covers(&self, other: &State) -> bool {
        let own = &self.state;
        let can_walk_there = !own.is_fleeting
            && !other.is_fleeting
            && other.cause.is_some_and(|it| self.marks.contains(&it));
        own.changed == other.changed
            && own.profile == other.profile
            && (own.cause == other.cause && own.is_fleeting >= other.is_fleeting || can_walk_there)
    }
}

fn last_look(level: &Level, body: usize) -> u64 {
    let (geometry, end) = (level.geometry(), level.timeline.end());
    let track = geometry
        .indices()
        .contains(&body)
        .then(|| geometry.track(body));
    track.map_or(0, |it| {
        match it.last_change() + level.ticks(REST_TIME) > end {
            true => UNSETTLED,
            false => it.look_at(end),
        }
    })
}
