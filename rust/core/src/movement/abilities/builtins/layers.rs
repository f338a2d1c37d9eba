//! Which bodies an ability may use.

use crate::bounded::bounded;
use crate::collision::Contact;
use crate::movement::world::World;

bounded! {
    /// Physics layers, one bit each.
    Layers: 0.0..=4_294_967_295.0;
}

impl Layers {
    /// A character is neither a wall nor a ledge, whatever its layers.
    pub(super) fn admit(self, contact: &Contact, world: &mut dyn World) -> bool {
        contact.layers & self.0 as u32 != 0 && !world.is_character(contact.body)
    }
}
