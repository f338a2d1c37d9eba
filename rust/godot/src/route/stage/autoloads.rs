//! The variables of the game's autoloads. Each load of a level has to find them as the first did,
//! or a key that one load has picked up would open a door in the next.

use godot::classes::{ProjectSettings, SceneTree};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

/// The metadata by which a copy of a scene takes them to another process.
const META: &str = "lightfoot_autoloads";
/// A collection may hold itself. One that is deeper than this is left as it is.
const DEEPEST: u32 = 8;

/// By each autoload's name, the variables that hold plain values or resources.
pub(crate) struct Autoloads(VarDictionary);

impl Autoloads {
    pub fn capture(tree: &SceneTree) -> Self {
        let mut all = VarDictionary::new();
        for node in autoloads(tree) {
            all.set(&node.get_name(), &variables(&node));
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

    /// It runs the setters of those that differ.
    pub(super) fn restore(&self, tree: &SceneTree) {
        for mut node in autoloads(tree) {
            let kept = self.0.get(&node.get_name());
            let kept = kept.and_then(|it| it.try_to::<VarDictionary>().ok());
            for (name, value) in kept.iter().flat_map(|it| it.iter_shared()) {
                let name = StringName::from(&name.to_string());
                if node.is_instance_valid() && node.get(&name) != value {
                    node.set(&name, &copy(&value));
                }
            }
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

fn variables(node: &Gd<Node>) -> VarDictionary {
    let mut values = VarDictionary::new();
    for name in variable_names(&node.clone().upcast()) {
        let value = node.get(&name);
        if is_data(&value, DEEPEST) {
            values.set(&name, &copy(&value));
        }
    }
    values
}

/// Of its script.
pub(super) fn variable_names(object: &Gd<Object>) -> Vec<StringName> {
    let is_variable = |it: &VarDictionary| {
        it.at("usage").to::<i64>() as u64 & PropertyUsageFlags::SCRIPT_VARIABLE.ord() != 0
    };
    let properties = object.get_property_list();
    let names = properties
        .iter_shared()
        .filter(is_variable)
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
