//! The `LightfootCone` node.

use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::classes::notify::Node3DNotification;
use godot::classes::{IMeshInstance3D, MeshInstance3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::stealth::bridge::Segments;

use super::fan_mesh::FanMesh;
use crate::stealth::scene::{LightColor, Rays, covers::Covers};
use crate::support::{in_editor, node_class};

thread_local! {
    /// Every cone in a running game's tree.
    pub(super) static CONES: RefCell<BTreeSet<InstanceId>> = const { RefCell::new(BTreeSet::new()) };
}

node_class! {
    /// Shows players a guard's view on the floor. Add it as a child of a GuardVision.
    ///
    /// Walls, smoke and cover cut it, the alert level colours it, and it fills from the guard
    /// outwards as awareness rises. It is striped where only a standing target is seen. It lies
    /// level with the floor under the guard, and does not show darkness. It makes its own mesh
    /// when the game runs, and casts no ray while it is hidden or off the screen.
    pub struct LightfootCone: MeshInstance3D {
        pub(super) settings: ConeSettings,
        pub(super) mesh: Option<FanMesh>,
        pub(super) queries: Option<(Rays, Covers)>,
    }

    properties {
        /// How many slices the view has. More follow corners more closely, and cost more rays.
        #[export(range = (4.0, 512.0, 1.0))]
        segments: i64 => settings.segments;
        /// How far above the floor guards look for a standing target: the middle of its collider.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
        standing_height: f64 => settings.standing_height;
        /// The same for a crouching target.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
        crouching_height: f64 => settings.crouching_height;

        /// The colour at `ALERT_CALM`. The part that awareness has filled is twice as opaque.
        #[export_group(name = "Colors")]
        #[export]
        calm_color: Color => settings.calm_color;
        /// The colour at `ALERT_SUSPICIOUS`.
        #[export]
        suspicious_color: Color => settings.suspicious_color;
        /// The colour at `ALERT_SPOTTED`.
        #[export]
        spotted_color: Color => settings.spotted_color;
        /// The colour at `ALERT_SEARCHING`.
        #[export]
        searching_color: Color => settings.searching_color;
    }

    impl {}
}

#[derive(Clone, Copy)]
pub(super) struct ConeSettings {
    pub segments: Segments,
    pub standing_height: Metres,
    pub crouching_height: Metres,
    pub calm_color: LightColor,
    pub suspicious_color: LightColor,
    pub spotted_color: LightColor,
    pub searching_color: LightColor,
}

impl Default for ConeSettings {
    fn default() -> Self {
        let height = |metres| Metres::new(metres).expect("it is a length");
        let color = |red, green, blue| LightColor(Color::from_rgba(red, green, blue, 0.3));
        Self {
            segments: Segments::new(48.0).expect("it is in the range"),
            standing_height: height(0.9),
            crouching_height: height(0.45),
            calm_color: color(0.3, 0.9, 0.45),
            suspicious_color: color(1.0, 0.85, 0.2),
            spotted_color: color(1.0, 0.2, 0.15),
            searching_color: color(1.0, 0.55, 0.2),
        }
    }
}

#[godot_api]
impl IMeshInstance3D for LightfootCone {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD if !in_editor() => {
                CONES.with_borrow_mut(|cones| cones.insert(self.base().instance_id()));
            }
            Node3DNotification::EXIT_WORLD => {
                CONES.with_borrow_mut(|cones| cones.remove(&self.base().instance_id()));
                self.queries = None;
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootCone {
    /// The next tick draws it anew in any case.
    fn changed(&mut self, _property: &str) {}
}

/// For a level that nobody watches.
pub(crate) fn stop_drawing_cones(root: &Gd<Node>) {
    let is_under =
        |id| Gd::<Node>::try_from_instance_id(id).is_ok_and(|it| root.is_ancestor_of(&it));
    CONES.with_borrow_mut(|cones| cones.retain(|&it| !is_under(it)));
}
