//! A guard as it would see from another place, for the editor's floor map.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::stealth::Eye;

use super::vision::GuardVision;
use crate::stealth::scene::{Look, Observer, SensedWorld, Targets};
use crate::support::ToGlam;

/// It has the settings and the lights of the moment at which it was made.
pub(crate) struct MovedGuard {
    observer: Observer,
    eye: Eye,
    world: SensedWorld,
}

impl MovedGuard {
    /// As if `body`, with the guard and the lights under it, were moved by `shift`. Both are in the tree.
    pub fn new(guard: &GuardVision, body: &Gd<Node3D>, shift: Transform3D) -> Option<Self> {
        let mut observer = guard.observer();
        observer.match_light();
        let mut world = SensedWorld::for_question(&observer.node, Targets::default())?;
        world.move_lights(body, shift);
        Some(Self {
            eye: Eye::new(&(shift * observer.pose()).glam()),
            observer,
            world,
        })
    }

    /// For a plain target that stands or crouches on the floor at `feet`: the seconds that it lasts,
    /// and whether it is cover that hides it.
    pub fn exposure_at(&mut self, feet: Vector3, height: f32, crouches: bool) -> (f64, bool) {
        let point = feet.glam() + Vec3::Y * height;
        if self.observer.cone.count_inside(&self.eye, &[point], false) == 0 {
            return (f64::INFINITY, false);
        }
        let target = Targets::standing_in(feet.glam(), height, crouches);
        let looked = (self.world).look_among(&target, &Look::first(&self.observer, &self.eye));
        let seconds = looked.sight.time_to_spot(&self.observer.settings.tuning);
        (seconds, looked.is_covered)
    }
}
