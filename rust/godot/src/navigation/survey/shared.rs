//! The one survey of all the movers that a world is solid to in the same way.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::{Rc, Weak};

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::navigation::{Agent, Atlas, Claim, Crowd, Navigator, Terrain};
use lightfoot_core::timeline::SETTLING_TICKS;

use super::bodies::Bodies;
use super::layout::Layout;
use super::preparation::Preparation;
use crate::copy::Viewer;
use crate::ffi::Direct;
use crate::movers::AnyMover;
use crate::navigation::baker::EngineBaker;
use crate::route;
use crate::support::{self, Connection};

/// Bodies that have no node are looked for once in this many ticks.
const LISTING_TICKS: u32 = 300;

thread_local! {
    static SURVEYS: RefCell<Vec<Weak<RefCell<Survey>>>> = const { RefCell::new(Vec::new()) };
}

pub(in crate::navigation) struct Survey {
    pub atlas: Atlas,
    world: InstanceId,
    /// Its node is whichever mover has last asked.
    viewer: Viewer,
    bodies: Bodies,
    layout: Layout,
    preparation: Preparation,
    /// The nodes that have come and gone since it last looked.
    traffic: Rc<RefCell<Traffic>>,
    /// None in the editor, where it walks the scene at each look.
    connections: Vec<Connection>,
    crowd: Crowd,
    navigators: Vec<(Direct<Node3D>, Weak<RefCell<Navigator>>)>,
    /// The physics frames of its last tick and of its last look at everything.
    frames: [Option<u64>; 2],
    ticks: u32,
    /// A round is one step of each mover. Rollback makes several in a tick.
    round: u64,
    is_round_over: bool,
}

#[derive(Default)]
struct Traffic {
    come: Vec<InstanceId>,
    gone: HashSet<InstanceId>,
}

impl Survey {
    /// `mover` is in the tree.
    pub fn round(mover: &mut AnyMover) -> Option<Rc<RefCell<Self>>> {
        let mut viewer = Viewer::of(mover, Vec::new());
        // Characters are no part of the terrain.
        viewer.exceptions.retain(|&it| {
            Gd::<Node>::try_from_instance_id(it).is_ok_and(|it| !it.is_class("CharacterBody3D"))
        });
        let world = viewer.node.get_world_3d()?.instance_id();
        let fits = |it: &Rc<RefCell<Self>>| {
            let mut survey = it.borrow_mut();
            let known = std::mem::replace(&mut survey.viewer.node, viewer.node.clone());
            let fits = survey.world == world && survey.viewer == viewer;
            survey.viewer.node = known;
            fits
        };
        let known = SURVEYS.with_borrow(|all| all.iter().filter_map(Weak::upgrade).find(fits));
        known.or_else(|| {
            let survey = Rc::new(RefCell::new(Self::new(world, viewer)));
            SURVEYS.with_borrow_mut(|all| {
                all.retain(|it| it.strong_count() > 0);
                all.push(Rc::downgrade(&survey));
            });
            Some(survey)
        })
    }

    /// Returns its place among the navigators.
    pub fn enlist(&mut self, mover: &Direct<Node3D>, navigator: &Rc<RefCell<Navigator>>) -> usize {
        let known = self
            .navigators
            .iter()
            .position(|it| it.1.as_ptr() == Rc::as_ptr(navigator));
        let place = known.unwrap_or_else(|| {
            self.navigators
                .push((mover.clone(), Rc::downgrade(navigator)));
            self.navigators.len() - 1
        });
        self.navigators[place].0 = mover.clone();
        place
    }

    pub fn prepare_round(&mut self, feet: Vec3, agent: &Rc<Agent>, layers: u32) {
        // The route finder loads a level again and again, and no chase starts in it.
        if !route::is_out_of_sight() && !support::in_editor() {
            self.preparation.add_round(&self.atlas, feet, agent, layers);
        }
    }

    /// Before each step of a mover. One that `sets_out` must not miss what a script has just done.
    pub fn keep_up(&mut self, mover: &Direct<Node3D>, sets_out: bool) {
        let frame = Some(Engine::singleton().get_physics_frames());
        let is_new_tick = std::mem::replace(&mut self.frames[0], frame) != frame;
        let must_look = sets_out && self.frames[1] != frame || self.frames[1].is_none();
        if !is_new_tick && !must_look && self.traffic.borrow().gone.is_empty() {
            return;
        }
        self.viewer.node = Gd::from_instance_id(mover.id());
        self.admit();
        if is_new_tick {
            self.tick();
        }
        if must_look {
            self.look();
        }
        self.publish();
        if is_new_tick && self.ticks > SETTLING_TICKS {
            self.preparation.work(&self.atlas);
        }
    }

    pub fn look_again(&mut self, mover: &Gd<Node3D>) {
        self.viewer.node = mover.clone();
        if self.connections.is_empty() {
            self.take_census();
        }
        self.admit();
        self.look();
        self.publish();
    }

    /// A load may have moved anything.
    pub fn note_restore(&mut self) {
        (self.frames[1], self.is_round_over) = (None, true);
    }

    /// `last_round` is that of the navigator's last step.
    pub fn for_step(&mut self, last_round: &Cell<u64>) -> (&Atlas, &mut Crowd) {
        if std::mem::take(&mut self.is_round_over) || last_round.get() == self.round {
            self.round += 1;
            self.navigators
                .retain(|it| it.1.strong_count() > 0 && it.0.is_alive());
            let claims = self.navigators.iter().filter_map(|(mover, navigator)| {
                let navigator = navigator.upgrade().filter(|it| it.borrow().is_busy())?;
                let claim = navigator.borrow().claim();
                let is_running = |_: &Claim| {
                    let mover = Gd::<Node>::from_instance_id(mover.id());
                    mover.is_inside_tree() && mover.can_process()
                };
                Some(claim.filter(is_running))
            });
            self.crowd
                .begin_tick(self.viewer.up, self.bodies.characters(&self.viewer), claims);
        }
        last_round.set(self.round);
        (&self.atlas, &mut self.crowd)
    }

    fn new(world: InstanceId, viewer: Viewer) -> Self {
        let (traffic, tree) = (Rc::<RefCell<Traffic>>::default(), viewer.node.get_tree());
        let listen = |signal, note: fn(&mut Traffic, InstanceId)| {
            let traffic = traffic.clone();
            Connection::new(tree.clone().upcast(), signal, move |arguments| {
                let node = arguments
                    .first()
                    .and_then(|it| it.try_to::<Gd<Node3D>>().ok());
                node.inspect(|it| note(&mut traffic.borrow_mut(), it.instance_id()));
            })
        };
        let connections = match support::in_editor() {
            true => Vec::new(),
            false => vec![
                listen("node_added", |it, id| it.come.push(id)),
                listen("node_removed", |it, id| it.gone.extend([id])),
            ],
        };
        let mut survey = Self {
            atlas: Atlas::new(Box::new(EngineBaker::find())),
            world,
            viewer,
            bodies: Bodies::default(),
            layout: Layout::default(),
            preparation: Preparation::default(),
            traffic,
            connections,
            crowd: Crowd::default(),
            navigators: Vec::new(),
            frames: [None; 2],
            ticks: 0,
            round: 0,
            is_round_over: true,
        };
        survey.take_census();
        survey
    }

    fn take_census(&mut self) {
        let tree = self.viewer.node.get_tree();
        let root = tree
            .get_edited_scene_root()
            .or(tree.get_root().map(Gd::upcast));
        let mut traffic = self.traffic.borrow_mut();
        if let Some(root) = root {
            let below = root
                .find_children_ex("*")
                .type_("Node3D")
                .owned(false)
                .done();
            traffic.come.extend(
                [root]
                    .into_iter()
                    .chain(below.iter_shared())
                    .map(|it| it.instance_id()),
            );
        }
        traffic.gone.extend(self.bodies.strays());
    }

    fn admit(&mut self) {
        let Traffic { come, gone } = self.traffic.take();
        if !gone.is_empty() || self.connections.is_empty() {
            self.layout.remove(&gone);
            self.bodies.remove(gone);
        }
        for node in come
            .into_iter()
            .filter_map(|it| Gd::<Node3D>::try_from_instance_id(it).ok())
        {
            if node.is_inside_tree()
                && node
                    .get_world_3d()
                    .is_some_and(|it| it.instance_id() == self.world)
            {
                self.bodies.add(&node, &self.viewer);
                self.layout.add(&node, self.viewer.up);
            }
        }
    }

    fn tick(&mut self) {
        (self.ticks, self.is_round_over) = (self.ticks + 1, true);
        self.bodies.tick(&self.viewer);
        self.layout.tick(self.viewer.up);
        let is_due = self.ticks == 1 || self.ticks % LISTING_TICKS == SETTLING_TICKS;
        if is_due && !support::world_is_locked() {
            self.bodies.list_nodeless(&self.viewer);
        }
    }

    fn look(&mut self) {
        self.frames[1] = Some(Engine::singleton().get_physics_frames());
        self.bodies
            .look_again(&self.viewer, self.connections.is_empty());
        self.layout.look_again(self.viewer.up);
    }

    fn publish(&mut self) {
        if std::mem::take(&mut self.bodies.has_changed)
            | std::mem::take(&mut self.layout.has_changed)
        {
            let layout = &self.layout;
            self.atlas.terrain = Terrain::new(
                self.viewer.up,
                self.bodies.fixtures(),
                layout.regions(),
                layout.hints(),
            );
            self.preparation.forget();
        }
    }
}
