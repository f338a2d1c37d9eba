//! A handle for the engine calls that are made many times on every tick.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::from_ref;

use godot::prelude::*;
use godot::sys;

use super::liveness::{self, Epoch};

/// An engine object with the methods of `methods.rs`, and those of its base classes.
///
/// Before each call a `Gd` takes a lock and looks its object up, which costs several times what
/// reading a transform does. This compares two numbers instead, so keep it from tick to tick. As
/// with a `Gd`, a call on a freed object panics. Unlike one, it keeps no `RefCounted` alive.
#[repr(transparent)]
pub(crate) struct Direct<T>(Handle, PhantomData<T>);

struct Handle {
    object: sys::GDExtensionObjectPtr,
    proof: Cell<Proof>,
}

/// How it is known that an object is alive.
#[derive(Clone, Copy)]
enum Proof {
    /// A [`Counted`] holds a reference to it.
    Reference,
    /// By looking it up for each call. For objects that are only met in passing.
    Lookup(InstanceId),
    /// It was alive in this epoch, if it has been tracked yet.
    Tracked(InstanceId, Option<Epoch>),
}

impl<T: GodotClass> Direct<T> {
    /// It may be made, but not yet used, in the `init` of the object's own class: the engine wants
    /// gdext to bind to a new object first.
    pub fn new(object: &Gd<T>) -> Self {
        let id = object.instance_id_unchecked();
        Self::with(object.obj_sys(), Proof::Tracked(id, None))
    }

    /// For a few calls on an object that is then forgotten.
    pub fn in_passing(object: &Gd<T>) -> Self {
        let id = object.instance_id_unchecked();
        Self::with(object.obj_sys(), Proof::Lookup(id))
    }
}

impl<T> Direct<T> {
    fn with(object: sys::GDExtensionObjectPtr, proof: Proof) -> Self {
        let proof = Cell::new(proof);
        Self(Handle { object, proof }, PhantomData)
    }

    /// # Safety
    /// `object` is null, or a live `T`.
    pub(super) unsafe fn at(object: sys::GDExtensionObjectPtr) -> Option<Self> {
        // SAFETY: it is alive, since it is not null.
        (!object.is_null()).then(|| Self::with(object, Proof::Lookup(unsafe { id_of(object) })))
    }

    pub fn id(&self) -> InstanceId {
        match self.0.proof.get() {
            // SAFETY: the reference keeps it alive.
            Proof::Reference => unsafe { id_of(self.0.object) },
            Proof::Lookup(id) | Proof::Tracked(id, _) => id,
        }
    }

    /// A number that no other live object has. It is quicker to get than the id.
    pub fn key(&self) -> usize {
        self.0.object as usize
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        match self.0.proof.get() {
            Proof::Reference => true,
            Proof::Tracked(_, Some(epoch)) if epoch == Epoch::now() => true,
            Proof::Tracked(id, _) => self.renew(id),
            Proof::Lookup(id) => exists(id),
        }
    }

    /// The object, which is alive until the next engine call.
    #[inline]
    pub(super) fn live(&self) -> sys::GDExtensionObjectPtr {
        assert!(self.is_alive(), "a direct call to a freed object");
        self.0.object
    }

    #[cold]
    fn renew(&self, id: InstanceId) -> bool {
        let (epoch, is_alive) = (Epoch::now(), exists(id));
        // SAFETY: the engine has just found it alive.
        if is_alive && unsafe { liveness::track(self.0.object) } {
            self.0.proof.set(Proof::Tracked(id, Some(epoch)));
        }
        is_alive
    }
}

impl<T> Clone for Direct<T> {
    fn clone(&self) -> Self {
        let proof = match self.0.proof.get() {
            // The copy may outlast the reference.
            Proof::Reference => Proof::Lookup(self.id()),
            proof => proof,
        };
        Self::with(self.0.object, proof)
    }
}

impl<T: GodotClass<Base: Inherits<Object>>> Deref for Direct<T> {
    type Target = Direct<T::Base>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        // SAFETY: every `Direct` is a transparent `Handle`, and a `T` is also its base class.
        unsafe { &*from_ref(self).cast() }
    }
}

/// A `RefCounted`, with a reference that keeps it alive.
pub(crate) struct Counted<T: Inherits<RefCounted>>(Direct<T>);

impl<T: Inherits<RefCounted>> Counted<T> {
    /// Takes a reference of its own. Its end starts no epoch, so it may be short-lived.
    pub fn new(object: &Gd<T>) -> Self {
        Direct::in_passing(&object.clone().upcast::<RefCounted>()).reference();
        Self(Direct::with(object.obj_sys(), Proof::Reference))
    }

    /// # Safety
    /// `object` is null, or a `T` with one reference that is now this value's to give back.
    pub(super) unsafe fn adopt(object: sys::GDExtensionObjectPtr) -> Option<Self> {
        (!object.is_null()).then(|| Self(Direct::with(object, Proof::Reference)))
    }
}

impl<T: Inherits<RefCounted>> Deref for Counted<T> {
    type Target = Direct<T>;

    fn deref(&self) -> &Direct<T> {
        &self.0
    }
}

impl<T: Inherits<RefCounted>> Drop for Counted<T> {
    fn drop(&mut self) {
        let object = self.0.live();
        if Direct::<RefCounted>::with(object, Proof::Reference).unreference() {
            // SAFETY: that was the last reference.
            unsafe { (sys::get_interface().object_destroy)(object) }
        }
    }
}

fn exists(id: InstanceId) -> bool {
    // SAFETY: an object has existed, so the engine is running. It takes any number.
    !unsafe { (sys::get_interface().object_get_instance_from_id)(id.to_i64() as u64) }.is_null()
}

/// # Safety
/// `object` is alive.
unsafe fn id_of(object: sys::GDExtensionObjectPtr) -> InstanceId {
    // SAFETY: the caller's promise.
    InstanceId::from_i64(unsafe { (sys::get_interface().object_get_instance_id)(object) } as i64)
}
