//! The variables that outlast a level: those of autoloads and of resources, and static ones. Each load
//! has to find them as the first did, or a key that one load has picked up would open a door in the next.

use std::collections::HashSet;

use godot::classes::{ProjectSettings, ResourceLoader, SceneTree, Script};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::text::ADDON_FOLDER;

/// The metadata by which a copy of a scene takes them to another process.
const META: &str = "lightfoot_autoloads";
/// A collection may hold itself. One that is deeper than this is left as it is.
pub(super) const DEEPEST: u32 = 8;

/// By each autoload's name, the variables that hold plain values or resources.
pub(crate) struct Autoloads(VarDictionary);

/// The scripts and the other objects that every load has in common, with their variables' values.
#[derive(Default)]
pub(super) struct Shared(Vec<(Gd<Object>, VarDictionary)>);

impl Autoloads {
    pub fn capture(tree: &SceneTree) -> Self {
        let mut all = VarDictionary::new();
        for node in autoloads(tree) {
            all.set(&node.get_name(), &variables(&node.clone().upcast()));
        }
        Self(all)
    }

    /// Those that came with `scene`, or else the present ones.
    pub(super) fn for_scene(tree: &SceneTree, scene: &PackedScene) -> Self {
        let sent = scene
            .has_meta(META)
            .then(|| scene.get_meta(META).try_to().ok());
        sent.flatten().map_or_else(|| Self::capture(tree), Self)
    }

    pub fn send_with(&self, scene: &mut PackedScene) {
        scene.set_meta(META, &self.0.to_variant());
    }

    pub(super) fn restore(&self, tree: &SceneTree) {
        for node in autoloads(tree) {
            let kept = self.0.get(&node.get_name());
            let kept = kept.and_then(|it| it.try_to::<VarDictionary>().ok());
            kept.inspect(|it| restore(node.upcast(), it));
        }
    }
}

impl Shared {
    /// All that the `lasting` nodes, those of the `level` and each loaded class lead to, by their
    /// scripts, constants and variables.
    pub fn capture(lasting: &[Gd<Node>], level: &[Gd<Node>]) -> Self {
        let loader = ResourceLoader::singleton();
        let classes = ProjectSettings::singleton().get_global_class_list();
        let paths = classes
            .iter_shared()
            .map(|it| it.at("path").to::<GString>());
        let loaded = paths.filter_map(|it| Some(loader.get_cached_ref(&it)?.upcast()));
        let nodes = lasting.iter().chain(level).map(|it| it.clone().upcast());
        let mut open: Vec<Gd<Object>> = loaded.chain(nodes).collect();
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        while let Some(object) = open.pop() {
            let own = object.clone().try_cast::<Script>().ok();
            let script = own.clone().or_else(|| object.get_script());
            let Some(script) = script.filter(|it| !it.get_path().begins_with(ADDON_FOLDER)) else {
                continue;
            };
            if !seen.insert(object.instance_id()) {
                continue;
            } else if own.is_some() {
                add_held(
                    &script.get_script_constant_map().to_variant(),
                    DEEPEST,
                    &mut open,
                );
                open.extend(script.get_base_script().map(Gd::upcast));
            }
            open.push(script.upcast());
            for name in variable_names(&object) {
                add_held(&object.get(&name), DEEPEST, &mut open);
            }
            let node = object.clone().try_cast::<Node>();
            if node.is_err() || node.is_ok_and(|it| lasting.contains(&it)) {
                let values = variables(&object);
                found.extend((!values.is_empty()).then_some((object, values)));
            }
        }
        Self(found)
    }

    pub fn objects(&self) -> impl Iterator<Item = &Gd<Object>> {
        let objects = self.0.iter().map(|it| &it.0);
        objects.filter(|it| it.is_instance_valid())
    }

    pub fn restore(&self) {
        for (object, values) in self.0.iter().filter(|it| it.0.is_instance_valid()) {
            restore(object.clone(), values);
        }
    }
}

/// The resources and plain objects in `value`.
fn add_held(value: &Variant, depth: u32, found: &mut Vec<Gd<Object>>) {
    match value.get_type() {
        VariantType::OBJECT => found.extend(value.try_to::<Gd<RefCounted>>().map(Gd::upcast)),
        VariantType::DICTIONARY => add_held(&value.call("values", &[]), depth, found),
        VariantType::ARRAY if depth > 0 => {
            let items = value.to::<AnyArray>();
            (items.iter_shared()).for_each(|it| add_held(&it, depth - 1, found));
        }
        _ => {}
    }
}

/// It runs the setters of those that differ.
fn restore(mut object: Gd<Object>, values: &VarDictionary) {
    for (name, value) in values.iter_shared() {
        let name = StringName::from(&name.to_string());
        if object.is_instance_valid() && object.get(&name) != value {
            object.set(&name, &copy(&value));
        }
    }
}

pub(super) fn autoloads(tree: &SceneTree) -> Vec<Gd<Node>> {
    let settings = ProjectSettings::singleton();
    let children = tree.get_root().map(|root| root.get_children());
    let is_autoload =
        |node: &Gd<Node>| settings.has_setting(&format!("autoload/{}", node.get_name()));
    (children.iter().flat_map(Array::iter_shared))
        .filter(is_autoload)
        .collect()
}

fn variables(object: &Gd<Object>) -> VarDictionary {
    let mut values = VarDictionary::new();
    for name in variable_names(object) {
        let value = object.get(&name);
        if is_data(&value, DEEPEST) {
            values.set(&name, &copy(&value));
        }
    }
    values
}

/// Of its script.
pub(super) fn variable_names(object: &Gd<Object>) -> Vec<StringName> {
    property_names(object, PropertyUsageFlags::SCRIPT_VARIABLE)
}

pub(super) fn property_names(object: &Gd<Object>, usage: PropertyUsageFlags) -> Vec<StringName> {
    let has_usage = |it: &VarDictionary| it.at("usage").to::<i64>() as u64 & usage.ord() != 0;
    let properties = object.get_property_list();
    let names = properties
        .iter_shared()
        .filter(has_usage)
        .map(|it| it.at("name").to_string());
    names.map(|it| StringName::from(&it)).collect()
}

/// Whether it means the same in another process.
fn is_data(value: &Variant, depth: u32) -> bool {
    let are_data = |method| {
        let items = value.call(method, &[]).to::<AnyArray>();
        depth > 0 && items.iter_shared().all(|it| is_data(&it, depth - 1))
    };
    match value.get_type() {
        VariantType::OBJECT => value.try_to::<Gd<Resource>>().is_ok(),
        VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => false,
        VariantType::ARRAY => are_data("duplicate"),
        VariantType::DICTIONARY => are_data("keys") && are_data("values"),
        _ => true,
    }
}

/// Collections are shared by reference, packed arrays too.
fn copy(value: &Variant) -> Variant {
    let mut holder = VarArray::new();
    holder.push(value);
    holder.duplicate_deep().at(0)
}
