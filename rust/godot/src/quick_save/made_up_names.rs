//! Reading the quick saves of format version 2's first release, which stored the names that Godot
//! made up. Those are seldom the same in another run, but their order is.

use std::collections::{BTreeMap, HashSet};

use godot::prelude::*;
use lightfoot_core::format::made_up_class;
use lightfoot_core::format::v2::Level;

use super::part::Part;
use crate::support::address::Scope;
use crate::support::lineage;

/// A scope in which each such name stands for the node that now has its place.
pub(super) fn scope(root: &Gd<Node>, level: &Level, parts: &[Part]) -> Scope {
    let (mut scope, groups) = (Scope::of(root), groups(level));
    if groups.is_empty() {
        return scope;
    }
    let nodes = parts.iter().filter_map(Part::node);
    let lineages = nodes.flat_map(|node| lineage(&node));
    let holders: HashSet<_> = lineages.map(|node| node.instance_id()).collect();
    for ((parent, class), names) in groups {
        let Some(parent) = scope.find(root, if parent.is_empty() { "." } else { parent }) else {
            continue;
        };
        let children = parent.get_children_ex().include_internal(true).done();
        let is_alike = |child: &Gd<Node>| {
            holders.contains(&child.instance_id())
                && made_up_class(&child.get_name().to_string()) == Some(class)
        };
        let alike: Vec<_> = children.iter_shared().filter(is_alike).collect();
        let present: HashSet<_> = alike.iter().map(|it| it.get_name().to_string()).collect();
        if names.len() <= alike.len() && !names.iter().all(|&name| present.contains(name)) {
            (names.iter().zip(&alike))
                .for_each(|(name, node)| scope.add_alias(&parent, name, node));
        }
    }
    scope
}

/// The made-up names in tree order, by their parent's path and their class. Parents come first.
fn groups(level: &Level) -> BTreeMap<(&str, &str), Vec<&str>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (path, _) in &level.nodes {
        let mut start = 0_usize;
        for name in path.split('/') {
            if let Some(class) = made_up_class(name) {
                let names = groups
                    .entry((&path[..start.saturating_sub(1)], class))
                    .or_default();
                names.extend((names.last() != Some(&name)).then_some(name));
            }
            start += name.len() + 1;
        }
    }
    groups
}
