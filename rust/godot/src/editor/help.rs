//! The help texts that the editor gets, in unoptimised builds only, for the manual's reference.

use godot::prelude::*;

/// An unlisted property of the singleton: one XML document for each class.
pub(crate) fn read_help(property: &StringName) -> Option<Variant> {
    (*property == "_debug_help").then(|| {
        let documents = godot::docs::__gather_xml_docs().map(|xml| GString::from(&xml));
        documents.collect::<PackedStringArray>().to_variant()
    })
}
