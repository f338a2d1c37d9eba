//! A mover's abilities, and their part in its step.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use godot::prelude::*;
use lightfoot_core::format::nameless_ability;
use lightfoot_core::movement::AbilityInput;
use lightfoot_core::movement::abilities::{Ability, Motion, Status};
use lightfoot_core::movement::bridge::AbilityState;

use super::interaction::{self, LightfootInteractor, Outcome};
use super::motion::{LightfootMotion, Surroundings};
use super::script;
use super::slot::{AbilityNode, Announcement, Phase, Progress, Slot};
use crate::ffi::Direct;
use crate::movers::observers::Observers;
use crate::movers::pilot::Helm;
use crate::support;
use crate::support::address::Scope;
use crate::support::address::is_nameless;

/// A field of the mover. It looks at its children again only after they have changed.
#[derive(Default)]
pub(crate) struct Abilities {
    list: Option<Rc<AbilityList>>,
    is_current: bool,
    progress: Rc<Progress>,
}

impl Abilities {
    pub fn note_new_children(&mut self) {
        self.is_current = false;
    }

    /// `None` if it has none.
    pub fn find(&mut self, mover: &Gd<Node3D>) -> Option<Rc<AbilityList>> {
        if !std::mem::replace(&mut self.is_current, true) {
            self.list = AbilityList::of(mover, &self.progress).map(Rc::new);
        }
        self.list.clone()
    }

    pub fn are_stepping(&self) -> bool {
        self.progress.phase.get() != Phase::BetweenSteps
    }

    /// Whether `method` may be called now. During a step it may not, and an error has the `fix`.
    pub fn allow(&self, mover: &Node, method: &str, fix: &str) -> bool {
        let is_allowed = !self.are_stepping();
        if !is_allowed {
            let why = "cannot be called from an ability's _step, which is part of a step";
            support::error(mover, &format!("{method} {why}. {fix}."));
        }
        is_allowed
    }

    /// It changes when one comes or goes, or is switched on or off.
    pub fn switches(&self) -> u64 {
        let bits = self.slots().map(|it| u64::from(it.status.borrow().enabled));
        bits.fold(1, |all, it| all.rotate_left(1) ^ it)
    }

    /// Lets go of every ability's button.
    pub fn release(&self) {
        self.slots().for_each(Slot::release);
    }

    /// That of the first active ability which has one.
    pub fn animation_state(&self) -> Option<StringName> {
        let active = self.slots().filter(|slot| slot.status.borrow().active);
        active
            .map(|slot| slot.animation_state.borrow().clone())
            .find(|state| !state.is_empty())
    }

    fn slots(&self) -> impl Iterator<Item = &Slot> {
        let entries = self.list.iter().flat_map(|list| list.entries());
        entries.map(|entry| &*entry.slot)
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub node: DynGd<Node, dyn AbilityNode>,
    pub slot: Rc<Slot>,
    pub interactor: Option<Gd<LightfootInteractor>>,
    /// The same node twice more, for each step: copying a `DynGd` costs more than an idle ability does.
    direct: Direct<Node>,
    to_bind: RefCell<DynGd<Node, dyn AbilityNode>>,
}

impl Entry {
    /// What snapshots and replays know it by.
    pub fn name(&self) -> String {
        let name = self.node.get_name().to_string();
        let number = self.slot.number.get().filter(|_| is_nameless(&name));
        number.map_or(name, |it| {
            nameless_ability(&self.node.get_class().to_string(), it)
        })
    }

    pub fn with_rules<T>(&self, action: impl FnOnce(&mut dyn Ability) -> T) -> T {
        action(self.to_bind.borrow_mut().dyn_bind_mut().rules())
    }

    /// No script runs.
    fn run_rules(&self, motion: &mut Motion, surroundings: &dyn Surroundings) {
        self.slot.change(&self.node, |status| {
            self.with_rules(|rules| {
                surroundings.with_world(&mut |world| rules.run(status, motion, world));
            });
        });
    }
}

/// The abilities that a mover had at one moment, in tree order.
pub(crate) struct AbilityList {
    found: Vec<Entry>,
    progress: Rc<Progress>,
    /// Made when a script first needs it.
    script_motion: OnceCell<Gd<LightfootMotion>>,
}

impl AbilityList {
    fn of(mover: &Gd<Node3D>, progress: &Rc<Progress>) -> Option<Self> {
        let children = mover.get_children_ex().include_internal(true).done();
        let entry = |child: Gd<Node>| {
            let node = child.try_dynify::<dyn AbilityNode>().ok()?;
            let slot = node.dyn_bind().slot();
            slot.progress.replace(Rc::downgrade(progress));
            Some(Entry {
                direct: Direct::new(&node),
                interactor: node.clone().into_gd().try_cast().ok(),
                to_bind: RefCell::new(node.clone()),
                node,
                slot,
            })
        };
        let found: Vec<_> = children.iter_shared().filter_map(entry).collect();
        number_the_nameless(&found);
        (!found.is_empty()).then(|| Self {
            found,
            progress: progress.clone(),
            script_motion: OnceCell::new(),
        })
    }

    /// Passes over any that a script has freed or moved elsewhere by the time that its turn comes.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        let ours = Rc::as_ptr(&self.progress);
        (self.found.iter()).filter(move |entry| entry.slot.progress.borrow().as_ptr() == ours)
    }

    /// Begins a step. If it has `observers`, returns each ability's name and input for them.
    pub fn take_input(
        &self,
        listens: bool,
        observers: &Observers,
        helm: Option<&Helm>,
    ) -> Vec<(String, AbilityInput)> {
        self.progress.phase.set(Phase::Stepping);
        let mut taken = Vec::new();
        for (index, entry @ Entry { node, slot, .. }) in self.entries().enumerate() {
            let name = (!observers.is_empty()).then(|| entry.name());
            let replayed = name.as_ref().and_then(|name| observers.feed_ability(name));
            let piloted = helm
                .map(|it| it.order.command.ability_input(index))
                .filter(|it| it.held);
            let input = slot.take_input(node, listens, replayed.or(piloted));
            slot.change(node, |_| {});
            taken.extend(name.map(|name| (name, input)));
        }
        taken
    }

    /// Each as plain data.
    pub fn copy(&self) -> Vec<AbilityState> {
        let copy = |Entry { node, slot, .. }: &Entry| {
            let script = slot.script(node).filter(|it| it.step.is_some());
            AbilityState {
                rules: node.dyn_bind().copy_rules(),
                variables: script.map(|it| {
                    it.capture(node, &mut script::room())
                        .unwrap_or_default()
                        .into()
                }),
                status: slot.status.borrow().clone(),
            }
        };
        self.entries().map(copy).collect()
    }

    /// Runs the script of the one at `index` as if that were in the state `copy`, which it then
    /// brings up to date. The ability emits no signal of its own.
    pub fn rehearse(
        &self,
        index: usize,
        copy: &mut AbilityState,
        motion: &mut Motion,
        surroundings: &Rc<dyn Surroundings>,
    ) -> Option<()> {
        let Entry { node, slot, .. } = self.entries().nth(index)?;
        let (hold, script) = (slot.keep_alive.hold(), slot.script(node)?);
        for (name, value) in script.decode(
            node,
            copy.variables.as_ref()?,
            &Scope::of(&node.get_parent()?),
        )? {
            node.clone().set(&name, &value);
        }
        std::mem::swap(&mut *slot.status.borrow_mut(), &mut copy.status);
        self.progress.phase.set(Phase::Stepping);
        let view = self.script_motion.get_or_init(LightfootMotion::create);
        LightfootMotion::lend(view, motion, surroundings, node, script.step.as_ref()?);
        self.progress.phase.set(Phase::BetweenSteps);
        self.progress.signals.take();
        std::mem::swap(&mut *slot.status.borrow_mut(), &mut copy.status);
        let variables =
            (!hold.is_freed()).then(|| script.capture(node, &mut script::room()).ok())??;
        // Most steps change none, and so go on sharing them.
        (copy.variables.as_deref() != Some(&variables))
            .then(|| copy.variables = Some(variables.into()))
    }

    /// Lets each ability edit `motion`. Returns whether a script ran, which may have done anything.
    pub fn run(&self, motion: &mut Motion, surroundings: &Rc<dyn Surroundings>) -> bool {
        let mut ran_a_script = false;
        for entry @ Entry { node, slot, .. } in self.entries() {
            if self.was_teleported() {
                break;
            }
            if !entry.direct.get_script().booleanize() {
                entry.run_rules(motion, &**surroundings);
                continue;
            }
            let _hold = slot.keep_alive.hold();
            let script = slot.script(node);
            entry.run_rules(motion, &**surroundings);
            if let Some(step) = script.as_ref().and_then(|script| script.step.as_ref())
                && slot.status.borrow().enabled
            {
                let view = self.script_motion.get_or_init(LightfootMotion::create);
                LightfootMotion::lend(view, motion, surroundings, node, step);
                ran_a_script = true;
            }
        }
        ran_a_script
    }

    pub fn has_interactor(&self) -> bool {
        self.found.iter().any(|it| it.interactor.is_some())
    }

    /// Gives the interactors their turn, once the mover has moved. No script runs.
    pub fn interact(&self, surroundings: &dyn Surroundings, delta: f64) -> Vec<Outcome> {
        let interactors = self.entries().filter_map(|it| it.interactor.clone());
        (interactors.filter_map(|it| interaction::step(it, surroundings, delta))).collect()
    }

    pub fn was_teleported(&self) -> bool {
        self.progress.phase.get() == Phase::Teleported
    }

    /// Ends a step, and returns what is to be told of it.
    pub fn end_step(&self, delta: f64) -> Vec<Announcement> {
        for entry in &self.found {
            entry.slot.status.borrow_mut().end_step(delta);
        }
        self.progress.phase.set(Phase::BetweenSteps);
        self.progress.signals.take()
    }

    /// Whatever an ability was doing ends at a teleport. It emits `stopped`.
    pub fn note_teleport(&self) {
        if self.progress.phase.get() == Phase::Stepping {
            self.progress.phase.set(Phase::Teleported);
        }
        for Entry { node, slot, .. } in self.entries() {
            node.clone().dyn_bind_mut().rules().interrupt();
            slot.change(node, Status::stop);
        }
    }
}

/// Each keeps the number that it has, and the others take the lowest that their class has free.
fn number_the_nameless(entries: &[Entry]) {
    let nameless = entries
        .iter()
        .filter(|it| is_nameless(&it.node.get_name().to_string()));
    let (known, new): (Vec<_>, Vec<_>) = nameless.partition(|it| it.slot.number.get().is_some());
    let mut taken = HashSet::new();
    for Entry { node, slot, .. } in known.into_iter().chain(new) {
        let mut choices = slot.number.get().into_iter().chain(0..);
        slot.number
            .set(choices.find(|&it| taken.insert((node.get_class(), it))));
    }
}
