//! Giving a node that a load brings back the signals and the references that it had.

use std::collections::HashMap;

use godot::classes::ClassDb;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};
use lightfoot_core::format::MAX_NESTING;

use super::census::{name_in, variables};

/// A node's connections, which can be made again once it has gone.
#[derive(Clone)]
pub(super) struct Wires {
    pub node: InstanceId,
    list: Vec<Wire>,
}

#[derive(Clone)]
struct Wire {
    source: InstanceId,
    signal: StringName,
    callable: Callable,
    flags: u64,
    target: InstanceId,
    /// What is needed to make the callable anew, if it is a method's.
    method: Option<(StringName, VarArray, usize)>,
}

/// For each node that is gone or is to go, the one that takes its place.
#[derive(Default)]
pub(super) struct Successors(pub HashMap<InstanceId, Gd<Node>>);

/// By a class and a script. Godot is slow to list them, and a level that closes loses every node.
#[derive(Default)]
pub(super) struct SignalNames(HashMap<(GString, Option<InstanceId>), Vec<StringName>>);

impl SignalNames {
    fn of(&mut self, node: &Node) -> &[StringName] {
        let script = node.get_script().map(|it| it.instance_id());
        self.0.entry((node.get_class(), script)).or_insert_with(|| {
            let signals = node.get_signal_list();
            signals.iter_shared().map(|it| name_in(&it)).collect()
        })
    }
}

impl Wires {
    /// Those that the editor or a script has made. The engine makes its own again by itself.
    pub fn of(node: &Gd<Node>, names: &mut SignalNames) -> Self {
        let outgoing = names.of(node).iter().filter(|&it| node.has_connections(it));
        let mut lists: Vec<_> = outgoing
            .map(|it| node.get_signal_connection_list(it))
            .collect();
        lists.push(node.get_incoming_connections());
        let all = lists.iter().flat_map(|it| it.iter_shared());
        Self {
            node: node.instance_id(),
            list: all.filter_map(|it| Wire::read(&it)).collect(),
        }
    }

    /// Makes those that do not yet exist, unless both their ends are inside `revived`.
    pub fn connect(&self, successors: &Successors, revived: &Gd<Node>) {
        let is_inside = |end: &Gd<Object>| {
            let node = end.clone().try_cast::<Node>();
            node.is_ok_and(|it| it == *revived || revived.is_ancestor_of(&it))
        };
        for wire in &self.list {
            if let Some(mut source) = successors.find(wire.source)
                && let Some(target) = successors.find(wire.target)
                && is_inside(&source) != is_inside(&target)
                && let Some(callable) = wire.callable_for(&target, successors)
                && source.has_signal(&wire.signal)
                && !source.is_connected(&wire.signal, &callable)
            {
                source.connect_flags(&wire.signal, &callable, ConnectFlags::from_ord(wire.flags));
            }
        }
    }
}

impl Wire {
    fn read(connection: &VarDictionary) -> Option<Self> {
        let signal: Signal = connection.at("signal").to();
        let (callable, flags): (Callable, i64) =
            (connection.at("callable").to(), connection.at("flags").to());
        let target = callable.object().filter(|_| !callable.is_rust_callable())?;
        let (as_variant, method) = (callable.to_variant(), callable.method_name()?);
        let is_persistent = flags as u64 & ConnectFlags::PERSIST.ord() != 0;
        let is_engines = method.to_string().contains("::") || method.is_empty();
        let is_scripts = target.get_script().is_some() || target.is_class("Script");
        (is_persistent || !is_engines && (is_scripts || target.has_method(&method))).then(|| Self {
            source: signal.object_id().unwrap_or(target.instance_id()),
            signal: signal.name(),
            flags: flags as u64,
            target: target.instance_id(),
            method: target.has_method(&method).then(|| {
                let unbound = as_variant.call("get_unbound_arguments_count", &[]);
                let bound = as_variant.call("get_bound_arguments", &[]);
                (method, bound.to(), unbound.to::<i64>() as usize)
            }),
            callable,
        })
    }

    fn callable_for(&self, target: &Gd<Object>, successors: &Successors) -> Option<Callable> {
        let Some((method, bound, unbound)) = &self.method else {
            return (target.instance_id() == self.target).then(|| self.callable.clone());
        };
        let bound = bound
            .iter_shared()
            .map(|it| successors.replace(&it, 0).unwrap_or(it));
        let callable = Callable::from_object_method(target, method);
        let callable = callable.bindv(&bound.collect::<VarArray>());
        Some(if *unbound > 0 {
            callable.unbind(*unbound)
        } else {
            callable
        })
    }
}

impl Successors {
    /// Has each variable of the node's script that holds one of those nodes hold its successor.
    pub fn repoint(&self, node: &mut Gd<Node>) {
        let mut names = variables(node, PropertyUsageFlags::NONE);
        // Lightfoot's own classes hold nodes too, as a mover does its `facing_node`.
        names.extend(node_properties(node));
        for name in names {
            if let Some(value) = self.replace(&node.get(&name), 0) {
                node.set(&name, &value);
            }
        }
    }

    fn find(&self, id: InstanceId) -> Option<Gd<Object>> {
        let successor = self.0.get(&id).map(|it| it.instance_id_unchecked());
        Gd::try_from_instance_id(successor.unwrap_or(id)).ok()
    }

    /// The successor, if `value` is such a node. A collection is mended in place.
    fn replace(&self, value: &Variant, depth: usize) -> Option<Variant> {
        match value.get_type() {
            VariantType::OBJECT => {
                let successor = self.0.get(&value.object_id_unchecked()?)?;
                return successor
                    .is_instance_valid()
                    .then(|| successor.to_variant());
            }
            VariantType::ARRAY if depth < MAX_NESTING => {
                let array: AnyArray = value.to();
                for (index, element) in array.iter_shared().enumerate() {
                    if let Some(successor) = self.replace(&element, depth + 1) {
                        value.call("set", vslice![index as i64, successor]);
                    }
                }
            }
            VariantType::DICTIONARY if depth < MAX_NESTING => {
                let dictionary: AnyDictionary = value.to();
                let (keys, entries) = (dictionary.keys_array(), dictionary.values_array());
                for (key, entry) in keys.iter_shared().zip(entries.iter_shared()) {
                    if let Some(successor) = self.replace(&entry, depth + 1) {
                        value.call("set", &[key, successor]);
                    }
                }
            }
            _ => {}
        }
        None
    }
}

fn node_properties(node: &Node) -> Vec<StringName> {
    let database = ClassDb::singleton();
    let class = StringName::from(&node.get_class());
    let own = database
        .class_get_property_list_ex(&class)
        .no_inheritance(true)
        .done();
    let is_node = |info: &VarDictionary| {
        info.at("hint").to::<i64>() == i64::from(PropertyHint::NODE_TYPE.ord())
    };
    let found = own.iter_shared().filter(is_node);
    found.map(|info| name_in(&info)).collect()
}
