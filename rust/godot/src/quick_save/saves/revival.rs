//! Bringing back freed nodes of a scene, by taking them out of a new instance of it.

use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::blueprint::Blueprint;
use super::census::join;
use super::wiring::{SignalNames, Successors, Wires};
use crate::support::is_in_tree;

/// The place of a node that is to be brought back.
pub(super) struct Gap {
    parent: Gd<Node>,
    /// From the root of its scene.
    path: String,
    index: i32,
}

/// Those of one load. Dropping it frees what is left of the new instances.
#[derive(Default)]
pub(super) struct Revival {
    pub revived: Vec<Gd<Node>>,
    donors: Vec<Gd<Node>>,
    originals: Vec<InstanceId>,
    successors: Successors,
    signal_names: SignalNames,
    /// Each with the revived node that it is in.
    wires: Vec<(Wires, Gd<Node>)>,
}

impl Gap {
    /// In tree order among siblings. A path is from `top`.
    pub fn all_under(
        top: &Gd<Node>,
        plan: Rc<Blueprint>,
        stays_away: impl Fn(&str) -> bool,
    ) -> Vec<Self> {
        let (mut gaps, mut unvisited) = (Vec::new(), vec![(top.clone(), String::from("."), plan)]);
        while let Some((parent, above, plan)) = unvisited.pop() {
            let mut index = 0;
            for (name, below) in &plan.children {
                let (path, child) = (join(&above, name), parent.get_node_or_null(name));
                match child.and_then(unless_doomed) {
                    Some(child) => unvisited.push((child, path, below.clone())),
                    None if stays_away(&path) => continue,
                    None => gaps.push(Self {
                        parent: parent.clone(),
                        path,
                        index,
                    }),
                }
                index += 1;
            }
        }
        gaps
    }

    pub fn fill(mut self, node: Gd<Node>) {
        self.parent.add_child(&node);
        if is_in_tree(&node) {
            let last = self.parent.get_child_count() - 1;
            self.parent.move_child(&node, self.index.min(last));
        }
    }
}

impl Revival {
    /// A node for each of the gaps in `top`, which is an instance of `scene`. `earlier` has the
    /// connections with which the node at a path left. The error has the cause and the fix.
    pub fn take<'a>(
        &mut self,
        top: &Gd<Node>,
        scene: &Gd<PackedScene>,
        gaps: Vec<Gap>,
        earlier: impl Fn(&str) -> Option<&'a Wires>,
    ) -> Result<Vec<(Gap, Gd<Node>)>, String> {
        if gaps.is_empty() {
            return Ok(Vec::new());
        }
        let broken = || {
            format!(
                "\"{}\" cannot be made. Mend the error above",
                scene.get_path()
            )
        };
        let donor = scene.instantiate().ok_or_else(broken)?;
        self.donors.push(donor.clone());
        for twin in descendants(&donor) {
            let living = top.get_node_or_null(&donor.get_path_to(&twin));
            self.successors
                .0
                .extend(living.map(|it| (twin.instance_id(), it)));
        }
        let find = |gap: Gap| donor.get_node_or_null(&gap.path).map(|node| (gap, node));
        let taken: Vec<_> = gaps.into_iter().filter_map(find).collect();
        for (_, node) in &taken {
            for member in descendants(node) {
                let earlier = earlier(&donor.get_path_to(&member).to_string());
                self.enlist(member, node, earlier);
            }
        }
        for (_, node) in &taken {
            self.detach(node.clone());
        }
        Ok(taken)
    }

    /// Those of the nodes that were replaced which still exist.
    pub fn originals(&self) -> impl Iterator<Item = Gd<Node>> {
        (self.originals.iter()).flat_map(|&id| Gd::try_from_instance_id(id))
    }

    /// Once every node is in its place: has the level's scripts hold and hear the new ones.
    pub fn rewire(&self, root: &Gd<Node>) {
        if self.revived.is_empty() {
            return;
        }
        for mut node in descendants(root) {
            if node.is_instance_valid() && node.get_script().is_some() {
                self.successors.repoint(&mut node);
            }
        }
        for (wires, revived) in self.wires.iter().filter(|it| is_in_tree(&it.1)) {
            wires.connect(&self.successors, revived);
        }
    }

    fn enlist(&mut self, member: Gd<Node>, revived: &Gd<Node>, earlier: Option<&Wires>) {
        let wires = earlier.cloned();
        let wires = wires.unwrap_or_else(|| Wires::of(&member, &mut self.signal_names));
        self.originals.extend(earlier.map(|it| it.node));
        self.successors
            .0
            .extend(earlier.map(|it| (it.node, member)));
        self.wires.push((wires, revived.clone()));
    }

    /// Takes a node out of its donor, and has it refer to the level in place of that.
    fn detach(&mut self, mut node: Gd<Node>) {
        let mut adoptions = Vec::new();
        for mut member in descendants(&node) {
            self.successors.repoint(&mut member);
            let owner = member.get_owner().map(|it| it.instance_id());
            if let Some(owner) = owner.and_then(|it| self.successors.0.get(&it)) {
                member.set_owner(Gd::null_arg());
                adoptions.push((member, owner.clone()));
            }
        }
        if let Some(mut parent) = node.get_parent() {
            parent.remove_child(&node);
        }
        // An owner has to be an ancestor, and `_ready` may already ask for it or for a unique name.
        let adopt = Callable::from_fn("lightfoot_adopt", move |_| {
            (adoptions.iter_mut()).for_each(|(member, owner)| member.set_owner(&*owner));
        });
        node.connect_flags("tree_entered", &adopt, ConnectFlags::ONE_SHOT);
        self.revived.push(node);
    }
}

impl Drop for Revival {
    fn drop(&mut self) {
        self.donors.drain(..).for_each(Gd::free);
    }
}

/// A node that is about to be freed leaves the tree now, to make way and to have its connections noted.
fn unless_doomed(node: Gd<Node>) -> Option<Gd<Node>> {
    if !node.is_queued_for_deletion() {
        return Some(node);
    }
    node.get_parent()?.remove_child(&node);
    None
}

/// `top`, and all under it.
fn descendants(top: &Gd<Node>) -> Vec<Gd<Node>> {
    let below = top.find_children_ex("*").owned(false).done();
    [top.clone()]
        .into_iter()
        .chain(below.iter_shared())
        .collect()
}
