//! Playing a replay with all of the game running, and noting what happens to the player.
//!
//! The path, the goal and the hazards are judged as each step ends, before any handler can free or
//! move them. The guards are judged once the whole tick is over.

use std::cell::{Ref, RefCell};
use std::collections::HashMap;
use std::mem::discriminant;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::Input;
use lightfoot_core::replay::{Frame, Playback, Replay};
use lightfoot_core::route::Problem;

use super::goal::Goal;
use super::hazards::Hazards;
use super::options::{AIR_JUMP, CROUCH, JUMP, Options, SPRINT, has};
use super::record::{Event, Incident, Peak, Record};
use super::{player, words};
use crate::movers::{AnyMover, StepObserver};
use crate::replay::{LightfootRecorder, LightfootReplay};
use crate::stealth::{GuardReading, is_player, read_guards};
use crate::support::{Connection, is_in_tree};

/// What is to be judged.
pub(crate) struct Run {
    pub mover: AnyMover,
    pub replay: Replay,
    pub options: Options,
    /// The run ends as it gets there.
    pub goal: Option<Goal>,
    /// The goal does not count before this tick.
    pub earliest_arrival: u32,
    /// Nodes are named by their paths from this, or else by their absolute paths.
    pub root: Option<Gd<Node>>,
}

/// Playback stops when this is dropped.
pub(crate) struct Judge {
    watch: Rc<Watch>,
    recorder: Gd<LightfootRecorder>,
    _connections: Vec<Connection>,
    catchers: HashMap<InstanceId, Vec<Connection>>,
    disturbed_guard: Option<String>,
}

/// The part that steps and signals write to.
struct Watch {
    mover: AnyMover,
    node: Gd<Node3D>,
    options: Options,
    earliest_arrival: u32,
    root: Option<Gd<Node>>,
    steps: RefCell<Steps>,
    record: RefCell<Record>,
}

struct Steps {
    playback: Playback,
    goal: Option<Goal>,
    hazards: Hazards,
    /// Where the last one ended.
    place: Vec3,
    /// A mover that a script has driven all along has no controls to lose.
    has_had_controls: bool,
}

impl Judge {
    /// The mover is in the tree. Its next step is the replay's first.
    pub fn start(run: Run) -> Result<Self, Problem> {
        let (mut mover, node) = (run.mover.clone(), run.mover.as_node_3d());
        let replay = LightfootReplay::holding(run.replay.clone());
        let recorder = LightfootRecorder::playing(&node, &replay)
            .ok_or("the replay could not start. The error above says why")?;
        let watch = Rc::new(Watch::of(run));
        let mut judge = Self {
            _connections: watch.listen(),
            watch,
            recorder,
            catchers: HashMap::new(),
            disturbed_guard: None,
        };
        if !is_in_tree(&node) {
            return Err("the mover was gone before the route began".into());
        }
        let observer: Rc<dyn StepObserver> = judge.watch.clone();
        mover.with_motor(|motor| motor.observers.add(&observer));
        judge.survey_guards();
        Ok(judge)
    }

    /// Call it as each later tick begins, before any node has moved.
    pub fn end_tick(&mut self) {
        let watch = self.watch.clone();
        if !is_in_tree(&watch.node) {
            return;
        }
        self.watch_guards(&read_guards(&watch.node));
        let height = watch.steps.borrow().place.y;
        player::defeat(&watch.node, height)
            .into_iter()
            .for_each(|it| watch.note(it));
    }

    /// Whether no further step will count.
    pub fn is_over(&self) -> bool {
        self.record().has_reached_goal || !self.watch.is_playing()
    }

    pub fn record(&self) -> Ref<'_, Record> {
        self.watch.record.borrow()
    }

    /// A fault that no later tick can take back.
    pub fn lasting_fault(&self) -> Option<Incident> {
        let lasts = |it: &&Incident| self.is_over() || !matches!(it.event, Event::LostControls);
        self.record().faults().find(lasts).cloned()
    }

    /// One who was not calm as the last tick ended.
    pub fn disturbed_guard(&self) -> Option<&str> {
        self.disturbed_guard.as_deref()
    }

    fn survey_guards(&mut self) {
        let guards = read_guards(&self.watch.node);
        let mut record = self.watch.record.borrow_mut();
        record.guard_count = guards.iter().filter(|it| it.looks_for_player).count();
        record.lacks_guards = self.watch.options.require_guards && record.guard_count == 0;
        drop(record);
        // A guard that has spotted the player already will not say so again.
        for guard in guards.iter().filter(|it| it.has_spotted) {
            self.watch
                .note(Event::Spotted(self.watch.name_of(&guard.node)));
        }
        self.watch_guards(&guards);
    }

    fn watch_guards(&mut self, guards: &[GuardReading]) {
        let watch = &self.watch;
        for guard in guards {
            let listen = || watch.listen_for_catches(&guard.node);
            (self.catchers.entry(guard.node.instance_id())).or_insert_with(listen);
            let mut record = watch.record.borrow_mut();
            if guard.awareness > record.peak.as_ref().map_or(0.0, |it| it.awareness) {
                record.peak = Some(Peak {
                    awareness: guard.awareness,
                    guard: watch.name_of(&guard.node),
                    tick: record.ticks_played,
                });
            }
        }
        let disturbed = guards.iter().find(|it| !it.is_calm);
        self.disturbed_guard = disturbed.map(|it| watch.name_of(&it.node));
        if let Some(guard) = self.disturbed_guard.clone() {
            watch.note(Event::Disturbed(guard));
        }
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        self.recorder.clone().free();
    }
}

impl Watch {
    fn of(run: Run) -> Self {
        let record = Record {
            tick_rate: run.replay.tick_rate,
            tick_count: run.replay.track.ticks(),
            goal: run.goal.as_ref().map(|it| it.name.clone()),
            ..Record::default()
        };
        let playback = Playback::new(Arc::new(run.replay));
        let steps = Steps {
            place: playback.upcoming().map_or(Vec3::ZERO, |it| it.position),
            playback,
            goal: run.goal,
            hazards: Hazards::new(&run.options),
            has_had_controls: false,
        };
        Self {
            node: run.mover.as_node_3d(),
            mover: run.mover,
            options: run.options,
            earliest_arrival: run.earliest_arrival,
            root: run.root,
            steps: RefCell::new(steps),
            record: RefCell::new(record),
        }
    }

    fn is_playing(&self) -> bool {
        self.node.is_instance_valid()
            && self.steps.borrow().playback.upcoming().is_some()
            && (self.mover).read_motor(|motor| motor.observers.has_feeder())
    }

    /// For what a handler may undo before the tick is over.
    fn listen(self: &Rc<Self>) -> Vec<Connection> {
        let singleton = Engine::singleton().get_singleton("Lightfoot");
        let spottings = singleton.map(|singleton| {
            self.on(singleton, "player_spotted", |watch, arguments| {
                let guard = arguments.first()?.try_to().ok()?;
                (watch.is_player(arguments.get(1)?)).then(|| Event::Spotted(watch.name_of(&guard)))
            })
        });
        let jumps = [(JUMP, "jumped"), (AIR_JUMP, "double_jumped")].into_iter();
        let jumps = jumps
            .filter(|&(name, _)| has(&self.options.without, name))
            .filter(|&(_, signal)| self.node.is_instance_valid() && self.node.has_signal(signal))
            .map(|(name, signal)| {
                let node = self.node.clone().upcast();
                self.on(node, signal, move |_, _| Some(Event::Used(name)))
            });
        jumps.chain(spottings).collect()
    }

    fn listen_for_catches(self: &Rc<Self>, vision: &Gd<Node>) -> Vec<Connection> {
        let listen = |body: Gd<Node>| {
            let name = self.name_of(&body);
            self.on(
                body.upcast(),
                player::CAUGHT_SIGNAL,
                move |watch, arguments| {
                    (watch.is_player(arguments.first()?)).then(|| Event::Caught(Some(name.clone())))
                },
            )
        };
        player::catchers(vision.clone()).map(listen).collect()
    }

    fn on(
        self: &Rc<Self>,
        emitter: Gd<Object>,
        signal: &str,
        event: impl Fn(&Self, &[&Variant]) -> Option<Event> + 'static,
    ) -> Connection {
        let watch = Rc::downgrade(self);
        Connection::new(emitter, signal, move |arguments| {
            if let Some(watch) = watch.upgrade()
                && let Some(event) = event(&watch, arguments)
            {
                watch.note(event);
            }
        })
    }

    fn is_player(&self, value: &Variant) -> bool {
        let node = value.try_to::<Gd<Node3D>>();
        node.is_ok_and(|node| self.node.is_instance_valid() && is_player(&node, &self.node))
    }

    fn name_of(&self, node: &Gd<Node>) -> String {
        match &self.root {
            Some(root) => words::path(root, node),
            None => words::absolute_path(node),
        }
    }

    fn note(&self, event: Event) {
        let mut record = self.record.borrow_mut();
        let is_same_kind = |it: &Incident| discriminant(&it.event) == discriminant(&event);
        if matches!(event, Event::Spotted(_)) || !record.incidents.iter().any(is_same_kind) {
            let incident = Incident {
                is_fault: event.is_fault_under(&self.options),
                event,
                tick: record.ticks_played,
                place: self.steps.borrow().place,
            };
            record.incidents.push(incident);
        }
    }

    /// Returns what the step came to, and whether it is at the goal.
    fn follow(&self, frame: Frame) -> (Vec<Event>, bool) {
        let (mut mover, mut steps) = (self.mover.clone(), self.steps.borrow_mut());
        let expected = steps.playback.upcoming().map(|it| it.position);
        let divergence = (steps.playback).advance(frame.position, self.options.tolerance);
        steps.place = frame.position;

        let left_path = divergence.and(expected).map(|expected| Event::LeftPath {
            expected,
            blocker: mover.obstacle_at(expected).map(|it| self.name_of(&it)),
        });
        let hazard = steps.hazards.touched(&mut mover);
        let hazard = hazard.map(|area| Event::TouchedHazard(self.name_of(&area.upcast())));
        let buttons = [(CROUCH, frame.input.crouch), (SPRINT, frame.input.sprint)];
        let buttons = (buttons.into_iter())
            .filter(|&(name, is_held)| is_held && has(&self.options.without, name))
            .map(|(name, _)| Event::Used(name));
        let controls = self.follow_controls(&mut steps, frame.input);
        let events = [left_path, hazard, controls].into_iter().flatten();

        let is_due = steps.playback.ticks() >= self.earliest_arrival;
        let is_at_goal = steps.goal.as_mut().is_some_and(|goal| {
            goal.refresh();
            let feet = mover.feet();
            is_due && goal.is_reached(&mut mover, feet)
        });
        (events.chain(buttons).collect(), is_at_goal)
    }

    /// A replay goes on steering a mover that no player could. A cutscene that ends is let pass.
    fn follow_controls(&self, steps: &mut Steps, input: Input) -> Option<Event> {
        if self.mover.reads_input_actions() {
            steps.has_had_controls = true;
            let incidents = &mut self.record.borrow_mut().incidents;
            incidents.retain(|it| !matches!(it.event, Event::LostControls));
            return None;
        }
        let is_lost = steps.has_had_controls && !self.mover.is_steered_by_script();
        (is_lost && player::needs_controls(input)).then_some(Event::LostControls)
    }
}

impl StepObserver for Watch {
    fn stepped(&self, frame: Frame, _abilities: &[(String, AbilityInput)]) {
        if self.record.borrow().has_reached_goal || !self.is_playing() {
            return;
        }
        let (events, is_at_goal) = self.follow(frame);
        let mut record = self.record.borrow_mut();
        (record.ticks_played, record.has_reached_goal) = (record.ticks_played + 1, is_at_goal);
        drop(record);
        events.into_iter().for_each(|event| self.note(event));
    }
}
