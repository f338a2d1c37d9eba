//! The abilities of a mover that the route finder moves.

use std::rc::Rc;

use lightfoot_core::format::v2::Variable;
use lightfoot_core::route::Command;

use super::builtins::LightfootDash;
use super::list::{AbilityList, Entry};
use super::script::{self, AbilityScript};
use crate::support::address::Scope;

/// States that are equal share one of these, so that most rewinds have nothing to do.
pub(crate) struct AbilityStates(Vec<AbilityState>);

#[derive(PartialEq)]
struct AbilityState {
    active_time: Option<f64>,
    memory: Vec<u8>,
    variables: Vec<Variable>,
}

pub(crate) struct PuppetAbilities {
    list: Rc<AbilityList>,
    scripts: Vec<Option<Rc<AbilityScript>>>,
    /// What the nodes hold now.
    current: Option<Rc<AbilityStates>>,
}

/// One of a mover's abilities, as the finder's options and reports know it.
pub(crate) struct AbilityHandle {
    pub name: String,
    pub is_enabled: bool,
    /// Its button may move the mover.
    pub has_button: bool,
    entry: Entry,
}

impl AbilityStates {
    pub fn is_any_active(&self) -> bool {
        self.0.iter().any(|state| state.active_time.is_some())
    }
}

impl AbilityHandle {
    pub(in crate::movers) fn all(list: &AbilityList) -> Vec<Self> {
        let handle = |entry @ Entry { node, slot, .. }: &Entry| Self {
            name: entry.name(),
            is_enabled: slot.status.borrow().enabled,
            has_button: node.clone().into_gd().try_cast::<LightfootDash>().is_ok()
                || slot
                    .script(node)
                    .is_some_and(|script| script.step.is_some()),
            entry: entry.clone(),
        };
        list.entries().map(handle).collect()
    }

    pub fn disable(&mut self) {
        self.entry.slot.status.borrow_mut().enabled = false;
        self.is_enabled = false;
    }
}

impl PuppetAbilities {
    pub fn of(list: Rc<AbilityList>) -> Self {
        let scripts = list.entries().map(|it| it.slot.script(&it.node));
        Self {
            scripts: scripts.collect(),
            list,
            current: None,
        }
    }

    pub fn capture(&mut self) -> Rc<AbilityStates> {
        let state =
            |(entry @ Entry { node, slot, .. }, script): (&Entry, &Option<Rc<AbilityScript>>)| {
                let variables = script
                    .as_ref()
                    .and_then(|script| script.capture(node, &mut script::room()).ok());
                let status = slot.status.borrow();
                AbilityState {
                    active_time: status.active.then_some(status.active_time),
                    memory: entry.with_rules(|rules| rules.save()),
                    variables: variables.unwrap_or_default(),
                }
            };
        let states: Vec<_> = self.list.entries().zip(&self.scripts).map(state).collect();
        let kept = self.current.take().filter(|current| current.0 == states);
        let current = kept.unwrap_or_else(|| Rc::new(AbilityStates(states)));
        self.current.insert(current).clone()
    }

    pub fn restore(&mut self, states: &Rc<AbilityStates>) {
        let before = self.current.replace(states.clone());
        let abilities = self.list.entries().zip(&self.scripts).zip(&states.0);
        for (index, ((entry @ Entry { node, slot, .. }, script), state)) in abilities.enumerate() {
            // The game may have written a script's variables since.
            if script.is_none() && before.as_ref().and_then(|it| it.0.get(index)) == Some(state) {
                continue;
            }
            let loaded = entry.with_rules(|rules| rules.load(&state.memory));
            debug_assert!(loaded.is_ok());
            slot.restore_activity(state.active_time);
            let values = script
                .as_ref()
                .and_then(|it| it.decode(node, &state.variables, &Scope::of(&node.get_parent()?)));
            for (name, value) in values.unwrap_or_default() {
                node.clone().set(&name, &value);
            }
        }
    }

    pub fn begin_step(&self, command: Command) -> &AbilityList {
        self.list.feed(|index| command.ability_input(index));
        &self.list
    }
}
