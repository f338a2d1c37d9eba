//! The parts of a level that a quick save holds.

use std::collections::HashSet;

use godot::classes::AnimatableBody3D;
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::v2::LevelState;

use super::{bodies, script};
use crate::movers::{AnyMover, LightfootInteractable};
use crate::stealth::{GuardVision, LightfootEvidence};
use crate::support::address::Scope;
use crate::support::error;
use crate::support::values::Room;

/// One node's share of a save. A Lightfoot node with a script in the group is two parts.
pub(super) struct Part {
    pub id: InstanceId,
    pub kind: PartKind,
}

pub(super) enum PartKind {
    Script(Gd<Node>),
    Platform(Gd<AnimatableBody3D>),
    Mover(AnyMover),
    Interactable(Gd<LightfootInteractable>),
    Evidence(Gd<LightfootEvidence>),
    Guard(Gd<GuardVision>),
}

/// What is under a root, in tree order. What is about to be freed is left out.
#[derive(Default)]
pub(super) struct Contents {
    pub parts: Vec<Part>,
    pub nodes_3d: Vec<Gd<Node3D>>,
}

impl Contents {
    pub fn under(root: &Gd<Node>) -> Self {
        let mut contents = Self::default();
        // Most nodes are of a few classes that have no part, and casting each would be half the work.
        let mut plain_classes = HashSet::new();
        // Each with whether a saved script is above it. The root's is for the level as a whole.
        let mut unvisited = vec![(root.clone(), false)];
        while let Some((node, is_under_script)) = unvisited.pop() {
            let (id, class) = (node.instance_id(), node.get_class());
            let script = script::takes_part(&node).then(|| PartKind::Script(node.clone()));
            let is_scripted = is_under_script || script.is_some();
            let own = (!plain_classes.contains(&class)).then(|| PartKind::of(node.clone()));
            if matches!(own, Some(None)) {
                plain_classes.insert(class);
            }
            // A platform is saved only with the script that moves it, which would else move it back.
            let own = own
                .flatten()
                .filter(|it| is_scripted || !matches!(it, PartKind::Platform(_)));
            let kinds = script.into_iter().chain(own);
            contents.parts.extend(kinds.map(|kind| Part { id, kind }));
            let children = node.get_children_ex().include_internal(true).done();
            let children = (0..children.len()).rev().map(|index| children.at(index));
            let staying = children.filter(|child| !child.is_queued_for_deletion());
            unvisited.extend(staying.map(|child| (child, is_scripted && node != *root)));
            contents.nodes_3d.extend(node.try_cast().ok());
        }
        contents
    }
}

impl PartKind {
    /// The part that a node has by its class.
    fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            guard @ GuardVision => Some(Self::Guard(guard)),
            evidence @ LightfootEvidence => Some(Self::Evidence(evidence)),
            it @ LightfootInteractable => Some(Self::Interactable(it)),
            body @ AnimatableBody3D => Some(Self::Platform(body)),
            other => AnyMover::of(other).map(Self::Mover),
        }
    }
}

impl Part {
    /// `None` once a script has freed it or taken it out of the tree. Ask before any other use.
    pub fn node(&self) -> Option<Gd<Node>> {
        let node = Gd::<Node>::try_from_instance_id(self.id).ok();
        node.filter(|node| node.is_inside_tree())
    }

    pub fn mover(&self) -> Option<&AnyMover> {
        match &self.kind {
            PartKind::Mover(mover) => self.node().map(|_| mover),
            _ => None,
        }
    }

    pub fn takes(&self, state: &LevelState) -> bool {
        match self.kind {
            PartKind::Script(_) => matches!(state, LevelState::Script(_)),
            PartKind::Platform(_) => matches!(state, LevelState::Platform(_)),
            _ => matches!(state, LevelState::Snapshot(_)),
        }
    }

    /// The error says why it cannot be stored, and the fix.
    pub fn capture(&self, scope: &Scope, room: &mut Room) -> Result<LevelState, String> {
        Ok(match &self.kind {
            PartKind::Script(node) => LevelState::Script(script::capture(node, scope, room)?),
            PartKind::Platform(body) => LevelState::Platform(bodies::capture(body)?),
            PartKind::Mover(mover) => LevelState::Snapshot(mover.capture_in(scope)?),
            PartKind::Interactable(it) => LevelState::Snapshot(it.bind().capture()),
            PartKind::Evidence(evidence) => LevelState::Snapshot(evidence.bind().capture()),
            PartKind::Guard(guard) => LevelState::Snapshot(guard.bind().capture()),
        })
    }

    /// Whether a Lightfoot node can take these bytes. A refusal has been reported.
    pub fn check(&self, bytes: &[u8]) -> Result<(), Error> {
        match &self.kind {
            PartKind::Script(_) | PartKind::Platform(_) => Ok(()),
            PartKind::Mover(mover) => mover.check(bytes),
            PartKind::Interactable(it) => it.bind().decode(bytes).map(drop),
            PartKind::Evidence(evidence) => evidence.bind().decode(bytes).map(drop),
            PartKind::Guard(guard) => guard.bind().decode(bytes).map(drop),
        }
    }

    /// For all but a script. A mover may still refuse for its abilities, which are not checked
    /// sooner because a script's `restore_state` may add them.
    pub fn restore(&self, state: &LevelState, scope: &Scope) -> Result<(), Error> {
        match (&self.kind, state) {
            (PartKind::Platform(body), LevelState::Platform(pose)) => {
                bodies::restore(body.clone(), pose);
                Ok(())
            }
            (PartKind::Mover(mover), LevelState::Snapshot(bytes)) => mover.restore_in(scope, bytes),
            (PartKind::Interactable(it), LevelState::Snapshot(bytes)) => {
                it.clone().bind_mut().restore(bytes)
            }
            (PartKind::Evidence(it), LevelState::Snapshot(bytes)) => {
                it.bind().restore_in(scope, bytes)
            }
            (PartKind::Guard(it), LevelState::Snapshot(bytes)) => {
                it.bind().restore_in(scope, bytes)
            }
            _ => Err(Error::ERR_INVALID_DATA),
        }
    }

    pub fn report(&self, message: &str) {
        match self.node() {
            Some(node) => error(&node, &format!("{message}.")),
            None => godot_error!("Lightfoot: a saved node that has since gone: {message}."),
        }
    }
}
