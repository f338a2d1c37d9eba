//! Every enabled `LightfootEvidence` in the tree, and finding those near a guard.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::stealth::Grid;
use lightfoot_core::stealth::bridge::{Evidence, Finders};

use crate::stealth::scene::node_id::NodeId;

thread_local! {
    static PIECES: RefCell<BTreeMap<InstanceId, Piece>> = const { RefCell::new(BTreeMap::new()) };
    /// Rises with each change to the pieces.
    static EDITION: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone)]
pub(crate) struct Piece {
    pub node: Gd<Node3D>,
    pub world: InstanceId,
    /// As of the engine's last notice, which comes after the tick in which it moved.
    pub position: Vec3,
    pub settings: Evidence,
    /// Shared with the node.
    pub finders: Rc<RefCell<Finders<NodeId>>>,
}

/// `None` takes it away.
pub(crate) fn publish(node: InstanceId, piece: Option<Piece>) {
    let is_change = PIECES.with_borrow_mut(|pieces| match piece {
        Some(piece) => {
            pieces.insert(node, piece);
            true
        }
        None => pieces.remove(&node).is_some(),
    });
    EDITION.set(EDITION.get() + u64::from(is_change));
}

/// One world's evidence by place. It is made again only when evidence changes.
#[derive(Default)]
pub(crate) struct EvidenceMap {
    edition: u64,
    reach: f32,
    places: Vec<(InstanceId, Vec3)>,
    /// The corners of a box outside which no piece is within reach.
    bounds: (Vec3, Vec3),
    grid: Grid,
}

impl EvidenceMap {
    /// `reach` is the longest that will be asked for.
    pub fn update(&mut self, world: InstanceId, reach: f32) {
        if self.edition == EDITION.get() && reach <= self.reach {
            return;
        }
        (self.edition, self.reach) = (EDITION.get(), reach);
        self.places.clear();
        PIECES.with_borrow(|pieces| {
            let here = pieces.iter().filter(|(_, piece)| piece.world == world);
            (self.places).extend(here.map(|(&id, piece)| (id, piece.position)));
        });
        let places = || self.places.iter().map(|place| place.1);
        self.bounds = (
            places().fold(Vec3::INFINITY, Vec3::min) - reach * 1.001,
            places().fold(Vec3::NEG_INFINITY, Vec3::max) + reach * 1.001,
        );
        if !self.places.is_empty() {
            (self.grid).rebuild(self.places.iter().map(|place| place.1), reach);
        }
    }

    #[inline]
    pub fn is_any_near(&self, eye: Vec3, reach: f32) -> bool {
        let is_within = || eye.cmpge(self.bounds.0).all() && eye.cmple(self.bounds.1).all();
        !self.places.is_empty() && is_within() && self.ids_near(eye, reach).next().is_some()
    }

    pub fn near(&self, eye: Vec3, reach: f32) -> impl Iterator<Item = Piece> {
        let piece = |id| PIECES.with_borrow(|pieces| pieces.get(&id).cloned());
        self.ids_near(eye, reach).filter_map(piece)
    }

    #[inline]
    fn ids_near(&self, eye: Vec3, reach: f32) -> impl Iterator<Item = InstanceId> {
        let within = (reach * 1.001).powi(2);
        let places = self.grid.near(eye).filter_map(|it| self.places.get(it));
        places.filter_map(move |&(id, at)| (at.distance_squared(eye) <= within).then_some(id))
    }
}
