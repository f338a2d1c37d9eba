//! A mover's collider as the motor's world.

use glam::{Mat3, Vec3};
use godot::prelude::*;
use lightfoot_core::collision::{Backend, BodyId, Cast, Contact, Contacts, GroundRules, Hull};
use lightfoot_core::movement::bridge::{Outcome, Platform, Stance, State, World};

use super::filter::Start;
use super::outline::Outline;
use super::platforms::Platforms;
use super::query::Query;
use super::quirks::Quirks;
use super::{server, shapes};
use crate::ffi::Direct;
use crate::support::{ToGlam, ToGodotType};

/// What differs between a CharacterBody3D and ArcJumpMover's box.
pub(crate) trait ColliderKind {
    fn new(node: &Gd<Node3D>) -> (Self, Query)
    where
        Self: Sized;

    fn up(&self) -> Vec3 {
        Vec3::Y
    }

    /// Reads what holds for the whole of a step that starts at `transform`.
    fn begin(&mut self, transform: Transform3D, query: &mut Query) -> GroundRules;

    /// Makes `query` ready for casts, and gives it the shapes.
    fn measure(&mut self, query: &mut Query) -> Hull;

    /// [`Self::measure`], unless this step has done that.
    fn hull(&mut self, query: &mut Query) -> Hull {
        let hull = query.hull.unwrap_or_else(|| self.measure(query));
        *query.hull.insert(hull)
    }

    fn resize(&mut self, _stance: Stance) {}

    /// The layers of the bodies that carry it.
    fn carrying_layers(&self) -> u32 {
        u32::MAX
    }

    /// [`World::flies_freely`].
    fn flies_freely(&mut self, query: &mut Query, from: Vec3, motion: Vec3) -> bool;

    /// [`World::walks_freely`].
    fn walks_freely(
        &mut self,
        query: &mut Query,
        from: Vec3,
        motion: Vec3,
        normal: Vec3,
    ) -> Option<BodyId>;

    /// [`World::faces_met`]. The query has the shapes.
    fn faces_met(
        &mut self,
        _query: &mut Query,
        _from: Vec3,
        _motion: Vec3,
        _is_grounded: bool,
    ) -> Option<(Contacts, Vec3)> {
        None
    }

    /// Puts the node where the step ended.
    fn finish(&mut self, outcome: &Outcome, state: &State, delta: f64);

    /// Has every query find the mover where it is now.
    fn publish(&self);

    /// The velocity that scripts see, if the engine keeps one of its own.
    fn shown_velocity(&self) -> Option<Vector3> {
        None
    }

    fn show_velocity(&mut self, _velocity: Vec3) {}

    /// Its shapes as they are now. A step has begun.
    fn outline(&self) -> Outline;

    /// Whether what the engine remembers of the floor agrees with `state`.
    fn remembers(&self, _state: &State) -> bool {
        true
    }

    /// Brings what the engine remembers in line with a restored state.
    fn restore(&mut self, _query: &mut Query, _state: &State) {}
}

pub(crate) struct Collider<K> {
    pub kind: K,
    /// The node, for the calls that every step makes.
    pub direct: Direct<Node3D>,
    node: Gd<Node3D>,
    query: Query,
    quirks: Quirks,
    platforms: Platforms,
    /// `None` until it has been sized, since a copy of a crouched mover starts out short.
    stance: Option<Stance>,
}

impl<K: ColliderKind> Collider<K> {
    pub fn new(node: Gd<Node3D>) -> Self {
        let (kind, query) = K::new(&node);
        Self {
            kind,
            direct: Direct::new(&node),
            node,
            query,
            quirks: Quirks::current(),
            platforms: Platforms::default(),
            stance: None,
        }
    }

    pub fn node(&self) -> &Gd<Node3D> {
        &self.node
    }

    /// Starts a step from `transform`.
    pub fn begin(&mut self, transform: Transform3D, state: &State, delta: f64) -> GroundRules {
        self.resize(state.stance());
        let rules = self.kind.begin(transform, &mut self.query);
        let start = Start {
            position: transform.origin.glam(),
            ground: state.platform(),
            rules,
            delta: delta as f32,
        };
        self.query.begin(transform.basis, start);
        rules
    }

    pub fn restore(&mut self, state: &State) {
        self.begin(self.node.get_global_transform(), state, 0.0);
        self.kind.restore(&mut self.query, state);
    }

    fn measured(&mut self) -> &mut Query {
        self.hull();
        &mut self.query
    }
}

impl<K: ColliderKind> Backend for Collider<K> {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        match self.measured().cast(from, motion) {
            Cast::Blocked(hit) => Cast::Blocked((self.quirks.mend_hit)(&mut self.query, from, hit)),
            other => other,
        }
    }

    fn overlap(&mut self, at: Vec3) -> Contacts {
        let contacts = self.measured().overlap(at).into_iter();
        contacts
            .map(|it| (self.quirks.mend_overlap)(&self.query, at, it))
            .collect()
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact> {
        self.measured().ray(from, to)
    }

    fn hull(&mut self) -> Hull {
        self.kind.hull(&mut self.query)
    }
}

impl<K: ColliderKind> World for Collider<K> {
    fn resize(&mut self, stance: Stance) {
        if self.stance.replace(stance) != Some(stance) {
            self.kind.resize(stance);
            self.query.hull = None;
        }
    }

    fn turn(&mut self, basis: Mat3) -> bool {
        (self.query.test.basis, self.query.hull) = (basis.godot(), None);
        !shapes::is_round(&self.query.parts, self.query.up) || self.query.parts.is_empty()
    }

    fn platform(&mut self, body: BodyId) -> Option<Platform> {
        self.platforms
            .read(body, &self.node, self.kind.carrying_layers())
    }

    fn is_character(&mut self, body: BodyId) -> bool {
        server::is_character(body)
    }

    fn ride(&mut self, with: Option<(BodyId, Vec3)>) {
        self.query.ride(with);
    }

    fn flies_freely(&mut self, from: Vec3, motion: Vec3) -> bool {
        self.kind.flies_freely(&mut self.query, from, motion)
    }

    fn walks_freely(&mut self, from: Vec3, motion: Vec3, normal: Vec3) -> Option<BodyId> {
        self.kind
            .walks_freely(&mut self.query, from, motion, normal)
    }

    fn faces_met(
        &mut self,
        from: Vec3,
        motion: Vec3,
        is_grounded: bool,
    ) -> Option<(Contacts, Vec3)> {
        self.hull();
        self.kind
            .faces_met(&mut self.query, from, motion, is_grounded)
    }
}
