//! Keeping up with a level's bodies: which are at rest, and which are characters.

use std::collections::HashSet;

use glam::Vec3;
use godot::classes::{CharacterBody3D, CollisionObject3D};
use godot::prelude::*;
use lightfoot_core::geometry::{Body, Bounds};
use lightfoot_core::navigation::{Character, Fixture};
use lightfoot_core::timeline::SETTLING_TICKS;

use super::glance::Glance;
use crate::copy::{Catalogue, Thing, Viewer, is_actor};
use crate::ffi::Direct;
use crate::support::{ToGlam, is_in_tree, lineage_3d};

/// A body that has moved is at rest again after this many ticks.
const REST_TICKS: u32 = 12;
/// Of the bodies that have never changed, this many get a glance in each tick.
const GLANCES: usize = 24;
/// One body is read whole in each tick, and none more often than once in this many.
const READING_TICKS: usize = 30;
/// A CharacterBody3D that is wider than this many metres is a lift or a vehicle.
const WIDEST_CHARACTER: f32 = 2.0;
/// A door that has moved farther than this many metres has been put in another doorway.
const DOOR_SWING: f32 = 6.0;
/// A loose body that is smaller than this many metres is kicked aside.
const LITTER: f32 = 0.35;

#[derive(Default)]
pub(super) struct Bodies {
    /// Whether any fixture has, since this was last cleared.
    pub has_changed: bool,
    terrain: Vec<Tracked>,
    characters: Vec<Walker>,
    /// What a script or an addon has made in the physics server itself.
    nodeless: Vec<Fixture>,
    known: HashSet<InstanceId>,
    catalogue: Catalogue,
    ticks: usize,
}

struct Tracked {
    node: Gd<Node3D>,
    thing: Thing,
    glance: Glance,
    /// `None` while it moves, or is in nobody's way.
    fixture: Option<Fixture>,
    /// What it last was, for the work that has been done on its shape.
    last: Option<Fixture>,
    /// It has changed, or is of a kind that does, and gets a glance in every tick.
    is_lively: bool,
    /// In how many ticks it has moved since it was at rest, and for how many it has not.
    moves: u32,
    quiet: u32,
    age: u32,
}

struct Walker {
    node: Gd<CharacterBody3D>,
    direct: (Direct<Node3D>, Direct<CharacterBody3D>),
    thing: Thing,
    /// From its position.
    extent: Bounds,
}

impl Bodies {
    pub fn add(&mut self, node: &Gd<Node3D>, viewer: &Viewer) {
        let is_trigger = node.is_class("Area3D") && !node.is_class("LightfootZone");
        let thing = (!is_trigger && !self.known.contains(&node.instance_id()))
            .then(|| Thing::of(node.clone()));
        let Some(mut thing) = thing.flatten() else {
            return;
        };
        self.known.insert(node.instance_id());
        if let Ok(body) = node.clone().try_cast::<CharacterBody3D>() {
            let extent = extent(thing.read(&mut self.catalogue, viewer));
            if is_actor(node) || extent.size().x.max(extent.size().z) < WIDEST_CHARACTER {
                let direct = (Direct::new(node), Direct::new(&body));
                return self.characters.push(Walker {
                    node: body,
                    direct,
                    thing,
                    extent,
                });
            }
        }
        let mut above = lineage_3d(node).skip(1);
        if is_actor(node)
            || above.any(|it| {
                self.characters
                    .iter()
                    .any(|walker| walker.direct.0.id() == it.instance_id())
            })
        {
            return;
        }
        let mut tracked = Tracked {
            is_lively: may_move(node),
            glance: Glance::at(node),
            node: node.clone(),
            thing,
            fixture: None,
            last: None,
            moves: 0,
            quiet: 0,
            age: 0,
        };
        self.has_changed |= tracked.read(&mut self.catalogue, viewer);
        self.terrain.push(tracked);
    }

    pub fn remove(&mut self, mut gone: HashSet<InstanceId>) {
        gone.retain(|it| self.known.remove(it));
        if !gone.is_empty() {
            let is_gone = |it: &mut Tracked| gone.contains(&it.node.instance_id_unchecked());
            self.has_changed |= self
                .terrain
                .extract_if(.., is_gone)
                .filter(|it| it.fixture.is_some())
                .count()
                > 0;
            self.characters
                .retain(|it| !gone.contains(&it.direct.0.id()));
        }
    }

    /// Those that are no longer in the tree.
    pub fn strays(&self) -> HashSet<InstanceId> {
        let is_there =
            |&id: &InstanceId| Gd::<Node>::try_from_instance_id(id).is_ok_and(|it| is_in_tree(&it));
        self.known
            .iter()
            .copied()
            .filter(|it| !is_there(it))
            .collect()
    }

    pub fn tick(&mut self, viewer: &Viewer) {
        self.ticks += 1;
        let count = self.terrain.len();
        let (round, turn) = (
            count.div_ceil(GLANCES).max(1),
            self.ticks % count.max(READING_TICKS),
        );
        for (index, tracked) in self.terrain.iter_mut().enumerate() {
            tracked.age = tracked.age.saturating_add(1);
            let is_due = index == turn || tracked.age <= SETTLING_TICKS && tracked.is_built_late();
            if is_due || tracked.is_lively || index % round == self.ticks % round {
                self.has_changed |= tracked.follow(is_due, &mut self.catalogue, viewer);
            }
        }
        let turn = self.ticks % self.characters.len().max(READING_TICKS);
        if let Some(walker) = self.characters.get_mut(turn) {
            walker.extent = extent(walker.thing.read(&mut self.catalogue, viewer));
        }
    }

    /// Notices at once what a script has just done. It reads every shape too if it `is_thorough`.
    pub fn look_again(&mut self, viewer: &Viewer, is_thorough: bool) {
        for tracked in self.terrain.iter_mut().filter(|it| it.moves <= 1) {
            let now = Glance::at(&tracked.node);
            let has_changed =
                now.switches != tracked.glance.switches || now.has_moved_since(&tracked.glance);
            if is_thorough || has_changed || tracked.quiet < tracked.moves {
                tracked.glance.is_door = now.is_door;
                tracked.is_lively |= has_changed;
                self.has_changed |= tracked.read(&mut self.catalogue, viewer);
            }
        }
    }

    /// It queries the world.
    pub fn list_nodeless(&mut self, viewer: &Viewer) {
        let objects = self
            .terrain
            .iter()
            .filter_map(|it| it.node.clone().try_cast::<CollisionObject3D>().ok());
        let known = objects
            .map(|it| it.get_rid())
            .chain(self.characters.iter().map(|it| it.node.get_rid()));
        let bodies = Thing::in_server(&viewer.node, known.collect())
            .filter_map(|mut it| it.read(&mut self.catalogue, viewer));
        let bodies: Vec<_> = bodies.filter(Body::is_terrain).collect();
        if !bodies.iter().eq(self.nodeless.iter().map(|it| &it.body)) {
            self.nodeless = bodies
                .into_iter()
                .map(|it| Fixture::new(it, false, None))
                .collect();
            self.has_changed = true;
        }
    }

    pub fn fixtures(&self) -> Vec<Fixture> {
        self.terrain
            .iter()
            .flat_map(|it| &it.fixture)
            .chain(&self.nodeless)
            .cloned()
            .collect()
    }

    /// Those that are solid to the viewer.
    pub fn characters(&self, viewer: &Viewer) -> impl Iterator<Item = Character> {
        let (up, mask) = (viewer.up, viewer.mask);
        let solid = self
            .characters
            .iter()
            .filter(move |it| !it.extent.is_empty() && it.node.get_collision_layer() & mask != 0);
        solid.map(move |Walker { direct, extent, .. }| {
            let height = extent.size().dot(up.abs());
            Character {
                id: direct.0.id().to_i64(),
                feet: direct.0.get_global_position().glam()
                    + up * (extent.centre().dot(up) - height / 2.0),
                velocity: direct.1.get_velocity().glam(),
                radius: (extent.size() * (Vec3::ONE - up.abs())).max_element() / 2.0,
                height,
            }
        })
    }
}

impl Tracked {
    fn is_built_late(&self) -> bool {
        !self.node.is_class("CollisionObject3D")
    }

    /// Once in a tick. Tells whether its fixture has changed.
    fn follow(&mut self, is_due: bool, catalogue: &mut Catalogue, viewer: &Viewer) -> bool {
        let now = Glance::at(&self.node);
        let before = std::mem::replace(&mut self.glance, now);
        let (has_moved, has_switched) = (
            now.has_moved_since(&before),
            now.switches != before.switches,
        );
        self.is_lively |= has_moved || has_switched;
        if has_moved {
            (self.moves, self.quiet) = (self.moves.saturating_add(1), 0);
            return self.moves > 1 && !now.is_door && self.fixture.take().is_some();
        }
        self.quiet = self.quiet.saturating_add(1);
        // What has been put somewhere in one go is at rest at once.
        let has_settled =
            self.moves == 1 && self.quiet == 1 || self.moves > 1 && self.quiet == REST_TICKS;
        if self.quiet >= REST_TICKS {
            self.moves = 0;
        }
        (has_settled || self.moves <= 1 && (is_due || has_switched)) && self.read(catalogue, viewer)
    }

    /// Tells whether its fixture has changed.
    fn read(&mut self, catalogue: &mut Catalogue, viewer: &Viewer) -> bool {
        let is_litter = |it: &Body| {
            it.solid().is_some_and(|it| it.is_loose)
                && it.shape.bounds().size().max_element() < LITTER
        };
        let body = self
            .thing
            .read(catalogue, viewer)
            .filter(|it| it.shapes_the_way() && !is_litter(it));
        let is_door = self.glance.is_door && body.as_ref().is_some_and(Body::blocks);
        // A door stays in its doorway, however it opens.
        let swings = |old: &Fixture| {
            body.as_ref()
                .is_none_or(|it| it.pose.origin.distance(old.body.pose.origin) < DOOR_SWING)
        };
        if self.glance.is_door
            && self
                .fixture
                .as_ref()
                .is_some_and(|it| it.is_door && swings(it))
        {
            return false;
        }
        if self.fixture.as_ref().map(|it| (&it.body, it.is_door))
            == body.as_ref().map(|it| (it, is_door))
        {
            return false;
        }
        self.fixture = body.map(|it| Fixture::new(it, is_door, self.last.as_ref()));
        self.fixture
            .iter_mut()
            .for_each(|it| it.may_move = may_move(&self.node));
        self.last = self.fixture.clone().or(self.last.take());
        true
    }
}

fn may_move(node: &Gd<Node3D>) -> bool {
    let is_loose = |it: &Gd<Node3D>| {
        ["AnimatableBody3D", "RigidBody3D", "CharacterBody3D"]
            .iter()
            .any(|&class| it.is_class(class))
    };
    lineage_3d(node).any(|it| is_loose(&it))
}

fn extent(body: Option<Body>) -> Bounds {
    body.map_or(Bounds::EMPTY, |it| it.shape.bounds())
}
