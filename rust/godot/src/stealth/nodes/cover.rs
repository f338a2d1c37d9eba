//! The `LightfootCover` node.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, IArea3D};
use godot::prelude::*;
use lightfoot_core::stealth::bridge::Cover;

use crate::stealth::scene::covers;
use crate::support::node_class;

node_class! {
    /// A place to hide from guards, such as tall grass, a wardrobe or smoke. Give it a collision
    /// shape, as for any area.
    ///
    /// A target is inside when its feet or its middle are. Where covers overlap, their scales
    /// multiply. The area may be on any collision layer, and needs no mask.
    pub struct LightfootCover: Area3D {
        settings: Cover,
    }

    properties {
        /// Multiplies how fast guards' meters fill for a target inside. At 0 the target is not
        /// seen, except within a guard's `near_sense_radius`.
        #[export(range = (0.0, 1.0, 0.01, or_greater))]
        visibility_scale: f64 => settings.visibility_scale;
        /// It hides only a target whose `is_crouching()` is true, as tall grass does.
        #[export]
        crouch_only: bool => settings.crouch_only;
        /// Off, a guard that has spotted the target, and saw it go in, is not fooled.
        #[export]
        hides_when_spotted: bool => settings.hides_when_spotted;
        /// It also blocks every line of sight that touches it, as smoke does, even in a chase.
        #[export]
        blocks_sight: bool => settings.blocks_sight;
        /// Multiplies how far footsteps and landings inside carry: below 1 for a carpet, above 1
        /// for gravel. For a floor that should hide nobody, set `visibility_scale` to 1.
        #[export(range = (0.0, 3.0, 0.01, or_greater))]
        noise_scale: f64 => settings.noise_scale;
    }

    impl {}
}

#[godot_api]
impl IArea3D for LightfootCover {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.changed(""),
            Node3DNotification::EXIT_TREE => covers::publish(self.base().instance_id(), None),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootCover {
    pub(crate) fn cover(&self) -> Cover {
        self.settings
    }

    fn changed(&mut self, _property: &str) {
        if self.base().is_inside_tree() {
            covers::publish(self.base().instance_id(), Some(self.settings));
        }
    }
}
