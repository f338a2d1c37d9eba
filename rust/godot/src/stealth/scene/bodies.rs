//! Which physics bodies belong to a character, and so never hide or shade it.

use std::cell::OnceCell;

use godot::classes::{PhysicalBone3D, PhysicsBody3D, StaticBody3D};
use godot::prelude::*;

use crate::ffi::{Direct, RayQuery};
use crate::support::lineage;

/// It holds for as long as its node keeps its place in the tree.
pub(crate) struct OwnBodies {
    /// The node alone, with what is under it. None for a node that might be a whole level.
    own: Option<Branch>,
    /// The character that the node is a part of.
    whole: Option<Branch>,
    /// Every body above the node.
    carriers: Vec<InstanceId>,
}

/// A node and every body under it.
pub(crate) struct Branch {
    root: Direct<Node>,
    /// The root's, if it is a body. Leaving it out of a ray from the start saves a second cast.
    pub rid: Rid,
    query: OnceCell<RayQuery>,
}

impl OwnBodies {
    /// For a guard or a target.
    pub fn of_character(node: &Gd<Node3D>) -> Self {
        Self::new(node.clone().upcast(), true)
    }

    /// For a node that might be a whole level, whose walls are not its own.
    pub fn of_any_node(node: &Gd<Node3D>) -> Self {
        let node = node.clone().upcast();
        let is_body = is_body(&node);
        Self::new(node, is_body)
    }

    /// The bodies that a line between this node and `other` passes through. A body that carries both
    /// is a vehicle, and its walls stand between them.
    pub fn towards(&self, other: Option<&Self>) -> Option<&Branch> {
        let is_shared =
            |whole: &&Branch| other.is_some_and(|other| other.is_carried_by(whole.root.id()));
        let whole = self.whole.as_ref().filter(|whole| !is_shared(whole));
        whole.or(self.own.as_ref())
    }

    /// The node that they are all under.
    pub fn root(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.towards(None)?.root.id()).ok()
    }

    pub fn is_carried_by(&self, body: InstanceId) -> bool {
        self.carriers.contains(&body)
    }

    fn new(node: Gd<Node>, owns_children: bool) -> Self {
        // A ragdoll's bone is never a whole character.
        let nearest = lineage(&node).find(|node| is_body(node) && !is::<PhysicalBone3D>(node));
        // A wall or a platform is no character, whoever its children are.
        let whole = nearest.filter(|body| *body != node && !is::<StaticBody3D>(body));
        let above = lineage(&node).skip(1).filter(is_body);
        Self {
            carriers: above.map(|body| body.instance_id()).collect(),
            whole: whole.map(Branch::under),
            own: owns_children.then(|| Branch::under(node)),
        }
    }
}

impl Branch {
    pub fn contains(&self, node: &Direct<Node>) -> bool {
        self.root.key() == node.key() || self.root.is_ancestor_of(node)
    }

    /// A query that passes through the root, if that is a body. It is never set to anything else.
    pub fn query(&self) -> Option<&RayQuery> {
        let make = || {
            let mut query = RayQuery::default();
            query.exclude(&[self.rid]);
            query
        };
        self.rid.is_valid().then(|| self.query.get_or_init(make))
    }

    fn under(root: Gd<Node>) -> Self {
        let body = root.clone().try_cast::<PhysicsBody3D>();
        Self {
            root: Direct::new(&root),
            rid: body.map_or(Rid::Invalid, |body| body.get_rid()),
            query: OnceCell::new(),
        }
    }
}

/// An `ArcJumpMover` is a whole character, though the physics server does not know it.
fn is_body(node: &Gd<Node>) -> bool {
    is::<PhysicsBody3D>(node) || node.is_class("ArcJumpMover")
}

fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<T>().is_ok()
}
