//! Knowing that an object is alive without asking the engine.
//!
//! Godot tells us when an object that we track is destroyed, and that starts a new [`Epoch`]. So a
//! tracked object that was alive earlier in this epoch is alive now.

use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::sys;

static EPOCH: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Epoch(u64);

impl Epoch {
    #[inline]
    pub fn now() -> Self {
        Self(EPOCH.load(Ordering::Acquire))
    }
}

/// Has the end of `object` start a new epoch, and tells whether it will. Repeating it does nothing.
///
/// # Safety
/// `object` is alive.
pub(super) unsafe fn track(object: sys::GDExtensionObjectPtr) -> bool {
    // The editor unloads libraries while its objects live on, and would call into nothing.
    if godot::init::is_editor_hint() {
        return false;
    }
    let callbacks = sys::GDExtensionInstanceBindingCallbacks {
        create_callback: Some(on_tracked),
        free_callback: Some(on_destroyed),
        reference_callback: None,
    };
    let token = (&raw const EPOCH).cast_mut().cast();
    // SAFETY: the object is alive. The engine copies the callbacks, and only compares the token.
    unsafe { (sys::get_interface().object_get_instance_binding)(object, token, &callbacks) };
    true
}

/// Any binding but null tells the engine that the object has one.
unsafe extern "C" fn on_tracked(token: *mut c_void, _object: *mut c_void) -> *mut c_void {
    token
}

unsafe extern "C" fn on_destroyed(
    _token: *mut c_void,
    _object: *mut c_void,
    _binding: *mut c_void,
) {
    EPOCH.fetch_add(1, Ordering::Release);
}
