//! One mover's comings and goings in zones.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use lightfoot_core::collision::BodyId;
use lightfoot_core::movement::abilities::{Motion, Passage};
use lightfoot_core::movement::bridge::{Outcome, World};

use super::finder::Finder;
use super::zone;
use crate::physics;
use crate::support::{self, Hold};

/// Shared, so that a step can use it while the mover is not borrowed.
#[derive(Clone)]
pub(crate) struct Visits(Rc<RefCell<Log>>);

struct Log {
    finder: Finder,
    /// Of the step that is yet to be announced.
    passage: Option<Passage>,
    /// The zones that have announced this mover, and not yet its exit. No snapshot holds them, so
    /// the two signals take turns however the mover is rewound.
    announced: Vec<BodyId>,
}

impl Visits {
    fn new(mover: &Gd<Node3D>) -> Self {
        Self(Rc::new(RefCell::new(Log {
            finder: Finder::new(mover),
            passage: None,
            announced: Vec::new(),
        })))
    }

    /// Keeps `kept` filled for as long as there may be something to find or to announce.
    pub fn renew(kept: &mut Option<Self>, mover: &Gd<Node3D>) -> Option<Self> {
        let is_due = zone::any_exist()
            || (kept.as_ref()).is_some_and(|it| !it.0.borrow().announced.is_empty());
        *kept = is_due.then(|| kept.take().unwrap_or_else(|| Self::new(mover)));
        kept.clone()
    }

    pub fn enter(&self, motion: &mut Motion, world: &mut dyn World) {
        let finder = &mut self.0.borrow_mut().finder;
        finder.begin(motion.up());
        motion.enter_zones(world, finder);
    }

    pub fn cross(&self, motion: &Motion, outcome: &mut Outcome, world: &mut dyn World) {
        let log = &mut *self.0.borrow_mut();
        log.passage = Some(motion.cross_zones(outcome, world, &mut log.finder));
    }

    /// The zones that the last step met, until they are announced.
    pub fn met(&self) -> Vec<BodyId> {
        let log = self.0.borrow();
        log.passage
            .as_ref()
            .map_or_else(Vec::new, |it| it.met.clone())
    }

    /// Whether the last step has anything to announce.
    pub fn has_news(&self) -> bool {
        let log = self.0.borrow();
        (log.passage.as_ref()).is_some_and(|it| it.met != log.announced || it.inside != it.met)
    }

    /// For a mover that is leaving the tree. Handlers must not run while Godot removes a node, so
    /// its zones tell of it in a deferred call. Returns whether the mover has to last until then.
    pub fn depart(&self, mover: InstanceId) -> bool {
        let is_heard = |&id: &BodyId| {
            physics::node_of(id).is_some_and(|zone| zone.has_connections("mover_exited"))
        };
        let is_awaited = self.0.borrow().announced.iter().any(is_heard);
        if is_awaited {
            let visits = self.clone();
            Callable::from_fn("lightfoot_zone_exits", move |_| {
                visits.announce_departure(mover)
            })
            .call_deferred(&[]);
        }
        is_awaited
    }

    /// One that is back in the tree has only changed its parent, and its next step tells the rest.
    fn announce_departure(&self, mover: InstanceId) {
        let find = || Gd::<Node3D>::try_from_instance_id(mover).ok();
        if find().is_some_and(|mover| mover.is_inside_tree()) {
            return;
        }
        let zones = std::mem::take(&mut self.0.borrow_mut().announced);
        for zone in zones.into_iter().filter_map(physics::node_of) {
            if let Some(mover) = find().filter(|_| zone.is_inside_tree()) {
                support::emit(&zone, "mover_exited", vslice![mover]);
            }
        }
    }

    /// Rollback blocks the mover's signals. What it changes is announced by the next step without.
    pub fn announce(&self, mover: &Gd<Node3D>, hold: &Hold) {
        let passage = self.0.borrow_mut().passage.take();
        let Some(passage) = passage.filter(|_| !mover.is_blocking_signals()) else {
            return;
        };
        let before = std::mem::replace(&mut self.0.borrow_mut().announced, passage.inside.clone());
        let entered: Vec<_> = (passage.met.iter().filter(|id| !before.contains(id))).collect();
        let is_left = |id: &&BodyId| !passage.inside.contains(id);
        let exit = |id| (id, "mover_exited");
        let signals = (before.iter().filter(is_left).map(exit))
            .chain(entered.iter().map(|&id| (id, "mover_entered")))
            .chain(entered.iter().copied().filter(is_left).map(exit));
        for (&id, signal) in signals.take_while(|_| !hold.is_freed()) {
            if let Some(zone) = physics::node_of(id) {
                support::emit(&zone, signal, vslice![*mover]);
            }
        }
    }
}
