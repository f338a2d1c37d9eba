//! The `LightfootAcoustics` node.

use godot::classes::INode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::stealth::Noise;

use super::guard::GuardVision;
use crate::stealth::scene::acoustics::{self, AcousticsSettings};
use crate::stealth::scene::{Listening, Rays};
use crate::support::{ToGlam, check_location, may_query, node_class, refuse};

node_class! {
    /// Makes sound go round corners for every guard in its world. Add one anywhere in a level.
    ///
    /// A noise takes the louder of two ways: straight through, or around on the navigation mesh.
    /// Each wall across a way multiplies the noise's radius by the guard's `wall_muffling`, or by
    /// the wall's own metadata `lightfoot_muffling`. Loudness is 1 - distance / that radius.
    pub struct LightfootAcoustics: Node {
        pub(super) settings: AcousticsSettings,
    }

    properties {
        /// The navigation layers on which sound goes around walls. With no navigation mesh there is
        /// only the way through.
        #[export(flags_3d_navigation)]
        navigation_layers: i64 => settings.navigation_layers;
        /// Anything narrower or lower than this, such as a post or a rail, muffles nothing.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
        min_wall_width: f64 => settings.rules.min_wall_width;
        /// For this long after a noise, one that is fainter at the guard's ear is heard, but does
        /// not move `interest_position`.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        attention_time: f64 => settings.rules.attention_time;
    }

    impl {
        /// How loud a noise of this `radius` at a global `location` would be to `guard`, from 0,
        /// which is unheard, to 1. It makes no noise.
        #[func]
        fn get_loudness(&self, location: Vector3, radius: f64, guard: Option<Gd<GuardVision>>) -> f64 {
            self.loudness(location, radius, guard).unwrap_or(0.0).into()
        }
    }
}

#[godot_api]
impl INode for LightfootAcoustics {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.changed(""),
            NodeNotification::EXIT_TREE => acoustics::withdraw(self.base().instance_id()),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootAcoustics {
    fn changed(&mut self, _property: &str) {
        if self.base().is_inside_tree() {
            acoustics::publish(self.base().instance_id(), self.settings);
        }
    }

    fn loudness(&self, at: Vector3, radius: f64, guard: Option<Gd<GuardVision>>) -> Option<f32> {
        let node = self.base();
        may_query(&node, "get_loudness").then_some(())?;
        let report = |name, why: &str| refuse(&node, &format!("get_loudness({name})"), why);
        let location = check_location(at).inspect_err(|why| report("location", why));
        let radius = Metres::new(radius).inspect_err(|why| report("radius", &why.to_string()));
        let noise = Noise {
            location: location.ok()?,
            radius: radius.ok()?,
            source: None,
        };
        let Some(guard) = guard.filter(|guard| guard.is_inside_tree()) else {
            report("guard", "it must be a GuardVision in the scene tree");
            return None;
        };
        let world =
            acoustics::world_of(&node).filter(|it| Some(it) == guard.get_world_3d().as_ref())?;
        let listener = Some(guard.bind().observer()).filter(|it| it.settings.enabled)?;
        let (ear, mut rays) = (listener.pose().origin.glam(), Rays::new(world));
        let way = Listening::new(&mut rays, &listener, ear, &noise).loudest_way(self.settings);
        way.map(|way| way.loudness)
    }
}
