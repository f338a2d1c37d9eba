//! Noticing what is not the same in each load of a level.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::route::{Bounds, Problem, Rejection, Tick};

use crate::judge::words;
use crate::route::scene::{Cast, Role, Thing};
use crate::support::ToGlam;

/// Ticks between two samples, and the first, by which things have settled.
const SAMPLE_TICKS: u32 = 30;
const FIRST_SAMPLE: u32 = 3;
/// A body may be this many metres off. A guard may be this far off, and turned by this many radians.
const BODY_TOLERANCE: f32 = 0.05;
const GUARD_TOLERANCE: (f32, f32) = (0.5, 0.25);
/// A goal may be this many metres off, since many a coin bobs in step with the frames.
const GOAL_TOLERANCE: f32 = 0.5;
/// A route depends on a body that comes within this many metres of it, and on a guard within this many.
const BODY_RANGE: f32 = 1.0;
const GUARD_RANGE: f32 = 15.0;

/// Loads are compared while the player takes no part in them, so each leg of a route has its own.
pub(super) struct Differences {
    counts_guards: bool,
    prefix: usize,
    /// By tick and thing: where it was, and which way it faced.
    samples: HashMap<(u32, usize), (Option<Bounds>, Vec3)>,
    /// By thing: its path, and all the space in which it has mattered.
    found: BTreeMap<usize, (String, Bounds)>,
    /// Where the goals were at the first sample.
    goals: Option<Vec<Vec3>>,
    /// The things that have moved in any load.
    pub carriers: HashSet<usize>,
}

impl Differences {
    pub fn new(counts_guards: bool) -> Self {
        Self {
            counts_guards,
            prefix: 0,
            samples: HashMap::new(),
            found: BTreeMap::new(),
            goals: None,
            carriers: HashSet::new(),
        }
    }

    /// The player is taken over after this many ticks.
    pub fn begin_load(&mut self, prefix: usize) {
        if prefix != self.prefix {
            *self = Self {
                prefix,
                ..Self::new(self.counts_guards)
            };
        }
    }

    pub fn compare(&mut self, tick: u32, things: &[Thing], root: &Gd<Node>) {
        let since = tick - self.prefix as u32;
        let moved = things.iter().enumerate().filter(|it| it.1.has_moved);
        self.carriers.extend(moved.map(|it| it.0));
        if since % SAMPLE_TICKS != FIRST_SAMPLE {
            return;
        }
        for (id, thing) in things.iter().enumerate() {
            let is_guard = thing.role == Role::Guard;
            if !(thing.is_lively || since == FIRST_SAMPLE)
                || thing.role == Role::Trigger
                || is_guard && !self.counts_guards
            {
                continue;
            }
            let facing = thing.transform.basis.col_c().glam();
            let (bounds, old_facing) = match self.samples.entry((tick, id)) {
                Entry::Vacant(entry) => *entry.insert((thing.bounds, facing)),
                Entry::Occupied(entry) => *entry.get(),
            };
            let (tolerance, range) = match thing.role {
                Role::Guard => (GUARD_TOLERANCE.0, GUARD_RANGE),
                Role::Character => (GUARD_TOLERANCE.0, BODY_RANGE),
                _ => (BODY_TOLERANCE, BODY_RANGE),
            };
            let differs = match (bounds, thing.bounds) {
                (Some(old), Some(new)) => {
                    old.min.distance(new.min).max(old.max.distance(new.max)) > tolerance
                        || is_guard && old_facing.angle_between(facing) > GUARD_TOLERANCE.1
                }
                (old, new) => old.is_some() != new.is_some(),
            };
            let space = bounds
                .into_iter()
                .chain(thing.bounds)
                .reduce(Bounds::joined);
            if let Some(space) = space.filter(|_| differs).map(|it| it.grown(range)) {
                let path = match thing.is_there() {
                    true => words::path(root, &thing.node.clone().upcast()),
                    false => "a body that was freed".into(),
                };
                let known = self.found.entry(id).or_insert((path, space));
                known.1 = known.1.joined(space);
            }
        }
    }

    /// No route is sure to reach a goal that is elsewhere each time.
    pub fn compare_goals(&mut self, tick: u32, cast: &Cast) -> Result<(), Problem> {
        if tick - self.prefix as u32 != FIRST_SAMPLE {
            return Ok(());
        }
        let places = || cast.goals.iter().map(|it| it.0.position);
        let before = self.goals.get_or_insert_with(|| places().collect());
        let has_moved = |(old, new): (&Vec3, Vec3)| old.distance(new) > GOAL_TOLERANCE;
        match before.iter().zip(places()).position(has_moved) {
            Some(index) => Err(complaint(&cast.names[index])),
            None => Ok(()),
        }
    }

    /// A route that passes something which differs may have held by luck.
    pub fn near(&self, track: &[Tick]) -> Option<Rejection> {
        let mut places = track.iter().skip(self.prefix).map(|tick| tick.feet);
        places.find_map(|place| {
            let found = self.found.values().find(|it| it.1.distance(place) == 0.0);
            found.map(|(path, _)| rejection(path, place))
        })
    }

    pub fn nearest(&self, place: Vec3) -> Option<Rejection> {
        let by_distance = |a: &&(String, Bounds), b: &&(String, Bounds)| {
            a.1.distance(place).total_cmp(&b.1.distance(place))
        };
        let found = self.found.values().min_by(by_distance);
        found.map(|(path, _)| rejection(path, place))
    }
}

fn rejection(path: &str, place: Vec3) -> Rejection {
    Rejection {
        place,
        reason: complaint(path),
        remedy: None,
        is_defeat: false,
    }
}

fn complaint(path: &str) -> String {
    let fix = "Move it in _physics_process by the level's own time, and seed any random numbers";
    format!("{path} is not the same in each load of the level. {fix}")
}
