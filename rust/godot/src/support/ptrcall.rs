//! Engine calls without gdext's checks, for the few that are made many times on every tick.
//!
//! Before each call gdext takes a lock and checks that the object is alive, which costs several
//! times what reading a transform does.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::{from_ref, null_mut};

use godot::prelude::*;
use godot::sys;

/// The address of an engine method.
pub(crate) struct Method(usize);

impl Method {
    /// `hash` is from `extension_api.json`. Godot keeps old ones working in later versions.
    pub fn find(class: &str, name: &str, hash: i64) -> Self {
        let (class, name) = (StringName::from(class), StringName::from(name));
        // SAFETY: a node exists, so the engine is running.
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
    pub unsafe fn call<R: Default>(
        &self,
        object: sys::GDExtensionObjectPtr,
        arguments: &[sys::GDExtensionConstTypePtr],
    ) -> R {
        let mut result = R::default();
        let slot: *mut c_void = match size_of::<R>() {
            0 => null_mut(),
            _ => (&raw mut result).cast(),
        };
        unsafe {
            let call = sys::get_interface().object_method_bind_ptrcall;
            call(self.0 as _, object, arguments.as_ptr(), slot.cast());
        }
        result
    }
}

pub(crate) fn argument<T>(value: &T) -> sys::GDExtensionConstTypePtr {
    from_ref(value).cast()
}

/// Gives engine methods to a type whose first field points to a live object that has them.
/// Numbers cross as `f64` and `i64`, enums as `i64`, and objects as `usize`.
macro_rules! methods {
    ($owner:ty: $($class:ident.$name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?, $hash:literal;)*) => {
        impl $owner {$(
            #[inline]
            pub fn $name(&self, $($argument: $type),*) $(-> $result)? {
                use std::sync::LazyLock;
                use $crate::support::Method;
                static METHOD: LazyLock<Method> =
                    LazyLock::new(|| Method::find(stringify!($class), stringify!($name), $hash));
                // SAFETY: the object is alive, and the types are the method's own.
                unsafe { METHOD.call(self.0, &[$($crate::support::argument(&$argument)),*]) }
            }
        )*}
    };
}

pub(crate) use methods;

/// A RefCounted that a call returned, with the reference that the call took.
pub(crate) struct Reference(pub(super) sys::GDExtensionObjectPtr);

impl Reference {
    /// `address` is what the call returned.
    pub fn of(address: usize) -> Option<Self> {
        (address != 0).then(|| Self(address as sys::GDExtensionObjectPtr))
    }

    pub fn address(&self) -> usize {
        self.0 as usize
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        if self.unreference() {
            // SAFETY: that was the last reference.
            unsafe { (sys::get_interface().object_destroy)(self.0) }
        }
    }
}

methods! {
    Reference:
    RefCounted.unreference() -> bool, 2240911060;
}
