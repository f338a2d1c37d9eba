//! What every ability has. The node shares it with its mover, which so needs no borrow of the node.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::format::v2;
use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::abilities::{Ability, AbilityEvent, BuiltIn, Status};

use super::script::AbilityScript;
use crate::movers::input::Action;
use crate::support::{self, Field, KeepAlive, ToGodotType};

/// Any class that `ability_class!` has declared.
pub(crate) trait AbilityNode {
    fn slot(&self) -> Rc<Slot>;

    fn rules(&mut self) -> &mut dyn Ability;

    /// `None` if it has no rules but its script.
    fn copy_rules(&self) -> Option<BuiltIn>;
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    BetweenSteps,
    /// From when the abilities take their input until the mover has moved.
    Stepping,
    /// One of them has teleported the mover, which ends the step.
    Teleported,
}

/// What a mover's abilities know of its step.
#[derive(Default)]
pub(crate) struct Progress {
    pub phase: Cell<Phase>,
    /// Signals wait here until the step's state is final.
    pub signals: RefCell<Vec<Announcement>>,
}

#[derive(Default)]
pub(crate) struct Slot {
    /// As scripts see it. It is never borrowed while one runs.
    pub status: RefCell<Status>,
    pub animation_state: RefCell<StringName>,
    pub keep_alive: KeepAlive,
    /// Empty while the node is no mover's child.
    pub progress: RefCell<Weak<Progress>>,
    /// Tells it from its mover's other abilities of its class, if nobody has named it.
    pub number: Cell<Option<usize>>,
    action: RefCell<Action>,
    /// The player's input as it stands between steps. A replay takes its place, and leaves it alone.
    own: Cell<AbilityInput>,
    is_replayed: Cell<bool>,
    script: RefCell<Option<Rc<AbilityScript>>>,
}

impl Slot {
    pub fn action(&self) -> StringName {
        self.action.borrow().name().clone()
    }

    pub fn set_action(&self, name: StringName) -> Result<(), String> {
        self.action.borrow_mut().write(name)
    }

    /// A press is latched until the next step, so that a tap between two steps counts.
    pub fn hold(&self, held: bool) {
        let own = self.own.get();
        let pressed = own.pressed || held && !own.held;
        self.own.set(AbilityInput {
            held,
            pressed,
            ..own
        });
        if self.shows_own_input() {
            self.status.borrow_mut().pressed = held;
        }
    }

    pub fn aim(&self, aim: Vec3) {
        self.own.update(|own| AbilityInput { aim, ..own });
        if self.shows_own_input() {
            self.status.borrow_mut().aim = aim;
        }
    }

    pub fn release(&self) {
        self.hold(false);
        self.forget_press();
    }

    /// Begins a step. `listens` is whether the mover reads input actions.
    pub fn take_input(
        &self,
        node: &Node,
        listens: bool,
        replayed: Option<AbilityInput>,
    ) -> AbilityInput {
        if listens
            && replayed.is_none()
            && let Some((held, pressed)) = self.action.borrow_mut().read_button(node)
        {
            self.own.update(|own| AbilityInput {
                held,
                pressed: own.pressed || pressed,
                ..own
            });
        }
        let input = replayed.unwrap_or(self.own.get());
        self.forget_press();
        self.is_replayed.set(replayed.is_some());
        self.status.borrow_mut().take_input(input);
        input
    }

    /// Changes the status, and tells of it: at once, or during a step when that has ended.
    pub fn change(&self, node: &Gd<Node>, change: impl FnOnce(&mut Status)) {
        let mut status = self.status.borrow_mut();
        change(&mut status);
        if status.events.is_empty() {
            return;
        }
        let events = std::mem::take(&mut status.events).into_iter();
        drop(status);
        let signals = events.map(|event| Announcement {
            node: node.clone(),
            keep_alive: self.keep_alive.clone(),
            event,
        });
        match self.step_in_progress() {
            Some(progress) => progress.signals.borrow_mut().extend(signals),
            None => signals.for_each(Announcement::emit),
        }
    }

    /// The first call for a script reads its variables, which may run their getters.
    pub fn script(&self, node: &Gd<Node>) -> Option<Rc<AbilityScript>> {
        let script = node.get_script()?;
        let known = self.script.borrow().clone();
        known.filter(|known| known.is(&script)).or_else(|| {
            let found = Some(Rc::new(AbilityScript::inspect(node, &script)));
            self.script.replace(found.clone());
            found
        })
    }

    /// Its input, flag and timer.
    pub fn capture(&self) -> v2::Ability {
        let (own, status) = (self.own.get(), self.status.borrow());
        let aim = own.aim.to_array();
        v2::Ability {
            held: own.held,
            pressed: own.pressed,
            aim: v2::differs(aim, [0.0; 3]).then_some(aim),
            active_time: status.active.then_some(status.active_time),
            ..v2::Ability::default()
        }
    }

    pub fn restore(&self, stored: &v2::Ability) {
        let (held, pressed) = (stored.held, stored.pressed);
        let aim = stored.aim.unwrap_or_default().into();
        self.own.set(AbilityInput { held, pressed, aim });
        self.is_replayed.set(false);
        self.restore_activity(stored.active_time);
        let mut status = self.status.borrow_mut();
        (status.pressed, status.aim) = (held, aim);
    }

    pub fn restore_activity(&self, active_time: Option<f64>) {
        let mut status = self.status.borrow_mut();
        (status.active, status.active_time) =
            (active_time.is_some(), active_time.unwrap_or_default());
    }

    fn forget_press(&self) {
        self.own.update(|own| AbilityInput {
            pressed: false,
            ..own
        });
    }

    /// What an ability writes in its own step happens again in playback, so it must show there too.
    fn shows_own_input(&self) -> bool {
        !self.is_replayed.get() || self.step_in_progress().is_some()
    }

    fn step_in_progress(&self) -> Option<Rc<Progress>> {
        let progress = self.progress.borrow().upgrade();
        progress.filter(|progress| progress.phase.get() != Phase::BetweenSteps)
    }
}

/// A signal that an ability has yet to emit.
pub(crate) struct Announcement {
    node: Gd<Node>,
    keep_alive: KeepAlive,
    event: AbilityEvent,
}

impl Announcement {
    pub fn emit(self) {
        let (signal, argument) = match self.event {
            AbilityEvent::Started => ("started", None),
            AbilityEvent::Stopped => ("stopped", None),
            AbilityEvent::Triggered => ("triggered", None),
            AbilityEvent::WallJumped(normal) => ("wall_jumped", Some(normal.godot().to_variant())),
            AbilityEvent::Climbed => ("climbed", None),
        };
        let hold = self.keep_alive.hold();
        if !hold.is_freed() {
            support::emit(&self.node, signal, argument.as_slice());
        }
    }
}
