//! How a running level differs from its scene: the nodes that it has lost, and those that it has gained.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use lightfoot_core::format::v2::{Added, Scene, Variable};

use super::blueprint::{self, Blueprint, Blueprints};
use crate::quick_save::part::Part;
use crate::support::values::{Room, Writer};
use crate::support::{ToGlam, address, lineage};

/// The scenes that a load may make, and what is known of scenes.
pub(super) struct Library<'a> {
    pub blueprints: &'a mut Blueprints,
    spawnable: Vec<(Scene, Gd<PackedScene>)>,
    identities: HashMap<String, Scene>,
}

#[derive(Default)]
pub(super) struct Census {
    /// Each is a parent, and the name of the child that it lacks.
    pub freed: Vec<(Gd<Node>, String)>,
    /// Those that matter to a save, in tree order: instances of spawnable scenes, instances that
    /// hold something which is saved, and other nodes that are saved themselves.
    pub added: Vec<Gd<Node>>,
}

impl<'a> Library<'a> {
    pub fn new(blueprints: &'a mut Blueprints, spawnable: Vec<Gd<PackedScene>>) -> Self {
        let files = spawnable.into_iter().filter(|it| !it.get_path().is_empty());
        Self {
            blueprints,
            spawnable: files
                .map(|it| (blueprint::identify(&it.get_path()), it))
                .collect(),
            identities: HashMap::new(),
        }
    }

    pub fn scene_of(&mut self, node: &Node) -> Scene {
        let path = node.get_scene_file_path();
        let known = self.identities.entry(path.to_string());
        known.or_insert_with(|| blueprint::identify(&path)).clone()
    }

    pub fn spawnable(&self, scene: &Scene) -> Option<Gd<PackedScene>> {
        let found = (self.spawnable.iter()).find(|it| blueprint::is_same(&it.0, scene));
        found.map(|it| it.1.clone())
    }

    /// `None` if its script's exported variables do not fit the `room`.
    pub fn describe(&mut self, root: &Gd<Node>, node: &Gd<Node>, room: &mut Room) -> Option<Added> {
        let (scene, parent) = (self.scene_of(node), node.get_parent()?);
        let is_spawnable = self.spawnable(&scene).is_some();
        let placed = node.clone().try_cast::<Node3D>().ok();
        let pose = placed
            .map(|it| it.get_transform())
            .filter(Transform3D::is_finite);
        let names = is_spawnable.then(|| variables(node, PropertyUsageFlags::STORAGE));
        let exports = names.into_iter().flatten().map(|name| {
            let value = Writer::new(&parent, room).write(&node.get(&name)).ok()?;
            let name = name.to_string();
            Some(Variable { name, value })
        });
        Some(Added {
            exports: exports.collect::<Option<_>>()?,
            address: address::between(root, node)?,
            index: node.get_index() as u32,
            pose: pose
                .filter(|_| is_spawnable)
                .map(|it| it.glam().to_cols_array()),
            scene,
        })
    }
}

impl Census {
    /// What is about to be freed counts as gone.
    pub fn take(root: &Gd<Node>, parts: &[Part], library: &mut Library) -> Self {
        let saved: HashSet<_> = parts.iter().map(|it| it.id).collect();
        let mut holders = HashSet::new();
        for node in parts.iter().filter_map(Part::node) {
            lineage(&node)
                .take_while(|it| holders.insert(it.instance_id()))
                .for_each(drop);
        }
        let mut census = Self::default();
        let own = library.blueprints.of(root).map(|it| it.1);
        let mut unvisited: Vec<(_, Option<Rc<Blueprint>>)> = vec![(root.clone(), own)];
        while let Some((node, mut plan)) = unvisited.pop() {
            if plan.is_none() && node != *root {
                let (id, scene) = (node.instance_id(), library.scene_of(&node));
                let holds_state = !scene.path.is_empty() && holders.contains(&id);
                if holds_state || saved.contains(&id) || library.spawnable(&scene).is_some() {
                    plan = library.blueprints.of(&node).map(|it| it.1);
                    census.added.push(node.clone());
                }
            }
            let (children, mut names) = (node.get_children(), HashSet::new());
            let children = (0..children.len()).rev().map(|index| children.at(index));
            for child in children.filter(|it| !it.is_queued_for_deletion()) {
                let name = child.get_name().to_string();
                unvisited.push((child, plan.as_ref().and_then(|it| it.child(&name).cloned())));
                names.insert(name);
            }
            let planned = plan.iter().flat_map(|it| &it.children);
            let lost = planned.filter(|it| !names.contains(&it.0));
            census
                .freed
                .extend(lost.map(|it| (node.clone(), it.0.clone())));
        }
        census
    }
}

/// The names of the variables of a node's script that have all of these `flags`.
pub(super) fn variables(node: &Node, flags: PropertyUsageFlags) -> Vec<StringName> {
    let wanted = PropertyUsageFlags::SCRIPT_VARIABLE.ord() | flags.ord();
    let scripts = node.get_script().into_iter();
    let all: Vec<_> = scripts.map(|it| it.get_script_property_list()).collect();
    (all.iter().flat_map(|it| it.iter_shared()))
        .filter(|info| info.at("usage").to::<i64>() as u64 & wanted == wanted)
        .map(|info| name_in(&info))
        .collect()
}

/// Of a property or a signal, from Godot's description of it.
pub(super) fn name_in(info: &VarDictionary) -> StringName {
    StringName::from(&info.at("name").to_string())
}

pub(super) fn join(parent: &str, name: &str) -> String {
    match parent {
        "." => name.into(),
        _ => format!("{parent}/{name}"),
    }
}
