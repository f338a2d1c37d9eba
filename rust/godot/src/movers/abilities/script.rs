//! The variables of an ability's script, which rewind with no code from its author.

use godot::classes::Script;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use lightfoot_core::format::Kind;
use lightfoot_core::format::v2::Variable;
use lightfoot_core::movement::bridge::MAX_PIECES;

use crate::support::address::Scope;
use crate::support::values::{Reader, Room, Writer};

/// What is found out about a script once.
pub(crate) struct AbilityScript {
    id: InstanceId,
    /// The name of `_step`, if the script has one.
    pub step: Option<StringName>,
    /// The variables that are not exported. Exported ones are tunables.
    names: Vec<(StringName, String)>,
    /// Their values before the ability's first step, for starting afresh.
    initial: Vec<Variable>,
}

/// Values that are ready to be written to their variables.
pub(crate) type Values = Vec<(StringName, Variant)>;

/// For the variables of one ability.
pub(super) fn room() -> Room {
    Room {
        pieces: MAX_PIECES,
        bytes: Kind::VariableJumpBody.size_limit(),
    }
}

impl AbilityScript {
    pub fn inspect(node: &Gd<Node>, script: &Gd<Script>) -> Self {
        let exported = PropertyUsageFlags::STORAGE.ord() | PropertyUsageFlags::EDITOR.ord();
        let own = PropertyUsageFlags::SCRIPT_VARIABLE.ord();
        let properties = node.get_property_list();
        let names = (properties.iter_shared())
            .filter(|info| info.at("usage").to::<i64>() as u64 & (own | exported) == own)
            .map(|info| info.at("name").to_string())
            .map(|name| (StringName::from(&name), name));
        let names: Vec<_> = names.collect();
        // One that is too large is named when a snapshot is asked for, and spoils no other.
        let initial = names
            .iter()
            .filter_map(|name| store(node, name, &mut room()));
        Self {
            id: script.instance_id(),
            step: Some(StringName::from("_step")).filter(|name| node.has_method(name)),
            initial: initial.collect(),
            names,
        }
    }

    pub fn is(&self, script: &Gd<Script>) -> bool {
        self.id == script.instance_id()
    }

    /// The error is the name of a variable that is too deep or too large.
    pub fn capture(&self, node: &Gd<Node>, room: &mut Room) -> Result<Vec<Variable>, String> {
        let variable = |name| store(node, name, room).ok_or_else(|| name.1.clone());
        self.names.iter().map(variable).collect()
    }

    /// Only the script's own variables get a value, whatever `stored` names. One that it lacks
    /// starts afresh. `None` if a value is damaged.
    pub fn decode(&self, node: &Gd<Node>, stored: &[Variable], scope: &Scope) -> Option<Values> {
        let mut decoded = Vec::with_capacity(self.names.len());
        for (key, name) in &self.names {
            let mut known = stored.iter().chain(&self.initial);
            if let Some(variable) = known.find(|variable| variable.name == *name) {
                let value = Reader { owner: node, scope }.read(&variable.value, node.get(key))?;
                decoded.push((key.clone(), value));
            }
        }
        Some(decoded)
    }
}

fn store(node: &Gd<Node>, (key, name): &(StringName, String), room: &mut Room) -> Option<Variable> {
    let value = Writer::new(node, room).write(&node.get(key)).ok()?;
    let name = name.clone();
    Some(Variable { name, value })
}
