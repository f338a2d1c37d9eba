//! Reading what a level remembers: its scripts' variables, and its nodes' properties.

use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::{Script, Timer};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use lightfoot_core::route::{Scope, Variable, Variables};
use lightfoot_core::timeline::digest;

use super::globals::{DEEPEST, Shared, property_names, variable_names};
use super::load::Load;
use super::text::{Text, is_of_the_addon};
use crate::copy::{Catalogue, Paths, is_actor};

/// Each with whether some script minds the order of its items.
type Names = Rc<[(StringName, bool)]>;

/// For one load.
pub(super) struct Reader {
    paths: Paths,
    /// Each node's index in every load.
    indices: HashMap<InstanceId, usize>,
    /// Those that have variables. `None` if nodes have come since they were looked for.
    holders: Option<Vec<Gd<Node>>>,
    /// By script, and whether they are static.
    variables: HashMap<(InstanceId, bool), Names>,
    /// By class.
    properties: HashMap<GString, Vec<StringName>>,
    texts: Vec<Text>,
}

impl Reader {
    pub fn under(root: Gd<Node>) -> Self {
        Self {
            paths: Paths::under(root),
            indices: HashMap::new(),
            holders: None,
            variables: HashMap::new(),
            properties: HashMap::new(),
            texts: Vec::new(),
        }
    }

    pub fn expect_new_nodes(&mut self) {
        self.holders = None;
    }

    /// With the `shared` ones, those of any resource or plain object that a variable
    /// holds, the time that each Timer has left, and the player's items.
    pub fn read(
        &mut self,
        load: &Load,
        shared: &Shared,
        names: &mut Catalogue,
        scope: Scope,
    ) -> Variables {
        let holders = self
            .holders
            .take()
            .unwrap_or_else(|| self.find_holders(load));
        let mut found = Variables::default();
        for node in holders.iter().filter(|it| it.is_instance_valid()) {
            let key = self.key(node, names);
            if let Ok(timer) = node.clone().try_cast::<Timer>() {
                let left = timer.get_time_left().to_variant();
                found.0.insert(key, variable(&left, false));
            }
            self.add_variables(&node.clone().upcast(), key, true, &mut found);
        }
        self.holders = Some(holders);
        for object in shared.objects().filter(|it| !it.is_class("Node")) {
            self.add_variables(object, digest(object.instance_id()), false, &mut found);
        }
        for (index, ability) in load.cast.abilities.iter().enumerate() {
            let items = ability
                .interactor()
                .map(|it| variable(&it.get("items"), false));
            found
                .0
                .extend(items.map(|it| (digest(("items", index)), it)));
        }
        if scope == Scope::Nodes {
            for node in load.all_nodes().iter().filter(|it| may_hold_a_count(it)) {
                let key = self.key(node, names);
                self.add_properties(node, key, &mut found);
            }
        }
        found
    }

    fn find_holders(&mut self, load: &Load) -> Vec<Gd<Node>> {
        let (mut holders, mut texts) = (load.all_nodes(), HashMap::new());
        holders.retain(|node| {
            let text = node.get_script().map(|script| {
                let text = || load.cast.text_of(&node.clone().upcast());
                &*texts.entry(script.instance_id()).or_insert_with(text)
            });
            text.is_some_and(|it| !it.is_empty()) || node.is_class("Timer")
        });
        self.texts = texts.into_values().collect();
        holders
    }

    fn key(&mut self, node: &Gd<Node>, names: &mut Catalogue) -> u64 {
        let index = self.indices.entry(node.instance_id());
        digest(index.or_insert_with(|| self.paths.index(names, Some(node), "{}")))
    }

    fn add_variables(
        &mut self,
        object: &Gd<Object>,
        key: u64,
        goes_deeper: bool,
        found: &mut Variables,
    ) {
        // A script's own variables are its static ones.
        let own = object.clone().try_cast::<Script>().ok();
        let Some(id) =
            (object.get_script().map(|it| it.instance_id())).or(own.as_ref().map(Gd::instance_id))
        else {
            return;
        };
        let list = || {
            let is_ordered = |name: &StringName| {
                self.texts
                    .iter()
                    .any(|it| it.minds_order_of(&name.to_string()))
            };
            let names = variable_names(object).into_iter();
            names.map(|it| (it.clone(), is_ordered(&it))).collect()
        };
        let names = self
            .variables
            .entry((id, own.is_some()))
            .or_insert_with(list)
            .clone();
        for (index, (name, is_ordered)) in names.iter().enumerate() {
            let (value, key) = (object.get(name), digest((key, index)));
            found.0.insert(key, variable(&value, *is_ordered));
            if goes_deeper
                && value.get_type() == VariantType::OBJECT
                && let Ok(held) = value.try_to::<Gd<RefCounted>>()
            {
                self.add_variables(&held.upcast(), key, false, found);
            }
        }
    }

    fn add_properties(&mut self, node: &Gd<Node>, key: u64, found: &mut Variables) {
        let stored = || {
            let usage = PropertyUsageFlags::STORAGE;
            property_names(&node.clone().upcast(), usage)
        };
        let names = self
            .properties
            .entry(node.get_class())
            .or_insert_with(stored);
        let metadata = node.get_meta_list();
        let values = names.iter().map(|it| (it.clone(), node.get(it)));
        for (name, value) in values.chain(
            metadata
                .iter_shared()
                .map(|it| (it.clone(), node.get_meta(&it))),
        ) {
            found.0.insert(digest((key, name)), variable(&value, false));
        }
        let children = node.get_child_count().to_variant();
        found
            .0
            .insert(digest((key, "children")), variable(&children, false));
    }
}

fn may_hold_a_count(node: &Gd<Node>) -> bool {
    let is_own_will =
        node.clone().try_cast().is_ok_and(|it| is_actor(&it)) || node.is_class("RigidBody3D");
    !is_own_will && !is_of_the_addon(node)
}

fn variable(value: &Variant, is_ordered: bool) -> Variable {
    const GRADUAL: [VariantType; 7] = [
        VariantType::FLOAT,
        VariantType::VECTOR2,
        VariantType::VECTOR3,
        VariantType::QUATERNION,
        VariantType::BASIS,
        VariantType::TRANSFORM3D,
        VariantType::COLOR,
    ];
    Variable {
        digest: digest_of(value, is_ordered, DEEPEST),
        is_gradual: GRADUAL.contains(&value.get_type()),
    }
}

/// It is the same in each load, where every object has another id.
fn digest_of(value: &Variant, is_ordered: bool, depth: u32) -> u64 {
    let items = |list: &Variant| {
        let items = list.to::<AnyArray>();
        Vec::from_iter(
            items
                .iter_shared()
                .map(|it| digest_of(&it, is_ordered, depth - 1)),
        )
    };
    let mut parts = match value.get_type() {
        VariantType::ARRAY | VariantType::DICTIONARY if depth == 0 => Vec::new(),
        VariantType::ARRAY => items(value),
        VariantType::PACKED_STRING_ARRAY => {
            let texts = value.to::<PackedStringArray>();
            texts.as_slice().iter().map(digest).collect()
        }
        VariantType::DICTIONARY => {
            let [keys, values] = ["keys", "values"].map(|it| items(&value.call(it, &[])));
            keys.into_iter().zip(values).map(digest).collect()
        }
        // A script may make a new tween or effect each time, which Godot names by a running number.
        VariantType::OBJECT => {
            let name = value.try_to::<Gd<Node>>().map(|it| it.get_name());
            Vec::from_iter(name.ok().filter(|it| !it.begins_with("@")).map(digest))
        }
        VariantType::NIL | VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => {
            Vec::new()
        }
        _ => vec![value.hash_u32().into()],
    };
    if !is_ordered {
        parts.sort_unstable();
    }
    digest(parts)
}
