//! The `LightfootTarget` node.

use godot::classes::INode3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;

use super::landing_listener::LightfootLandingListener;
use crate::stealth::scene::{TargetSettings, light_on_parent, placed_parent};
use crate::stealth::sweep::{footsteps, kept_light};
use crate::support::{in_editor, node_class, on_main_thread, world_is_locked};

node_class! {
    /// Makes its parent harder or easier for guards to notice. Add it as a child of the player.
    ///
    /// Its Marker3D children are the points that guards look for, such as head, chest and feet, and
    /// the share of them in sight scales how fast a meter fills. With none, guards look for the
    /// centre of the parent's collision shape. The parent still has to be in the guards' group.
    pub struct LightfootTarget: Node3D {
        settings: TargetSettings,
        landings: Option<Gd<LightfootLandingListener>>,
    }

    properties {
        /// Multiplies how fast guards' meters fill, for camouflage or a crouch. 0 is invisible.
        #[export(range = (0.0, 2.0, 0.01, or_greater))]
        visibility: f64 => settings.traits.visibility;
        /// Meters also fill in proportion to `light_level`, so that darkness hides the target.
        #[export]
        use_light_level: bool => settings.traits.use_light_level;

        /// How far footsteps carry when the parent moves along the ground at 5 m/s. The radius is in
        /// proportion to its speed, so a slow crouch is quieter. 0 is silent.
        #[export_group(name = "Noise")]
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m"))]
        footstep_noise: f64 => settings.footstep_radius;
        /// How far a landing at 5 m/s carries, which is about a jump on the spot. The radius is in
        /// proportion to the speed of the fall. 0 is silent.
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m"))]
        landing_noise: f64 => settings.landing_radius;
    }

    read_only {
        /// The light on the target's sight points, from 0 to 1, from the lights in the group
        /// `stealth_light`. For a light gem. Read-only.
        light_level: f64;
    }

    impl {
        #[func]
        fn get_light_level(&self) -> f64 {
            self.current_light_level().into()
        }
    }
}

#[godot_api]
impl INode3D for LightfootTarget {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.publish(),
            Node3DNotification::EXIT_TREE => self.withdraw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootTarget {
    fn changed(&mut self, _property: &str) {
        if self.base().is_inside_tree() {
            self.publish();
        }
    }

    /// Tells the sweep how the target looks and sounds.
    fn publish(&mut self) {
        let id = self.base().instance_id();
        self.settings.publish(id);
        if in_editor() {
            return;
        }
        let is_landing_heard = self.settings.landing_radius.get() > 0.0;
        let kept = self.landings.take();
        let listen = || LightfootLandingListener::connect_to(placed_parent(&self.base())?, id);
        self.landings = is_landing_heard.then(|| kept.or_else(listen)).flatten();

        let polls_landings = is_landing_heard && self.landings.is_none();
        match polls_landings || self.settings.footstep_radius.get() > 0.0 {
            true => footsteps::add_walker(id, polls_landings),
            false => footsteps::remove_walker(id),
        }
    }

    fn withdraw(&mut self) {
        let id = self.base().instance_id();
        self.landings = None;
        TargetSettings::withdraw(id);
        footsteps::remove_walker(id);
    }

    fn current_light_level(&self) -> f32 {
        let node = self.base();
        if !node.is_inside_tree() || !on_main_thread(&node, "reading light_level") {
            0.0
        } else if world_is_locked() {
            kept_light::read(node.instance_id())
        } else {
            light_on_parent(&node)
        }
    }
}
