//! The `LightfootEvidence` node.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::INode3D;
use godot::classes::notify::Node3DNotification;
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::{self, Kind};
use lightfoot_core::stealth::bridge::{Evidence, Finders};

use super::guard::GuardVision;
use crate::stealth::scene::evidence::{self, Piece};
use crate::stealth::scene::{NodeId, node_at, path_between};
use crate::stealth::sweep::signals;
use crate::support::address::Scope;
use crate::support::{ToGlam, in_editor, may_call, node_class, refuse_snapshot};

node_class! {
    /// Something that guards should not find: a body, an open safe, a lamp that should be lit. Put
    /// it just outside the thing's collision shape, or make it a child of the thing's body.
    ///
    /// A guard that has it in sight for `time_to_notice` starts searching there. It never causes
    /// `player_spotted`, and a guard that has a target spotted takes no notice of it.
    pub struct LightfootEvidence: Node3D {
        settings: Evidence,
        finders: Rc<RefCell<Finders<NodeId>>>,
    }

    properties {
        /// Off, there is nothing to find. Switch it on when the safe is opened.
        #[export]
        enabled: bool => settings.enabled;
        /// Only the first guard finds it. Off, each guard finds it once.
        #[export]
        once: bool => settings.once;
        /// How long a guard must have it in sight, without a break.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        time_to_notice: f64 => settings.time_to_notice;
        /// A guard's `min_light_level` applies to it. Switch this off for a lamp that has gone out.
        #[export]
        needs_light: bool => settings.needs_light;
    }

    impl {
        /// `guard` has found it, and has started searching here. `guard` is null if it has been freed.
        #[signal]
        fn found(guard: Option<Gd<GuardVision>>);

        /// Forgets who has found it, so that it can be found again.
        #[func]
        fn reset(&self) {
            if may_call(&self.base(), "reset") {
                self.finders.take();
            }
        }

        /// Saves which guards have found it, by their paths from this node. A guard's own snapshot
        /// has how long it has been looking.
        #[func]
        fn capture_snapshot(&self) -> PackedByteArray {
            match may_call(&self.base(), "capture_snapshot") {
                true => self.capture().into(),
                false => PackedByteArray::new(),
            }
        }

        /// Returns to what `capture_snapshot` saved, and emits no signal. Damaged bytes give an
        /// error and change nothing.
        #[func]
        fn restore_snapshot(&self, bytes: PackedByteArray) -> Error {
            match may_call(&self.base(), "restore_snapshot") {
                true => self.restore(bytes.as_slice()),
                false => Error::ERR_UNAVAILABLE,
            }
        }
    }
}

#[godot_api]
impl INode3D for LightfootEvidence {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD => {
                self.base_mut().set_notify_transform(true);
                self.publish();
            }
            Node3DNotification::TRANSFORM_CHANGED => self.publish(),
            Node3DNotification::EXIT_WORLD => evidence::publish(self.base().instance_id(), None),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootEvidence {
    pub(crate) fn capture(&self) -> Vec<u8> {
        let (node, finders) = (self.base().clone().upcast(), &self.finders.borrow().0);
        let paths = finders.iter().map(|&id| path_between(&node, id));
        format::encode(Kind::LightfootEvidence, &Finders(paths.collect()))
    }

    /// A refusal has been reported.
    pub(crate) fn decode(&self, bytes: &[u8]) -> Result<Finders<String>, Error> {
        format::decode(Kind::LightfootEvidence, bytes)
            .map_err(|why| refuse_snapshot(&self.base(), &why))
    }

    fn restore(&self, bytes: &[u8]) -> Error {
        let node = self.base().clone().upcast();
        let restored = self.restore_in(&Scope::of(&node), bytes);
        let restored = restored.map(|()| signals::retract(node.instance_id()));
        restored.err().unwrap_or(Error::OK)
    }

    /// A finder that has gone still counts, so that it is not found a second time.
    pub(crate) fn restore_in(&self, scope: &Scope, bytes: &[u8]) -> Result<(), Error> {
        let (node, paths) = (self.base().clone().upcast(), self.decode(bytes)?);
        let guards = paths.0.iter().map(|path| node_at(scope, &node, path));
        self.finders.replace(Finders(guards.collect()));
        self.publish();
        Ok(())
    }

    fn changed(&mut self, _property: &str) {
        self.publish();
    }

    fn publish(&self) {
        let node = self.base().clone();
        if in_editor() || !node.is_inside_tree() {
            return;
        }
        // Every kit guard carries a piece that is off, and a crowd must not go through them all.
        let world = node.get_world_3d().filter(|_| self.settings.enabled);
        let piece = world.map(|world| Piece {
            node: node.clone(),
            world: world.instance_id(),
            position: node.get_global_position().glam(),
            settings: self.settings,
            finders: self.finders.clone(),
        });
        evidence::publish(node.instance_id(), piece);
    }
}
