//! Counts this library's use of the heap, in unoptimised builds only, for the engine tests.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use godot::prelude::*;

static ALLOCATIONS: AtomicI64 = AtomicI64::new(0);
static LIVE_BYTES: AtomicI64 = AtomicI64::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        LIVE_BYTES.fetch_add(layout.size() as i64, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size() as i64, Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The singleton's unlisted properties, which no script can come to rely on in a release.
pub(super) fn read(property: &StringName) -> Option<Variant> {
    let counter = match property {
        name if *name == "_debug_allocations" => &ALLOCATIONS,
        name if *name == "_debug_live_bytes" => &LIVE_BYTES,
        _ => return None,
    };
    Some(counter.load(Relaxed).to_variant())
}
