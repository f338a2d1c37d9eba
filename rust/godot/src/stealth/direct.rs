//! The few engine calls that the sweep makes for every guard or ray, without gdext's checks.
//!
//! The sweep knows the thread and that its nodes are alive. Unoptimised builds, which the tests
//! use, still check.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::sync::LazyLock;

use godot::classes::RayCast3D;
use godot::prelude::*;
use godot::sys;

use crate::support::{Method, argument};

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
        // SAFETY, here and below: the object is a live `T`, and the types are the method's own.
        unsafe { CAN_PROCESS.call(self.live(), &[]) }
    }

    pub fn multiplayer_authority(&self) -> i64 {
        unsafe { GET_MULTIPLAYER_AUTHORITY.call(self.live(), &[]) }
    }

    /// A number that is the same for nodes that share a `MultiplayerAPI`, until scripts next run.
    pub fn multiplayer_key(&self) -> usize {
        let api: usize = unsafe { GET_MULTIPLAYER.call(self.live(), &[]) };
        if api != 0 {
            // The call took a reference. The tree holds another, so this is never the last.
            let _: bool = unsafe { UNREFERENCE.call(api as sys::GDExtensionObjectPtr, &[]) };
        }
        api
    }

    /// Whether `node` is this one or under it.
    pub fn contains(&self, node: &Direct<Node>) -> bool {
        let other = node.live();
        other == self.object || unsafe { IS_ANCESTOR_OF.call(self.live(), &[argument(&other)]) }
    }

    #[inline]
    fn live(&self) -> sys::GDExtensionObjectPtr {
        debug_assert!(self.id.lookup_validity(), "a direct call to a freed node");
        self.object
    }
}

impl Direct<Node> {
    pub fn parent(&self) -> Option<Self> {
        unsafe { Self::at(GET_PARENT.call(self.live(), &[])) }
    }

    /// Without the internal ones.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let count: i64 = unsafe { GET_CHILD_COUNT.call(self.live(), &[argument(&false)]) };
        (0..count).filter_map(move |index| unsafe {
            Self::at(GET_CHILD.call(self.live(), &[argument(&index), argument(&false)]))
        })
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
        unsafe { GET_GLOBAL_TRANSFORM.call(self.live(), &[]) }
    }
}

impl Direct<RayCast3D> {
    /// Whether anything is hit between `from` and `from + offset`.
    pub fn cast(&self, from: Vector3, offset: Vector3) -> bool {
        let ray = self.live();
        unsafe {
            SET_POSITION.call::<()>(ray, &[argument(&from)]);
            SET_TARGET_POSITION.call::<()>(ray, &[argument(&offset)]);
            FORCE_RAYCAST_UPDATE.call::<()>(ray, &[]);
            IS_COLLIDING.call(ray, &[])
        }
    }

    /// What the last cast hit, if it is a node. `node_class` is the text "Node".
    ///
    /// # Safety
    /// As for [`Direct::new`].
    pub unsafe fn collider(&self, node_class: &GString) -> Option<Direct<Node>> {
        unsafe {
            let address: usize = GET_COLLIDER.call(self.live(), &[]);
            let object = address as sys::GDExtensionObjectPtr;
            if object.is_null() || !IS_CLASS.call::<bool>(object, &[argument(node_class)]) {
                return None;
            }
            Direct::at(address)
        }
    }

    pub fn clear_exceptions(&self) {
        unsafe { CLEAR_EXCEPTIONS.call(self.live(), &[]) }
    }

    pub fn add_exception(&self, body: Rid) {
        unsafe { ADD_EXCEPTION_RID.call(self.live(), &[argument(&body.to_u64())]) }
    }
}

macro_rules! methods {
    ($($constant:ident: $class:ident.$name:ident, $hash:literal;)*) => {$(
        static $constant: LazyLock<Method> =
            LazyLock::new(|| Method::find(stringify!($class), stringify!($name), $hash));
    )*};
}

methods! {
    IS_CLASS: Object.is_class, 3927539163;
    UNREFERENCE: RefCounted.unreference, 2240911060;
    CAN_PROCESS: Node.can_process, 36873697;
    GET_MULTIPLAYER: Node.get_multiplayer, 406750475;
    GET_MULTIPLAYER_AUTHORITY: Node.get_multiplayer_authority, 3905245786;
    GET_PARENT: Node.get_parent, 3160264692;
    GET_CHILD_COUNT: Node.get_child_count, 894402480;
    GET_CHILD: Node.get_child, 541253412;
    IS_ANCESTOR_OF: Node.is_ancestor_of, 3093956946;
    GET_GLOBAL_TRANSFORM: Node3D.get_global_transform, 3229777777;
    SET_POSITION: Node3D.set_position, 3460891852;
    SET_TARGET_POSITION: RayCast3D.set_target_position, 3460891852;
    FORCE_RAYCAST_UPDATE: RayCast3D.force_raycast_update, 3218959716;
    IS_COLLIDING: RayCast3D.is_colliding, 36873697;
    GET_COLLIDER: RayCast3D.get_collider, 1981248198;
    CLEAR_EXCEPTIONS: RayCast3D.clear_exceptions, 3218959716;
    ADD_EXCEPTION_RID: RayCast3D.add_exception_rid, 2722037293;
}
