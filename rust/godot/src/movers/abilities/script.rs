//! The variables of an ability's script, which rewind with no code from its author.

use godot::classes::Script;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use lightfoot_core::format::v2::Variable;
use lightfoot_core::movement::bridge::MAX_PIECES;

use crate::support::values::{self, Writer};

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

impl AbilityScript {
    pub fn inspect(node: &Gd<Node>, script: &Gd<Script>) -> Self {
        let exported = PropertyUsageFlags::STORAGE.ord() | PropertyUsageFlags::EDITOR.ord();
        let own = PropertyUsageFlags::SCRIPT_VARIABLE.ord();
        let properties = node.get_property_list();
        let names = (properties.iter_shared())
            .filter(|info| info.at("usage").to::<i64>() as u64 & (own | exported) == own)
            .map(|info| info.at("name").to_string())
            .map(|name| (StringName::from(&name), name));
        let mut found = Self {
            id: script.instance_id(),
            step: Some(StringName::from("_step")).filter(|name| node.has_method(name)),
            names: names.collect(),
            initial: Vec::new(),
        };
        found.initial = found.capture(node).unwrap_or_default();
        found
    }

    pub fn is(&self, script: &Gd<Script>) -> bool {
        self.id == script.instance_id()
    }

    /// The error is the name of a variable that is too deep or too large.
    pub fn capture(&self, node: &Gd<Node>) -> Result<Vec<Variable>, String> {
        let mut writer = Writer::new(Some(node), MAX_PIECES);
        let variable = |(key, name): &(StringName, String)| {
            let value = writer.write(&node.get(key)).map_err(|_| name.clone())?;
            let name = name.clone();
            Ok(Variable { name, value })
        };
        self.names.iter().map(variable).collect()
    }

    /// Only the script's own variables get a value, whatever `stored` names. One that it lacks
    /// starts afresh. `None` if a value is damaged.
    pub fn decode(&self, node: &Gd<Node>, stored: &[Variable]) -> Option<Values> {
        let mut decoded = Vec::with_capacity(self.names.len());
        for (key, name) in &self.names {
            let mut known = stored.iter().chain(&self.initial);
            if let Some(variable) = known.find(|variable| variable.name == *name) {
                let value = values::read(&mut variable.value.as_slice(), &node.get(key), node)?;
                decoded.push((key.clone(), value));
            }
        }
        Some(decoded)
    }
}
