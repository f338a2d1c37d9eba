//! Labels for the nodes that nobody named.
//!
//! Godot calls such a node `@Node3D@57`, by a count that differs from run to run. Its label is
//! `@guard#2`: its scene, script or class, and a number among its nameless siblings of that kind.
//! They are numbered in tree order, which a new build of the level repeats. A node then keeps its
//! number for life, so that freeing one sibling does not give another its state.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use godot::prelude::*;
use lightfoot_core::format::made_up_class;

thread_local! {
    static CENSUS: RefCell<Census> = RefCell::default();
}

#[derive(Default)]
struct Census {
    /// By parent.
    rosters: HashMap<InstanceId, Roster>,
    /// How many there may be before those of freed parents are cleared out.
    room: usize,
    edition: u64,
}

/// One node's nameless children.
#[derive(Default)]
struct Roster {
    stamp: Stamp,
    members: HashMap<InstanceId, Member>,
    kinds: HashMap<String, Kind>,
}

/// Changes with the children, and is cheap to take: the edition, their count and the last one.
type Stamp = (u64, i32, Option<InstanceId>);

struct Member {
    kind: String,
    number: usize,
    /// Its place in [`Kind::in_order`].
    rank: usize,
}

#[derive(Default)]
struct Kind {
    by_number: BTreeMap<usize, InstanceId>,
    in_order: Vec<InstanceId>,
    /// Some have gone or changed places, so a level that is built with only these would number them
    /// otherwise. Their labels then have their rank and their count too: `@guard#2#1#2`.
    is_irregular: bool,
}

/// For a node's name, and for a label.
pub(crate) fn is_nameless(name: &str) -> bool {
    name.starts_with('@')
}

/// Has the next question about each parent look at its children afresh.
pub(crate) fn recount() {
    CENSUS.with_borrow_mut(|census| census.edition += 1);
}

pub(super) fn label_of(node: &Gd<Node>) -> Option<String> {
    ask(&node.get_parent()?, true, |roster| {
        let Member { kind, number, rank } = roster.members.get(&node.instance_id())?;
        let siblings = &roster.kinds[kind];
        Some(match siblings.is_irregular {
            true => format!("@{kind}#{number}#{rank}#{}", siblings.in_order.len()),
            false => format!("@{kind}#{number}"),
        })
    })
}

pub(super) fn find(parent: &Gd<Node>, label: &str) -> Option<Gd<Node>> {
    if let Some(class) = made_up_class(label) {
        return find_made_up(parent, label, class);
    }
    let (kind, numbers) = label[1..].split_once('#')?;
    let numbers = numbers.split('#').map(|text| text.parse().ok());
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    ask(parent, false, |roster| {
        let kind = roster.kinds.get(kind)?;
        let id = match numbers[..] {
            [_, rank, count] if !kind.is_irregular && count == kind.in_order.len() => {
                kind.in_order.get(rank)
            }
            _ => kind.by_number.get(&numbers[0]),
        };
        let node = Gd::<Node>::try_from_instance_id(*id?).ok()?;
        let is_member = has_no_name(&node) && node.get_parent().as_ref() == Some(parent);
        (is_member && !node.is_queued_for_deletion()).then_some(node)
    })
}

/// Releases before labels stored the made-up name. An only child of its class needs no more.
fn find_made_up(parent: &Gd<Node>, name: &str, class: &str) -> Option<Gd<Node>> {
    named_child(parent, name).or_else(|| {
        let mut alike = children(parent).filter(|child| child.get_class() == class);
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// Whatever `name` holds, such as `..` or `%Unique`, it gives no other node than a child.
pub(super) fn named_child(parent: &Gd<Node>, name: &str) -> Option<Gd<Node>> {
    let child = parent.get_node_or_null(&NodePath::from(name))?;
    (child.get_parent().as_ref() == Some(parent)).then_some(child)
}

/// A roster that has no answer may be out of date, so it is made again.
fn ask<T>(
    parent: &Gd<Node>,
    is_saving: bool,
    question: impl Fn(&Roster) -> Option<T>,
) -> Option<T> {
    CENSUS.with_borrow_mut(|census| {
        let count = parent.get_child_count_ex().include_internal(true).done();
        let last = (count > 0).then(|| parent.get_child_ex(-1).include_internal(true).done());
        let stamp = (
            census.edition,
            count,
            last.flatten().map(|it| it.instance_id()),
        );
        let id = parent.instance_id();
        let known = census.rosters.get(&id).filter(|it| it.stamp == stamp);
        known.and_then(&question).or_else(|| {
            let old = census.rosters.remove(&id);
            // A level that is built again has the children that this one is about to lose.
            let numbers_leavers = is_saving && old.is_none();
            let roster = Roster::new(parent, old.unwrap_or_default(), numbers_leavers);
            let answer = question(&roster);
            census.keep(id, Roster { stamp, ..roster });
            answer
        })
    })
}

impl Census {
    fn keep(&mut self, parent: InstanceId, roster: Roster) {
        if self.rosters.len() >= self.room {
            self.rosters.retain(|id, _| id.lookup_validity());
            self.room = 2 * self.rosters.len() + 1;
        }
        self.rosters.insert(parent, roster);
    }
}

impl Roster {
    /// Those that `old` knows keep their numbers. The others take the lowest that are free.
    fn new(parent: &Gd<Node>, old: Self, numbers_leavers: bool) -> Self {
        let mut by_kind: HashMap<String, Vec<Gd<Node>>> = HashMap::new();
        for child in children(parent).filter(|it| numbers_leavers || !it.is_queued_for_deletion()) {
            let known = old.members.get(&child.instance_id());
            let kind = known.map_or_else(|| kind_of(&child), |it| it.kind.clone());
            by_kind.entry(kind).or_default().push(child);
        }
        let mut roster = Self::default();
        for (name, nodes) in by_kind {
            let known = |node: &Gd<Node>| Some(old.members.get(&node.instance_id())?.number);
            let taken: HashSet<_> = nodes.iter().filter_map(known).collect();
            let mut free = (0..).filter(|number| !taken.contains(number));
            let mut kind = Kind {
                is_irregular: !taken.is_empty() && old.kinds[&name].is_irregular,
                ..Kind::default()
            };
            for node in &nodes {
                let number = known(node).or_else(|| free.next()).unwrap_or_default();
                if !node.is_queued_for_deletion() {
                    let (id, rank) = (node.instance_id(), kind.in_order.len());
                    kind.is_irregular |= number != rank;
                    kind.in_order.push(id);
                    kind.by_number.insert(number, id);
                    let kind = name.clone();
                    roster.members.insert(id, Member { kind, number, rank });
                }
            }
            roster.kinds.insert(name, kind);
        }
        roster
    }
}

fn children(parent: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    let all = parent.get_children_ex().include_internal(true).done();
    let found: Vec<_> = all.iter_shared().filter(has_no_name).collect();
    found.into_iter()
}

fn has_no_name(node: &Gd<Node>) -> bool {
    node.get_name().chars().first() == Some(&'@')
}

/// The file's name with no folder, so that moving the file loses no save.
fn kind_of(node: &Gd<Node>) -> String {
    let script = node.get_script().map(|script| script.get_path());
    let mut files = [node.get_scene_file_path()].into_iter().chain(script);
    let file = files.find(|path| !path.is_empty() && !path.contains("::"));
    let kind = file.map_or_else(|| node.get_class(), |path| path.get_file().get_basename());
    kind.to_string().replace(['@', '#', '.'], "_")
}
