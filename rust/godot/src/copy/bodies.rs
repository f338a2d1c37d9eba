//! The solids and areas of one load, and noticing when they change. None of them gives notice.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};
use godot::classes::{Area3D, CharacterBody3D, PhysicsBody3D, RigidBody3D, StaticBody3D};
use godot::prelude::*;
use lightfoot_core::collision::BodyId;
use lightfoot_core::geometry::{Area, Body, Role, Shape, Solid};
use lightfoot_core::movement::bridge::Pose;
use lightfoot_core::timeline::{SETTLING_TICKS, Timeline};

use super::catalogue::Catalogue;
use super::paths::Paths;
use super::source::{Edition, Source, is_of_a_moving_kind};
use crate::judge::Monitoring;
use crate::movers::{AnyMover, LightfootZone};
use crate::physics;
use crate::stealth::LightfootCover;
use crate::support::{Connection, ToGlam, is_in_tree, lineage_3d};

/// A thing that has never changed is read in its turn, which comes at least once in this many
/// ticks, and more often while that leaves no more than this many things, or of its own shapes, for one tick.
const ROUND_TICKS: usize = 30;
const TURNS_IN_A_TICK: usize = 16;
/// A scale is rounded to this, so that a turn's rounding errors make no new shape.
const SCALE_STEP: f32 = 1.0 / 8192.0;

pub(crate) struct Bodies {
    things: Vec<Thing>,
    by_node: HashMap<InstanceId, usize>,
    paths: Paths,
    has_new_nodes: Rc<Cell<bool>>,
    _listener: Connection,
    /// In ticks. It is set as the level settles, so that the turns are the same in each load.
    round: usize,
}

/// The mover whom the copy is for.
#[derive(Clone, PartialEq)]
pub(crate) struct Viewer {
    pub node: Gd<Node3D>,
    pub up: Vec3,
    pub layers: u32,
    /// The layers that are solid to it, and those that carry it.
    pub mask: u32,
    pub carrying_layers: u32,
    pub exceptions: Vec<InstanceId>,
    /// The areas in these groups kill it.
    pub lethal_groups: Vec<StringName>,
}

/// One body or area, and what was last read of it.
pub(crate) struct Thing {
    index: usize,
    id: BodyId,
    pub node: Option<Gd<Node3D>>,
    source: Source,
    /// It has moved, or is of a kind that does. Its pose is read on every tick.
    moves: bool,
    /// It has changed in any other way. All of it is read on every tick.
    is_lively: bool,
    is_actor: bool,
    monitoring: Monitoring,
    /// As of the last reading.
    edition: Option<Edition>,
    /// With the scale that it was made for.
    shape: Option<(Mat3, Arc<Shape>)>,
    last: Option<Body>,
}

impl Viewer {
    pub fn of(mover: &mut AnyMover, lethal_groups: Vec<StringName>) -> Self {
        let node = mover.as_node_3d();
        let body = node.clone().try_cast::<PhysicsBody3D>().ok();
        let exceptions = body.as_ref().map_or_else(Vec::new, exceptions_of);
        Self {
            node,
            up: mover.measure().1.up,
            layers: body.map_or(0, |it| it.get_collision_layer()),
            mask: mover.outline().mask,
            carrying_layers: mover.carrying_layers(),
            exceptions,
            lethal_groups,
        }
    }
}

impl Bodies {
    pub fn under(root: Gd<Node>) -> Self {
        let has_new_nodes = Rc::new(Cell::new(true));
        let flag = has_new_nodes.clone();
        Self {
            things: Vec::new(),
            by_node: HashMap::new(),
            _listener: Connection::new(root.get_tree().upcast(), "node_added", move |_| {
                flag.set(true)
            }),
            paths: Paths::under(root),
            has_new_nodes,
            round: 1,
        }
    }

    pub fn index_of(&self, node: InstanceId) -> Option<usize> {
        self.by_node.get(&node).copied()
    }

    /// Those that are in the tree, each with its index.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, &Gd<Node3D>)> {
        let nodes = self
            .things
            .iter()
            .filter_map(|it| Some((it.index, it.node.as_ref()?)));
        nodes.filter(|it| is_in_tree(it.1))
    }

    /// Adds the nodes that have come since. It returns all of the level's, unless none has come.
    pub fn take_census(
        &mut self,
        catalogue: &mut Catalogue,
        mover: &Gd<Node3D>,
        tick: u32,
    ) -> Option<Vec<Gd<Node3D>>> {
        if tick == SETTLING_TICKS {
            self.add_server_bodies(catalogue, mover);
            self.round = self
                .things
                .len()
                .div_ceil(TURNS_IN_A_TICK)
                .clamp(1, ROUND_TICKS);
        }
        (self.has_new_nodes.take() || tick == SETTLING_TICKS).then_some(())?;
        let root = &self.paths.root;
        let below = root
            .find_children_ex("*")
            .type_("Node3D")
            .owned(false)
            .done();
        let nodes = [root.clone()].into_iter().chain(below.iter_shared());
        let nodes = nodes.filter_map(|it| it.try_cast::<Node3D>().ok());
        let nodes: Vec<_> = nodes
            .filter(|it| it != mover && !mover.is_ancestor_of(it))
            .collect();
        for node in &nodes {
            if self.index_of(node.instance_id()).is_none()
                && let Some(source) = Source::of(node.clone().upcast())
            {
                self.add(catalogue, source, Some(node.clone()));
            }
        }
        Some(nodes)
    }

    /// `reads_all` is for a tick in which the viewer has changed.
    pub fn read(
        &mut self,
        catalogue: &mut Catalogue,
        viewer: &Viewer,
        timeline: &mut Timeline,
        reads_all: bool,
    ) {
        let (tick, is_settling) = (timeline.end() as usize, timeline.end() <= SETTLING_TICKS);
        for thing in &mut self.things {
            let is_new = thing.edition.is_none();
            let parts = thing.edition.map_or(0, |it| it.parts);
            let round = (parts / TURNS_IN_A_TICK).clamp(self.round, ROUND_TICKS);
            let has_turn = (thing.index + tick).is_multiple_of(round);
            let body = match thing.is_lively || is_new || reads_all || is_settling || has_turn {
                true => thing.read(catalogue, viewer),
                false if thing.moves => thing.moved(),
                false => continue,
            };
            if body != thing.last {
                if !is_new && !is_settling && !reads_all {
                    let has_only_moved = body == thing.moved();
                    *if has_only_moved {
                        &mut thing.moves
                    } else {
                        &mut thing.is_lively
                    } = true;
                }
                timeline.set_body(thing.index, body.clone());
                thing.last = body;
            }
        }
    }

    fn add_server_bodies(&mut self, catalogue: &mut Catalogue, mover: &Gd<Node3D>) {
        let known = self.things.iter().filter_map(|it| match &it.source {
            Source::Object(object) if object.is_instance_valid() => Some(object.get_rid()),
            _ => None,
        });
        for (body, node) in Source::in_server(mover, known.collect()) {
            let is_own = node
                .as_ref()
                .is_some_and(|it| it == mover || mover.is_ancestor_of(it));
            if !is_own {
                self.add(catalogue, Source::Server(body), node);
            }
        }
    }

    fn add(&mut self, catalogue: &mut Catalogue, source: Source, node: Option<Gd<Node3D>>) {
        let index = self.paths.index(catalogue, node.as_ref(), "{}");
        self.by_node
            .extend(node.as_ref().map(|it| (it.instance_id(), index)));
        self.things.push(Thing::new(index, source, node));
    }
}

impl Thing {
    fn new(index: usize, source: Source, node: Option<Gd<Node3D>>) -> Self {
        Self {
            index,
            id: node.as_ref().map_or(BodyId(-1 - index as i64), |it| {
                physics::body_id(it.instance_id())
            }),
            moves: node.as_ref().is_some_and(|it| is_of_a_moving_kind(it)),
            is_lively: false,
            is_actor: node.as_ref().is_some_and(is_actor),
            node,
            source,
            monitoring: Monitoring::default(),
            edition: None,
            shape: None,
            last: None,
        }
    }

    /// `None` for a node that has no collision.
    pub fn of(node: Gd<Node3D>) -> Option<Self> {
        Some(Self::new(0, Source::of(node.clone().upcast())?, Some(node)))
    }

    /// The bodies round `mover` that no node of a known kind has made, but for those that are `known`.
    pub fn in_server(mover: &Gd<Node3D>, known: Array<Rid>) -> impl Iterator<Item = Self> {
        let found = Source::in_server(mover, known).into_iter().enumerate();
        found.map(|(index, (body, node))| Self::new(index, Source::Server(body), node))
    }

    /// As it was, but where it is now.
    fn moved(&self) -> Option<Body> {
        let last = self
            .last
            .clone()
            .filter(|_| self.node.as_ref().is_none_or(is_in_tree))?;
        let pose = Pose::of(self.source.transform().glam());
        pose.rotation.is_finite().then_some(Body { pose, ..last })
    }

    pub fn read(&mut self, catalogue: &mut Catalogue, viewer: &Viewer) -> Option<Body> {
        self.node.as_ref().is_none_or(is_in_tree).then_some(())?;
        let (layers, transform) = (self.source.layers()?, self.source.transform().glam());
        (transform.is_finite() && transform.matrix3.determinant() != 0.0).then_some(())?;
        let pose = Pose::of(transform);
        let scale = Mat3::from_quat(pose.rotation.inverse()) * Mat3::from(transform.matrix3);
        let scale = Mat3::from_cols_array(
            &scale
                .to_cols_array()
                .map(|it| (it / SCALE_STEP).round() * SCALE_STEP + 0.0),
        );
        let edition = Some(self.source.edition());
        let has_changed = std::mem::replace(&mut self.edition, edition) != edition;
        self.shape.take_if(|it| has_changed || it.0 != scale);
        let make = || {
            (
                scale,
                catalogue.shape(&self.source.shapes(), Affine3A::from_mat3(scale)),
            )
        };
        let shape = self.shape.get_or_insert_with(make).1.clone();
        let role = match self
            .node
            .clone()
            .and_then(|it| it.try_cast::<Area3D>().ok())
        {
            Some(area) => Role::Area(self.area(area, viewer)),
            None => Role::Solid(self.solid(layers, viewer)),
        };
        (!shape.bounds().is_empty()).then_some(Body {
            id: self.id,
            shape,
            pose,
            layers,
            role,
        })
    }

    fn area(&mut self, area: Gd<Area3D>, viewer: &Viewer) -> Area {
        let is_avoided = viewer.lethal_groups.iter().any(|it| area.is_in_group(it))
            && !self.monitoring.is_switched_off(&area);
        let is_found = area.get_collision_layer() != 0;
        let zone = area.clone().try_cast::<LightfootZone>().ok();
        let zone = zone.filter(|it| is_found && it.bind().acts_on(viewer.layers));
        let cover = area.try_cast::<LightfootCover>().ok().filter(|_| is_found);
        Area {
            is_lethal: is_avoided || zone.as_ref().is_some_and(|it| it.bind().kills()),
            zone: zone.map(|it| it.bind().describe(viewer.up)),
            cover: cover.map(|it| it.bind().cover()),
        }
    }

    fn solid(&self, layers: u32, viewer: &Viewer) -> Solid {
        let mut solid = Solid {
            blocks: layers & viewer.mask != 0,
            carries: layers & viewer.carrying_layers != 0,
            is_actor: self.is_actor,
            ..Solid::default()
        };
        let Some(node) = &self.node else {
            return solid;
        };
        let excepts_it = |body| exceptions_of(&body).contains(&viewer.node.instance_id());
        solid.blocks &= !viewer.exceptions.contains(&node.instance_id())
            && !node.clone().try_cast().is_ok_and(excepts_it);
        solid.is_one_way = physics::is_one_way(self.id);
        match_class! { node.clone(),
            belt @ StaticBody3D => {
                solid.belt_velocity = belt.get_constant_linear_velocity().glam();
                solid.belt_spin = belt.get_constant_angular_velocity().glam();
            },
            rigid @ RigidBody3D => solid.is_loose = !rigid.is_freeze_enabled(),
            _ @ CharacterBody3D => solid.is_character = true,
            _ => {},
        }
        solid
    }
}

/// Godot gives a null for a body that has been freed since.
fn exceptions_of(body: &Gd<PhysicsBody3D>) -> Vec<InstanceId> {
    let exceptions = body.get_collision_exceptions().upcast_any_array();
    exceptions
        .iter_shared()
        .filter_map(|it| it.object_id())
        .collect()
}

/// Whether it is a mover or a guard's body, or a part of one. Any other CharacterBody3D may be a lift.
pub(crate) fn is_actor(node: &Gd<Node3D>) -> bool {
    let has_eyes = |node: &Gd<Node3D>| {
        !node
            .find_children_ex("*")
            .type_("GuardVision")
            .owned(false)
            .done()
            .is_empty()
    };
    lineage_3d(node).any(|it| {
        AnyMover::of(it.clone().upcast()).is_some()
            || it.is_class("CharacterBody3D") && has_eyes(&it)
    })
}
