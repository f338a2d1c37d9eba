//! An array of nodes, read for their ids alone.

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use super::ptrcall::Returned;

/// gdext copies each element, looks it up and checks its class, which costs ten times as much.
pub(crate) struct NodeList(VarArray);

impl NodeList {
    /// None stands for an element that is no object.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Option<InstanceId>> {
        (0..self.0.len()).map(|index| {
            // SAFETY: the index is within the array, which nobody else has. Any variant has an id.
            let id = unsafe {
                let engine = sys::get_interface();
                let element = (engine.array_operator_index_const)(self.0.sys(), index as i64);
                (engine.variant_get_object_instance_id)(element as _)
            };
            InstanceId::try_from_i64(id as i64)
        })
    }
}

impl Returned for NodeList {
    type Wire = VarArray;

    fn slot(array: &mut VarArray) -> sys::GDExtensionTypePtr {
        array.sys_mut()
    }

    unsafe fn from_wire(array: VarArray) -> Self {
        Self(array)
    }
}
