//! How stored state names a node: by a relative path that has no name which Godot made up.

mod nameless;

use std::collections::HashMap;

use godot::prelude::*;

use super::lineage::lineage;

pub(crate) use nameless::{is_nameless, recount};

/// The address of `to`, as seen from `from`. A node that is outside the tree, or about to be freed,
/// has none.
pub(crate) fn between(from: &Gd<Node>, to: &Gd<Node>) -> Option<String> {
    (from.is_inside_tree() && to.is_inside_tree()).then_some(())?;
    let path = from.get_path_to(to).to_string();
    let mut steps: Vec<String> = path.split('/').map(String::from).collect();
    let way_down = steps.iter_mut().rev().take_while(|it| !it.starts_with('.'));
    for (step, node) in way_down.zip(lineage(to)) {
        if node.is_queued_for_deletion() {
            return None;
        } else if is_nameless(step) {
            *step = nameless::label_of(&node)?;
        }
    }
    Some(steps.join("/"))
}

/// What is restored as a whole: a level, or one node. Under its root an address is exact. The root
/// may now be deeper or shallower in the tree, so what is above it is searched.
pub(crate) struct Scope {
    root: InstanceId,
    /// By a parent and a name that Godot made up in another run.
    aliases: HashMap<(InstanceId, String), InstanceId>,
}

impl Scope {
    pub fn of(root: &Gd<Node>) -> Self {
        Self {
            root: root.instance_id(),
            aliases: HashMap::new(),
        }
    }

    pub fn root(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.root).ok()
    }

    pub fn contains(&self, node: &Gd<Node>) -> bool {
        lineage(node).any(|it| it.instance_id() == self.root)
    }

    pub fn add_alias(&mut self, parent: &Gd<Node>, name: &str, child: &Gd<Node>) {
        let key = (parent.instance_id(), name.to_owned());
        self.aliases.insert(key, child.instance_id());
    }

    pub fn find(&self, from: &Gd<Node>, address: &str) -> Option<Gd<Node>> {
        self.find_again(from, address, None)
    }

    /// `present` is the node that the result will replace. It settles what the address leaves open.
    pub fn find_again(
        &self,
        from: &Gd<Node>,
        address: &str,
        present: Option<&Gd<Node>>,
    ) -> Option<Gd<Node>> {
        let ups = address.split('/').take_while(|&step| step == "..").count();
        let way_down = || address.split('/').skip(ups);
        let descend = |top: Gd<Node>| way_down().try_fold(top, |at, step| self.child(at, step));
        let exact = lineage(from).nth(ups).and_then(descend);
        let first = way_down().next();
        if exact.is_some() && first.is_some() {
            return exact;
        }
        let depth = lineage(from).position(|it| it.instance_id() == self.root);
        let Some(depth) = depth.filter(|&depth| ups > depth) else {
            return exact;
        };
        let others: Vec<_> = lineage(from).skip(depth + 1).filter_map(descend).collect();
        // An ancestor, or a nameless child of one, would be found under any ancestor.
        let is_telling = first.is_some_and(|step| !is_nameless(step));
        let kept = others.iter().find(|&it| Some(it) == present);
        kept.or(others.first().filter(|_| is_telling))
            .cloned()
            .or(exact)
    }

    fn child(&self, parent: Gd<Node>, step: &str) -> Option<Gd<Node>> {
        if step == "." {
            return Some(parent);
        } else if !is_nameless(step) {
            return nameless::named_child(&parent, step);
        }
        match self.aliases.get(&(parent.instance_id(), step.to_owned())) {
            Some(&id) => Gd::try_from_instance_id(id).ok(),
            None => nameless::find(&parent, step),
        }
    }
}
