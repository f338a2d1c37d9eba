//! Calling an engine method by its address, and the forms in which values cross.

use std::convert::identity;
use std::mem::ManuallyDrop;
use std::ptr::{from_mut, from_ref, null_mut};

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use super::direct::{Counted, Direct};

/// The address of an engine method.
pub(super) struct Method(usize);

impl Method {
    pub fn find(class: &str, name: &str, hash: i64) -> Self {
        let (class, name) = (StringName::from(class), StringName::from(name));
        // SAFETY: an object exists, so the engine is running, and both names outlive the call.
        let method = unsafe {
            let find = sys::get_interface().classdb_get_method_bind;
            find(class.string_sys(), name.string_sys(), hash)
        };
        assert!(!method.is_null(), "this Godot has no {class}.{name}");
        Self(method as usize)
    }

    /// # Safety
    /// `object` is alive and has this method, which takes `arguments` and returns an `R`.
    #[inline]
    pub unsafe fn call<R: Returned>(
        &self,
        object: sys::GDExtensionObjectPtr,
        arguments: &[sys::GDExtensionConstTypePtr],
    ) -> R {
        let mut result = R::Wire::default();
        let slot = R::slot(&mut result);
        // SAFETY: the caller's promise, and `result` is then what the engine returned.
        unsafe {
            let call = sys::get_interface().object_method_bind_ptrcall;
            call(self.0 as _, object, arguments.as_ptr(), slot);
            R::from_wire(result)
        }
    }
}

pub(super) fn address_of<T>(value: &T) -> sys::GDExtensionConstTypePtr {
    from_ref(value).cast()
}

pub(super) trait Argument {
    type Wire;

    fn to_wire(self) -> Self::Wire;
}

pub(super) trait Returned {
    type Wire: Default;

    /// Where the engine writes it.
    #[inline]
    fn slot(wire: &mut Self::Wire) -> sys::GDExtensionTypePtr {
        match size_of::<Self::Wire>() {
            0 => null_mut(),
            _ => from_mut(wire).cast(),
        }
    }

    /// # Safety
    /// The engine has just returned `wire`, from a method whose result is a `Self`.
    unsafe fn from_wire(wire: Self::Wire) -> Self;
}

macro_rules! values {
    ($($type:ty as $wire:ty: $to:expr, $from:expr;)*) => {$(
        impl Argument for $type {
            type Wire = $wire;

            #[inline]
            fn to_wire(self) -> $wire {
                $to(self)
            }
        }

        impl Returned for $type {
            type Wire = $wire;

            #[inline]
            unsafe fn from_wire(wire: $wire) -> Self {
                $from(wire)
            }
        }
    )*};
}

values! {
    () as (): identity, identity;
    bool as bool: identity, identity;
    i64 as i64: identity, identity;
    u32 as i64: i64::from, |wide| wide as u32;
    f64 as f64: identity, identity;
    f32 as f64: f64::from, |wide| wide as f32;
    Rid as u64: Rid::to_u64, Rid::new;
    GString as GString: identity, identity;
    Variant as Variant: identity, identity;
    Vector3 as Vector3: identity, identity;
    Transform3D as Transform3D: identity, identity;
}

impl Argument for &StringName {
    type Wire = ManuallyDrop<StringName>;

    #[inline]
    fn to_wire(self) -> Self::Wire {
        // SAFETY: the copy is only read, while the name is borrowed, and is never dropped.
        ManuallyDrop::new(unsafe { from_ref(self).read() })
    }
}

impl<T> Argument for &Direct<T> {
    type Wire = usize;

    #[inline]
    fn to_wire(self) -> usize {
        self.live() as usize
    }
}

macro_rules! collections {
    ($($type:ty),*) => {$(
        impl Returned for $type {
            type Wire = Self;

            /// gdext keeps fields of its own beside the engine's.
            fn slot(wire: &mut Self) -> sys::GDExtensionTypePtr {
                wire.sys_mut()
            }

            unsafe fn from_wire(wire: Self) -> Self {
                wire
            }
        }
    )*};
}

collections!(PackedInt32Array, VarArray, VarDictionary);

impl<T> Returned for Option<Direct<T>> {
    type Wire = usize;

    unsafe fn from_wire(address: usize) -> Self {
        // SAFETY: the engine returns null or a live object.
        unsafe { Direct::at(address as _) }
    }
}

impl<T: Inherits<RefCounted>> Returned for Option<Counted<T>> {
    type Wire = usize;

    unsafe fn from_wire(address: usize) -> Self {
        // SAFETY: a method that returns a `Ref` takes a reference for its caller.
        unsafe { Counted::adopt(address as _) }
    }
}
