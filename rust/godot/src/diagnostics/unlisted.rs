//! The singleton's unlisted properties, for the engine tests and the manual's reference. Only
//! unoptimised builds have them, so no game can come to rely on one.

use godot::prelude::*;

use crate::ffi;

pub(crate) fn read_unlisted(property: &StringName) -> Option<Variant> {
    match property {
        name if *name == "_debug_allocations" => Some(ffi::allocations().to_variant()),
        name if *name == "_debug_live_bytes" => Some(ffi::live_bytes().to_variant()),
        name if *name == "_debug_help" => Some(help_texts().to_variant()),
        _ => None,
    }
}

/// What the editor gets: one XML document for each class.
fn help_texts() -> PackedStringArray {
    let documents = godot::docs::__gather_xml_docs();
    documents.map(|xml| GString::from(&xml)).collect()
}
