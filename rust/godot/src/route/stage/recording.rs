//! A load that the finder drives, and reads into a timeline.

use std::collections::BTreeSet;
use std::rc::Rc;

use godot::prelude::*;
use lightfoot_core::movement::bridge::{Command, Mover};
use lightfoot_core::rollout::{Buttons, Player};
use lightfoot_core::route::{Problem, Subject};
use lightfoot_core::timeline::{Mark, Reach, SETTLING_TICKS, Timeline};

use super::driver::Driver;
use super::events::Events;
use super::habits::{Habits, Inspector};
use super::load::{GONE, Load};
use super::variables::Reader;
use crate::copy::{Bodies, Catalogue, Viewer};
use crate::judge::{self, AIR_JUMP, CROUCH, Event, Hazards, JUMP, Options, SPRINT, has};
use crate::movers::{Rehearsal, StepObserver};
use crate::route::task::{self, Moment};
use crate::stealth::Lookouts;
use crate::support::{ToGlam, is_in_tree};

/// Ticks between two looks for new nodes.
const CENSUS_TICKS: u32 = 10;

/// What a report calls each thing of a level, by its index in any load.
#[derive(Default)]
pub(super) struct Names {
    pub bodies: Catalogue,
    pub events: Catalogue,
    pub holders: Catalogue,
    pub guards: Vec<String>,
    pub player: String,
    pub ignored: BTreeSet<Subject>,
    pub habits: Habits,
}

pub(super) struct Recording {
    pub load: Load,
    pub lookouts: Lookouts,
    /// `None` if no ability has a script.
    pub rehearsal: Option<Rc<Rehearsal>>,
    bodies: Bodies,
    events: Events,
    pub variables: Reader,
    /// `None` unless the search is for a claim.
    inspector: Option<Inspector>,
    viewer: Viewer,
    /// For each via and goal, its own.
    goal_bodies: Vec<Vec<usize>>,
    driver: Rc<Driver>,
    hazards: Hazards,
    is_watched: bool,
    is_player_out: bool,
    /// From hazards.
    pub is_player_spared: bool,
}

impl Recording {
    pub fn new(mut load: Load, options: &Options, is_watched: bool) -> Result<Self, Problem> {
        let ability_names = load
            .cast
            .abilities
            .iter()
            .map(|it| it.name.clone())
            .collect();
        let driver = Rc::new(Driver {
            ability_names,
            command: None.into(),
        });
        let observer: Rc<dyn StepObserver> = driver.clone();
        load.cast
            .mover
            .with_motor(|motor| motor.observers.add(&observer));
        let (mut lookouts, hazards) = (Lookouts::of(&load.node), Hazards::new(options));
        if !is_watched {
            lookouts.overlook_player();
        }
        Ok(Self {
            rehearsal: Rehearsal::of(load.cast.mover.clone()).map(Rc::new),
            bodies: Bodies::under(load.root().clone()),
            events: Events::under(load.root().clone()),
            variables: Reader::under(load.root().clone()),
            inspector: (options.traps || options.expect_unreachable)
                .then(|| Inspector::new(options)),
            viewer: load.viewer(&hazards),
            goal_bodies: Vec::new(),
            hazards,
            is_player_out: false,
            is_player_spared: false,
            load,
            lookouts,
            driver,
            is_watched,
        })
    }

    /// With no command, the player leaves the level for good.
    pub async fn advance(&mut self, command: Option<Command>) -> Result<(), Problem> {
        self.load.is_there().then_some(()).ok_or(GONE)?;
        if command.is_none() && !std::mem::replace(&mut self.is_player_out, true) {
            self.load.cast.mover.withdraw();
            self.lookouts.overlook_player();
        }
        self.rehearsal.iter().for_each(|it| it.put_back());
        self.driver.command.set(command);
        self.load.next_turn().await?;
        // A script that comes later in the tree may be what steps it.
        if self.driver.command.get().is_some()
            && task::next_moment().await != Moment::MoversTurn
            && self.driver.command.get().is_some()
        {
            return Err("the mover made no step".into());
        }
        self.load.is_there().then_some(()).ok_or(GONE)?;
        match self.defeat() {
            Some(event) => Err(event.to_string()),
            None => Ok(()),
        }
    }

    pub fn place(&mut self, mover: &Mover) {
        if self.load.is_there() {
            self.lookouts.overlook_player();
            self.rehearsal.iter().for_each(|it| it.put_back());
            self.load.cast.mover.place(mover);
        }
    }

    /// Adds the level as it is now.
    pub fn read(&mut self, names: &mut Names, timeline: &mut Timeline) {
        let tick = timeline.end();
        let is_census = tick <= SETTLING_TICKS || tick.is_multiple_of(CENSUS_TICKS);
        if is_census {
            self.take_census(names, tick);
        }
        if let Some(inspector) = self.inspector.as_mut().filter(|_| tick >= SETTLING_TICKS) {
            inspector.look_for_prompts(&self.load, &mut names.habits);
        }
        let has_viewer_changed = self.has_viewer_changed();
        let Self {
            load,
            bodies,
            lookouts,
            ..
        } = self;
        bodies.read(
            &mut names.bodies,
            &self.viewer,
            timeline,
            has_viewer_changed,
        );
        if is_census {
            self.events.read(bodies, load.cast.goals.len(), timeline);
        }
        for (index, ((goal, press), own_bodies)) in
            load.cast.goals.iter().zip(&self.goal_bodies).enumerate()
        {
            let reach = match goal.is_area() {
                true => match bodies.index_of(goal.node.instance_id_unchecked()) {
                    Some(body) if timeline.bounds_of_body(body).is_some() => {
                        Some(Reach::Area(body))
                    }
                    _ => is_in_tree(&goal.node).then_some(Reach::Off(goal.position)),
                },
                false => Some(Reach::Marker {
                    position: goal.position,
                    radius: goal.radius,
                    own_bodies: own_bodies.clone(),
                }),
            };
            timeline.set_mark(index, reach.map(|reach| Mark::plain(reach, *press)));
        }
        if self.is_watched {
            lookouts.read(timeline, |body| own_bodies(bodies, body));
            for (index, guard) in lookouts.nodes().enumerate().skip(names.guards.len()) {
                names.guards.push(load.path_of(&guard));
                names
                    .ignored
                    .extend(load.cast.ignores(&guard).then_some(Subject::Guard(index)));
            }
        }
    }

    fn take_census(&mut self, names: &mut Names, tick: u32) {
        let (cast, bodies) = (&self.load.cast, &mut self.bodies);
        if let Some(nodes) = bodies.take_census(&mut names.bodies, &self.load.node, tick) {
            self.events.add_new(&nodes, cast, &mut names.events);
            self.variables.expect_new_nodes();
            if let Some(inspector) = &mut self.inspector {
                inspector.take_census(&self.load, tick, &mut names.habits);
            }
            names.player = self.load.path_of(&self.load.node);
            self.goal_bodies = cast
                .goals
                .iter()
                .map(|it| own_bodies(bodies, &it.0.node))
                .collect();
            let ignored = bodies.nodes().filter(|it| cast.ignores(it.1));
            names.ignored.extend(ignored.map(|it| Subject::Body(it.0)));
        }
    }

    /// Whether the player has come to see the level differently, as by another collision mask.
    fn has_viewer_changed(&mut self) -> bool {
        !self.is_player_out && {
            let viewer = self.load.viewer(&self.hazards);
            std::mem::replace(&mut self.viewer, viewer) != self.viewer
        }
    }

    pub fn player(&mut self, options: &Options) -> Player {
        let (setup, collider) = self.load.cast.mover.copy_body(self.load.delta);
        Player {
            setup,
            collider: collider.into(),
            buttons: Buttons {
                jump: !has(&options.without, JUMP),
                air_jump: !has(&options.without, AIR_JUMP),
                crouch: self.load.has_button(CROUCH, options) == Some(true),
                sprint: self.load.has_button(SPRINT, options) == Some(true),
            },
            target: self.lookouts.target(),
            lowest_height: judge::lowest_height(&self.load.node),
            pushes: self.load.cast.mover.pushes(),
        }
    }

    fn defeat(&mut self) -> Option<Event> {
        (!self.is_player_out).then_some(())?;
        let hazard = self
            .hazards
            .touched(&mut self.load.cast.mover)
            .filter(|_| !self.is_player_spared);
        let hazard = hazard.map(|area| Event::TouchedHazard(self.load.path_of(&area)));
        hazard.or_else(|| {
            judge::defeat(
                &self.load.node,
                self.load.node.get_global_position().glam().y,
            )
        })
    }
}

/// `node` itself, if it is a body, and those below it.
fn own_bodies(bodies: &Bodies, node: &Gd<Node3D>) -> Vec<usize> {
    if !node.is_instance_valid() {
        return Vec::new();
    }
    let below = node
        .find_children_ex("*")
        .type_("Node3D")
        .owned(false)
        .done();
    let ids = below
        .iter_shared()
        .map(|it| it.instance_id())
        .chain([node.instance_id()]);
    ids.filter_map(|it| bodies.index_of(it)).collect()
}
