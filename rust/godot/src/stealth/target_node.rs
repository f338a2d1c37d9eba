//! The `LightfootTarget` node.

use std::cell::Cell;

use godot::classes::INode3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::stealth::Subject;

use super::bodies::OwnBodies;
use super::footsteps::{self, Landings};
use super::scenery::Scenery;
use super::targets::Targets;
use crate::support::{in_editor, node_class, world_is_locked};

node_class! {
    /// Makes its parent harder or easier for guards to notice. Add it as a child of the player.
    ///
    /// Its Marker3D children are the points that guards look for, such as head, chest and feet, and
    /// the share of them in sight scales how fast a meter fills. With none, guards look for the
    /// centre of the parent's collision shape. The parent still has to be in the guards' group.
    pub struct LightfootTarget: Node3D {
        #[init(val = Subject::plain(&[]))]
        traits: Subject<'static>,
        #[init(val = silence())]
        pub(super) footstep_radius: Metres,
        #[init(val = silence())]
        pub(super) landing_radius: Metres,
        pub(super) landings: Option<Landings>,
        /// Kept up each tick, once it has been read while threaded physics forbade measuring it.
        kept_light_level: Cell<Option<f32>>,
    }

    properties {
        /// Multiplies how fast guards' meters fill, for camouflage or a crouch. 0 is invisible.
        #[export(range = (0.0, 2.0, 0.01, or_greater))]
        visibility: f64 => traits.visibility;
        /// Meters also fill in proportion to `light_level`, so that darkness hides the target.
        #[export]
        use_light_level: bool => traits.use_light_level;

        /// How far footsteps carry when the parent moves along the ground at 5 m/s. The radius is in
        /// proportion to its speed, so a slow crouch is quieter. 0 is silent.
        #[export_group(name = "Noise")]
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m"))]
        footstep_noise: f64 => footstep_radius;
        /// How far a landing at 5 m/s carries, which is about a jump on the spot. The radius is in
        /// proportion to the speed of the fall. 0 is silent.
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m"))]
        landing_noise: f64 => landing_radius;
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
            Node3DNotification::ENTER_TREE => self.changed("landing_noise"),
            Node3DNotification::EXIT_TREE => {
                self.landings = None;
                footsteps::set_polled(&self.to_gd(), false);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        super::warnings(&self.to_gd().upcast())
    }
}

impl LightfootTarget {
    /// The subject that it makes of its parent, but for the points.
    pub(super) fn traits(&self) -> Subject<'static> {
        self.traits
    }

    pub(super) fn character(&self) -> Option<Gd<Node3D>> {
        let parent = self.base().get_parent()?.try_cast::<Node3D>().ok();
        parent.filter(|parent| parent.is_inside_tree())
    }

    pub(super) fn keep_light_level(&self) {
        if self.kept_light_level.get().is_some() {
            self.kept_light_level
                .set(self.measure_light().or(Some(0.0)));
        }
    }

    fn changed(&mut self, property: &str) {
        if in_editor() || !self.base().is_inside_tree() {
            return;
        }
        if property == "landing_noise" {
            let is_heard = self.landing_radius.get() > 0.0;
            let kept = self.landings.take();
            let listen = || Some(Landings::of(&self.character()?, &self.to_gd()));
            self.landings = is_heard.then(|| kept.or_else(listen)).flatten();
        }
        self.update_polling();
    }

    fn update_polling(&self) {
        let is_needed = self.footstep_radius.get() > 0.0
            || self.landings.as_ref().is_some_and(Landings::is_polled)
            || self.kept_light_level.get().is_some();
        footsteps::set_polled(&self.to_gd(), is_needed);
    }

    fn current_light_level(&self) -> f32 {
        if !self.base().is_inside_tree() {
            return 0.0;
        }
        if !world_is_locked() {
            return self.measure_light().unwrap_or(0.0);
        }
        let level = self.kept_light_level.get().unwrap_or(0.0);
        self.kept_light_level.set(Some(level));
        self.update_polling();
        level
    }

    fn measure_light(&self) -> Option<f32> {
        let character = self.character()?;
        let mut scenery = Scenery::for_question(&character, Targets::only(&character))?;
        Some(scenery.light_level(Some(&OwnBodies::of_character(&character))))
    }
}

fn silence() -> Metres {
    Metres::new(0.0).expect("0 is a length")
}
