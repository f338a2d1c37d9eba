//! The few engine calls that the sweep makes for every guard or ray, without gdext's checks.
//!
//! The sweep knows the thread and that its nodes are alive. Unoptimised builds, which the tests
//! use, still check.

#![allow(unsafe_code)]

use std::marker::PhantomData;

use godot::classes::RayCast3D;
use godot::prelude::*;
use godot::sys;

use crate::support::{Reference, methods};

/// A node that is known to be alive. It cannot leave the thread that made it.
pub(super) struct Direct<T> {
    object: sys::GDExtensionObjectPtr,
    pub id: InstanceId,
    class: PhantomData<T>,
}

impl<T> Clone for Direct<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Direct<T> {}

impl<T: Inherits<Node>> Direct<T> {
    /// # Safety
    /// No method may be called on it, or on a relative found through it, once that has been freed.
    pub unsafe fn new(node: &Gd<T>) -> Self {
        Self {
            object: node.obj_sys(),
            id: node.instance_id(),
            class: PhantomData,
        }
    }

    pub fn can_process(&self) -> bool {
        self.live().can_process()
    }

    pub fn multiplayer_authority(&self) -> i64 {
        self.live().get_multiplayer_authority()
    }

    /// A number that is the same for nodes that share a `MultiplayerAPI`, until scripts next run.
    pub fn multiplayer_key(&self) -> usize {
        Reference::of(self.live().get_multiplayer()).map_or(0, |api| api.address())
    }

    /// Whether `node` is this one or under it.
    pub fn contains(&self, node: &Direct<Node>) -> bool {
        let other = node.live().0;
        other == self.object || self.live().is_ancestor_of(other as usize)
    }

    #[inline]
    fn live(&self) -> Live {
        debug_assert!(self.id.lookup_validity(), "a direct call to a freed node");
        Live(self.object)
    }
}

impl Direct<Node> {
    pub fn parent(&self) -> Option<Self> {
        // SAFETY, here and below: the engine has just given the address.
        unsafe { Self::at(self.live().get_parent()) }
    }

    /// Without the internal ones.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let count = self.live().get_child_count(false);
        (0..count).filter_map(move |index| unsafe { Self::at(self.live().get_child(index, false)) })
    }

    /// # Safety
    /// `address` is 0, or that of a live node.
    unsafe fn at(address: usize) -> Option<Self> {
        let object = (address != 0).then_some(address as sys::GDExtensionObjectPtr)?;
        let id = unsafe { (sys::get_interface().object_get_instance_id)(object) };
        Some(Self {
            object,
            id: InstanceId::try_from_i64(id as i64)?,
            class: PhantomData,
        })
    }
}

impl Direct<Node3D> {
    #[inline]
    pub fn global_transform(&self) -> Transform3D {
        self.live().get_global_transform()
    }
}

impl Direct<RayCast3D> {
    /// Whether anything is hit between `from` and `from + offset`.
    pub fn cast(&self, from: Vector3, offset: Vector3) -> bool {
        let ray = self.live();
        ray.set_position(from);
        ray.set_target_position(offset);
        ray.force_raycast_update();
        ray.is_colliding()
    }

    /// What the last cast hit, if it is a node. `node_class` is the text "Node".
    ///
    /// # Safety
    /// As for [`Direct::new`].
    pub unsafe fn collider(&self, node_class: &GString) -> Option<Direct<Node>> {
        let address = self.live().get_collider();
        if address == 0 || !Live(address as _).is_class(node_class.clone()) {
            return None;
        }
        unsafe { Direct::at(address) }
    }

    pub fn clear_exceptions(&self) {
        self.live().clear_exceptions();
    }

    pub fn add_exception(&self, body: Rid) {
        self.live().add_exception_rid(body.to_u64());
    }
}

/// A live object. Only the methods of its own class are called.
struct Live(sys::GDExtensionObjectPtr);

methods! {
    Live:
    Object.is_class(class: GString) -> bool, 3927539163;
    Node.can_process() -> bool, 36873697;
    Node.get_multiplayer() -> usize, 406750475;
    Node.get_multiplayer_authority() -> i64, 3905245786;
    Node.get_parent() -> usize, 3160264692;
    Node.get_child_count(include_internal: bool) -> i64, 894402480;
    Node.get_child(index: i64, include_internal: bool) -> usize, 541253412;
    Node.is_ancestor_of(node: usize) -> bool, 3093956946;
    Node3D.get_global_transform() -> Transform3D, 3229777777;
    Node3D.set_position(position: Vector3), 3460891852;
    RayCast3D.set_target_position(target: Vector3), 3460891852;
    RayCast3D.force_raycast_update(), 3218959716;
    RayCast3D.is_colliding() -> bool, 36873697;
    RayCast3D.get_collider() -> usize, 1981248198;
    RayCast3D.clear_exceptions(), 3218959716;
    RayCast3D.add_exception_rid(rid: u64), 2722037293;
}
