//! Every Lightfoot node in a scene tree, kept up without walking the tree again.

use std::collections::BTreeSet;

use godot::classes::{ClassDb, SceneTree, class_db::ApiType};
use godot::prelude::*;

/// An object, because a closure that is connected in the editor makes gdext warn at each unloading.
#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct LightfootNodeList {
    ids: BTreeSet<InstanceId>,
}

#[godot_api]
impl LightfootNodeList {
    #[func]
    fn add(&mut self, node: Gd<Node>) {
        let class = StringName::from(&node.get_class());
        if ClassDb::singleton().class_get_api_type(&class) == ApiType::EXTENSION {
            self.ids.insert(node.instance_id());
        }
    }
}

pub(crate) struct NodeList(Gd<LightfootNodeList>);

impl NodeList {
    pub fn of(mut tree: Gd<SceneTree>) -> Self {
        let mut node_list = LightfootNodeList::new_gd();
        if let Some(root) = tree.get_root() {
            for node in root.find_children_ex("*").owned(false).done().iter_shared() {
                node_list.bind_mut().add(node);
            }
        }
        tree.connect("node_added", &node_list.callable("add"));
        Self(node_list)
    }

    /// Other extensions' nodes are among them, and match no cast.
    pub fn nodes(&mut self) -> Vec<Gd<Node>> {
        let mut nodes = Vec::new();
        self.0.bind_mut().ids.retain(|&id| {
            let node = Gd::<Node>::try_from_instance_id(id).ok();
            let placed = node.filter(|node| node.is_inside_tree());
            placed.map(|node| nodes.push(node)).is_some()
        });
        nodes
    }
}
