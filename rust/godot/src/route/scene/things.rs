//! The bodies, areas and guards of a level, and noticing when they change. None of them gives notice.

use std::collections::HashMap;

use godot::classes::{Area3D, CharacterBody3D, StaticBody3D};
use godot::prelude::*;
use lightfoot_core::route::{Bounds, Change, ChangeKind};

use super::upright::Upright;
use crate::judge::Monitoring;
use crate::movers::LightfootZone;
use crate::physics::Solid;
use crate::stealth::GuardVision;
use crate::support::is_in_tree;

/// Those that are not known to change are looked at in turns: this many a tick, or all in this many ticks.
const TURNS_IN_A_TICK: usize = 32;
const ROUND_TICKS: usize = 30;
/// Ticks between two looks for new nodes, and for which a new one may still be settling.
const CENSUS_TICKS: u32 = 10;
const SETTLING_TICKS: u32 = 2;

pub(crate) struct Things {
    /// In the order in which they were found, which is the same in each load.
    pub list: Vec<Thing>,
    pub changes: Vec<Change>,
    by_instance: HashMap<InstanceId, usize>,
    root: Gd<Node>,
    mover: Gd<Node3D>,
    mask: u32,
    upright: Upright,
    next_turn: usize,
    node_count: i32,
}

pub(crate) struct Thing {
    pub node: Gd<Node3D>,
    pub role: Role,
    pub transform: Transform3D,
    /// `None` while it has no effect.
    pub bounds: Option<Bounds>,
    pub has_moved: bool,
    /// It has changed, or is of a kind that does.
    pub is_lively: bool,
    pub solid: Option<Solid>,
    monitoring: Monitoring,
    digest: u64,
    extent: Option<Aabb>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Terrain,
    Character,
    Zone,
    /// Any other Area3D.
    Trigger,
    Guard,
}

impl Things {
    /// `mask` has the layers that are solid to the mover.
    pub fn of(root: Gd<Node>, mover: Gd<Node3D>, mask: u32, upright: Upright) -> Self {
        let mut things = Self {
            list: Vec::new(),
            changes: Vec::new(),
            by_instance: HashMap::new(),
            root,
            mover,
            mask,
            upright,
            next_turn: 0,
            node_count: 0,
        };
        things.update(0);
        things
    }

    pub fn index_of(&self, id: InstanceId) -> Option<usize> {
        self.by_instance.get(&id).copied()
    }

    /// Once a tick, from 0.
    pub fn update(&mut self, tick: u32) {
        self.changes.clear();
        let (known, is_settling) = (self.list.len(), tick <= SETTLING_TICKS);
        if is_settling || tick.is_multiple_of(CENSUS_TICKS) {
            self.take_census();
        }
        let count = self.list.len().max(1);
        let turns = TURNS_IN_A_TICK.max(count / ROUND_TICKS);
        for (id, thing) in self.list.iter_mut().enumerate() {
            let has_turn = (id + count - self.next_turn) % count < turns;
            if !(is_settling || id >= known || thing.is_lively || has_turn) {
                continue;
            }
            let (transform, before) = (thing.transform, thing.bounds);
            if thing.look_again(self.mask, self.upright) && !is_settling {
                thing.has_moved |= id < known && transform != thing.transform;
                thing.is_lively = thing.node.is_instance_valid();
                let kind = match thing.role {
                    Role::Character | Role::Guard => ChangeKind::Character,
                    Role::Terrain | Role::Zone | Role::Trigger => ChangeKind::Terrain,
                };
                let bounds = before
                    .into_iter()
                    .chain(thing.bounds)
                    .reduce(Bounds::joined);
                self.changes
                    .extend(bounds.map(|bounds| Change { id, kind, bounds }));
            }
        }
        self.next_turn = (self.next_turn + turns) % count;
    }

    fn take_census(&mut self) {
        let count = self.root.get_tree().get_node_count();
        if std::mem::replace(&mut self.node_count, count) == count {
            return;
        }
        let nodes = self
            .root
            .find_children_ex("*")
            .type_("Node3D")
            .owned(false)
            .done();
        for node in nodes.iter_shared().chain([self.root.clone()]) {
            let id = node.instance_id();
            let is_own = id == self.mover.instance_id() || self.mover.is_ancestor_of(&node);
            if !self.by_instance.contains_key(&id)
                && !is_own
                && let Some(thing) = Thing::of(node)
            {
                self.by_instance.insert(id, self.list.len());
                self.list.push(thing);
            }
        }
    }
}

impl Thing {
    fn of(node: Gd<Node>) -> Option<Self> {
        let solid = Solid::of(node.clone());
        let (role, is_lively) = match_class! { node.clone(),
            _ @ GuardVision => (Role::Guard, true),
            _ @ LightfootZone => (Role::Zone, true),
            _ @ Area3D => (Role::Trigger, false),
            _ @ CharacterBody3D => (Role::Character, true),
            body @ StaticBody3D => (Role::Terrain, body.is_class("AnimatableBody3D")),
            other => (solid.as_ref().map(|_| Role::Terrain)?, other.is_class("PhysicsBody3D")),
        };
        Some(Self {
            node: node.try_cast().ok()?,
            role,
            transform: Transform3D::IDENTITY,
            bounds: None,
            has_moved: false,
            is_lively,
            solid,
            monitoring: Monitoring::default(),
            digest: 0,
            extent: None,
        })
    }

    pub fn is_there(&self) -> bool {
        is_in_tree(&self.node)
    }

    pub fn zone(&self) -> Option<Gd<LightfootZone>> {
        (self.role == Role::Zone && self.is_there()).then(|| self.node.clone().cast())
    }

    fn is_switched_off(&mut self) -> bool {
        let area = (self.role == Role::Trigger).then(|| self.node.clone().cast::<Area3D>());
        area.is_some_and(|area| self.monitoring.is_switched_off(&area))
    }

    /// Tells whether it has changed.
    fn look_again(&mut self, mask: u32, upright: Upright) -> bool {
        let is_solid = matches!(self.role, Role::Terrain | Role::Character);
        let is_off = |solid: &Solid| is_solid && solid.layers() & mask == 0;
        if !self.is_there() || self.solid.as_ref().is_some_and(is_off) || self.is_switched_off() {
            self.digest = 0;
            return self.bounds.take().is_some();
        }
        let settings = self.zone().map_or(0, |zone| zone.bind().edition());
        let digest = self.solid.as_ref().map_or(1, Solid::digest) ^ settings;
        let is_reshaped = std::mem::replace(&mut self.digest, digest) != digest;
        if is_reshaped {
            self.extent = (self.solid.as_ref()).map_or(Some(Aabb::default()), Solid::extent);
        }
        let transform = self.node.get_global_transform();
        let has_moved = std::mem::replace(&mut self.transform, transform) != transform;
        self.bounds = self.extent.map(|extent| upright.bounds(transform, extent));
        is_reshaped || has_moved
    }
}
