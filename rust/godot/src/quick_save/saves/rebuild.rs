//! Giving a running level the nodes that it had at a save.
//!
//! What is missing is made first, and nothing is taken away until the rest of the load has worked.
//! So a refusal only has to free what was made.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use glam::Affine3A;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use lightfoot_core::format::v2::{Added, Piece, Slot};

use super::blueprint;
use super::census::{self, Census, Library};
use super::revival::{Gap, Revival};
use super::wiring::Wires;
use crate::physics::placing;
use crate::quick_save::part::Contents;
use crate::support::address::{self, Scope};
use crate::support::values::Reader;
use crate::support::{ToGodotType, is_in_tree};

pub(super) struct Rebuild<'a> {
    root: Gd<Node>,
    slot: &'a Slot,
    freed: HashSet<&'a str>,
    /// It finds the added nodes by the labels that they had.
    pub scope: Scope,
    /// Each added node of the save that has been found or made.
    kept: Vec<(Gd<Node>, &'a Added)>,
    spawned: Vec<Gd<Node>>,
    revival: Revival,
    /// Nodes that had to give up their names, with those.
    renamed: Vec<(Gd<Node>, StringName)>,
    surplus: Vec<Gd<Node>>,
}

/// The last connections of the level's nodes that have left the tree, by their paths.
pub(super) type Departed = HashMap<String, Wires>;

impl<'a> Rebuild<'a> {
    pub fn new(root: &Gd<Node>, slot: &'a Slot) -> Self {
        Self {
            root: root.clone(),
            slot,
            freed: slot.freed.iter().map(String::as_str).collect(),
            scope: Scope::of(root),
            kept: Vec::new(),
            spawned: Vec::new(),
            revival: Revival::default(),
            renamed: Vec::new(),
            surplus: Vec::new(),
        }
    }

    /// Makes what is missing. The error has the cause and the fix.
    pub fn build(
        &mut self,
        library: &mut Library,
        departed: &RefCell<Departed>,
    ) -> Result<(), String> {
        address::recount();
        let root = self.root.clone();
        let present = Census::take(&root, &Contents::under(&root).parts, library).added;
        self.revive(&root, ".", library, departed)?;

        let depth = |added: &&Added| added.address.matches('/').count();
        let mut all: Vec<_> = self.slot.added.iter().collect();
        all.sort_by_key(depth);
        let mut claimed = HashSet::new();
        for generation in all.chunk_by(|one, other| depth(one) == depth(other)) {
            // Making a node changes its siblings' labels, so all are looked for first.
            let mut find = |added: &&Added| {
                let node = self.scope.find(&root, &added.address)?;
                let is_same = blueprint::is_same(&library.scene_of(&node), &added.scene);
                let is_free = is_same && !node.is_queued_for_deletion();
                (is_free && claimed.insert(node.instance_id())).then_some(node)
            };
            let found: Vec<_> = generation.iter().map(&mut find).collect();
            for (added, node) in generation.iter().zip(found) {
                self.keep(added, node, library, departed)?;
            }
        }

        let strangers = present
            .into_iter()
            .filter(|it| !claimed.contains(&it.instance_id_unchecked()));
        self.surplus.extend(strangers);
        let freed = self
            .slot
            .freed
            .iter()
            .filter_map(|it| self.scope.find(&root, it));
        self.surplus.extend(freed);
        // One that was only moved since the save would else be there twice.
        self.surplus.extend(
            self.revival
                .originals()
                .filter(|it| self.scope.contains(it)),
        );
        self.revival.rewire(&root);
        Ok(())
    }

    /// Takes away what the save did not have, and returns the spawned nodes.
    pub fn commit(self) -> Vec<Gd<Node>> {
        self.surplus.into_iter().for_each(remove);
        let saved: HashSet<_> = self
            .slot
            .level
            .nodes
            .iter()
            .map(|it| it.0.as_str())
            .collect();
        for (mut node, added) in self.kept.into_iter().filter(|it| is_in_tree(&it.0)) {
            // One that is saved itself has been put where it belongs.
            if !saved.contains(added.address.as_str()) {
                place(&node, added);
            }
            if let Some(mut parent) = node.get_parent() {
                set_exports(&mut node, &parent, added, &self.scope);
                let last = parent.get_child_count() as u32 - 1;
                parent.move_child(&node, added.index.min(last) as i32);
            }
        }
        self.spawned
    }

    pub fn abandon(self) {
        self.spawned
            .into_iter()
            .chain(self.revival.revived.clone())
            .for_each(remove);
        for (mut node, name) in self.renamed.into_iter().filter(|it| is_in_tree(&it.0)) {
            node.set_name(&name);
        }
    }

    fn keep(
        &mut self,
        added: &'a Added,
        found: Option<Gd<Node>>,
        library: &mut Library,
        departed: &RefCell<Departed>,
    ) -> Result<(), String> {
        let (above, name) = (added.address.rsplit_once('/')).unwrap_or((".", &added.address));
        let parent = self.scope.find(&self.root, above);
        let parent = parent.ok_or_else(|| format!("there is no node \"{above}\". Add it first"))?;
        let node = match found {
            Some(node) => node,
            None => self.spawn(added, parent.clone(), name, library)?,
        };
        if !is_in_tree(&node) {
            return Err(format!(
                "a script has freed \"{}\" as it was made",
                added.address
            ));
        }
        self.scope.add_alias(&parent, name, &node);
        self.kept.push((node.clone(), added));
        self.revive(&node, &added.address, library, departed)
    }

    fn spawn(
        &mut self,
        added: &Added,
        mut parent: Gd<Node>,
        name: &str,
        library: &Library,
    ) -> Result<Gd<Node>, String> {
        let Added { address, scene, .. } = added;
        let node = library.spawnable(scene).and_then(|it| it.instantiate());
        let mut node = node.ok_or_else(|| match scene.path.as_str() {
            "" => format!("the level has no node \"{address}\". Add that node first"),
            path => format!("the level has no node \"{address}\". Add \"{path}\" to spawnable"),
        })?;
        set_exports(&mut node, &parent, added, &self.scope);
        place(&node, added);
        if !address::is_nameless(name) {
            self.vacate(&parent, name);
            node.set_name(name);
        }
        self.spawned.push(node.clone());
        parent.add_child(&node);
        Ok(node)
    }

    /// Gives the root of a scene, at `address`, the nodes that it had at the save and has lost since.
    fn revive(
        &mut self,
        top: &Gd<Node>,
        address: &str,
        library: &mut Library,
        departed: &RefCell<Departed>,
    ) -> Result<(), String> {
        let Some((scene, plan)) = library.blueprints.of(top) else {
            return Ok(());
        };
        let was_freed = |path: &str| self.freed.contains(census::join(address, path).as_str());
        let gaps = Gap::all_under(top, plan, was_freed);
        let departed = departed.borrow();
        let earlier = |path: &str| departed.get(&census::join(address, path));
        let taken = self.revival.take(top, &scene, gaps, earlier)?;
        drop(departed);
        for (gap, node) in taken {
            gap.fill(node);
        }
        Ok(())
    }

    /// Takes `name` from the child that has it, which is about to go.
    fn vacate(&mut self, parent: &Gd<Node>, name: &str) {
        if let Some(mut holder) = parent.get_node_or_null(name) {
            self.renamed.push((holder.clone(), holder.get_name()));
            let id = holder.instance_id();
            holder.set_name(&format!("{name}-{id}"));
        }
    }
}

/// Only the script's own exported variables get a value, whatever the file names. Until the node is
/// in the tree, a variable whose nodes cannot all be found yet stays as its scene has it.
fn set_exports(node: &mut Gd<Node>, parent: &Gd<Node>, added: &Added, scope: &Scope) {
    let is_lost = |it: &Piece| matches!(it, Piece::Node(to) if scope.find(parent, to).is_none());
    for key in census::variables(node, PropertyUsageFlags::STORAGE) {
        let (present, owner) = (node.get(&key), parent);
        if let Some(stored) = added.exports.iter().find(|it| key == it.name.as_str())
            && (node.is_inside_tree() || !stored.value.iter().any(is_lost))
            && let Some(value) = (Reader { owner, scope }).read(&stored.value, present.clone())
            && value != present
        {
            node.set(&key, &value);
        }
    }
}

fn place(node: &Gd<Node>, added: &Added) {
    if let Some((mut node, pose)) = node.clone().try_cast::<Node3D>().ok().zip(added.pose) {
        node.set_transform(Affine3A::from_cols_array(&pose).godot());
        let body = node.try_cast::<PhysicsBody3D>().ok();
        if let Some(body) = body.filter(|it| it.is_inside_tree() && placing::is_kinematic(it)) {
            placing::place(&body, body.get_global_transform());
        }
    }
}

/// Its memory goes later, since the load may have been called from one of its signals.
fn remove(mut node: Gd<Node>) {
    if is_in_tree(&node) {
        node.queue_free();
        node.get_parent()
            .inspect(|it| it.clone().remove_child(&node));
    }
}
