//! The abilities' sections of a mover's snapshot.

use lightfoot_core::format::{MAX_NESTING, Refusal, ability_names, v2};
use lightfoot_core::movement::bridge::{MAX_ABILITIES, MAX_PIECES, are_ability_names};

use super::list::{AbilityList, Entry};
use super::script::{self, Values};
use crate::support::address::Scope;
use crate::support::values::Room;

const KEEP_OUT: &str = "Keep large data in another node, or mark it @export_storage";

/// It runs the getters of scripts' variables. The error says what cannot be stored, and the fix.
pub(crate) fn capture(list: &AbilityList) -> Result<Vec<v2::Ability>, String> {
    let staying = list
        .entries()
        .filter(|it| !it.node.is_queued_for_deletion());
    let mut room = script::room();
    let sections = staying.map(|entry| capture_one(entry, &mut room));
    let sections: Vec<_> = sections.collect::<Result<_, _>>()?;
    if are_ability_names(sections.iter().map(|section| section.name.as_str())) {
        return Ok(sections);
    }
    Err(format!(
        "it has over {MAX_ABILITIES} abilities, or one has a name of over 255 bytes. Remove or \
         rename some"
    ))
}

pub(crate) fn too_large() -> String {
    let limit = script::room().bytes;
    format!("its abilities' variables take over {limit} bytes. {KEEP_OUT}")
}

/// Its bytes come off the mover's `room`, but each ability may have as many pieces.
fn capture_one(entry: &Entry, room: &mut Room) -> Result<v2::Ability, String> {
    let Entry { node, slot, .. } = entry;
    let (_hold, name) = (slot.keep_alive.hold(), entry.name());
    room.pieces = MAX_PIECES;
    let variables = slot.script(node).map(|script| script.capture(node, room));
    let variables = variables.transpose().map_err(|variable| {
        format!(
            "the variable \"{variable}\" of its ability \"{name}\" is over {MAX_NESTING} \
             collections deep, takes the ability past {MAX_PIECES} values, or makes {}",
            too_large()
        )
    })?;
    Ok(v2::Ability {
        name,
        memory: node.clone().dyn_bind_mut().rules().save(),
        variables: variables.unwrap_or_default(),
        ..slot.capture()
    })
}

/// Sections that all fit their abilities, so that restoring them cannot fail half-way.
pub(crate) struct Restoration<'a>(Vec<(&'a Entry, v2::Ability, Values)>);

/// Changes nothing. An ability that has no section will start afresh.
pub(crate) fn decode<'a>(
    list: Option<&'a AbilityList>,
    mut sections: Vec<v2::Ability>,
    scope: &Scope,
) -> Result<Restoration<'a>, Refusal> {
    let names = ability_names(sections.iter().map(|section| section.name.as_str()));
    (sections.iter_mut().zip(names)).for_each(|(section, name)| section.name = name);
    let mut decoded = Vec::new();
    for entry @ Entry { node, slot, .. } in list.into_iter().flat_map(AbilityList::entries) {
        let _hold = slot.keep_alive.hold();
        let name = entry.name();
        let index = sections.iter().position(|section| section.name == name);
        let section = index.map(|it| sections.remove(it)).unwrap_or_default();
        check_memory(entry, &section.memory).map_err(|_| Refusal::OtherAbility(name))?;
        let values = match slot.script(node) {
            Some(script) => script.decode(node, &section.variables, scope),
            None => Some(Values::new()),
        };
        let values = values.ok_or(Refusal::Damaged("a variable does not fit the format"))?;
        decoded.push((entry, section, values));
    }
    match sections.into_iter().next() {
        Some(section) => Err(Refusal::MissingAbility(section.name)),
        None => Ok(Restoration(decoded)),
    }
}

fn check_memory(entry: &Entry, memory: &[u8]) -> Result<(), Refusal> {
    let mut node = entry.node.clone();
    let mut ability = node.dyn_bind_mut();
    let present = ability.rules().save();
    ability.rules().load(memory)?;
    ability.rules().load(&present)
}

impl Restoration<'_> {
    /// It runs the setters of scripts' variables, and emits no signal.
    pub fn apply(self) {
        for (Entry { node, slot, .. }, section, values) in self.0 {
            if !node.is_instance_valid() {
                continue;
            }
            let (_hold, mut node) = (slot.keep_alive.hold(), node.clone());
            let loaded = node.dyn_bind_mut().rules().load(&section.memory);
            debug_assert!(loaded.is_ok());
            slot.restore(&section);
            for (name, value) in values {
                node.set(&name, &value);
            }
        }
    }
}
