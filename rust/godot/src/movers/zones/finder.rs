//! Asking the physics server which zones a mover is in.

use glam::Vec3;
use godot::classes::{Area3D, CollisionObject3D};
use godot::prelude::*;
use lightfoot_core::collision::Hull;
use lightfoot_core::movement::abilities::{SOLE, Zone, ZoneMap};

use super::zone::LightfootZone;
use crate::physics::{AreaProbe, Cylinder, NodeSpace};

/// A step's first question looks this much farther. Mostly it finds nothing, and is the only one.
const LOOKOUT: f32 = 1.0;

pub(super) struct Finder {
    mover: Gd<Node3D>,
    space: NodeSpace,
    exact: AreaProbe,
    wide: AreaProbe,
    up: Vec3,
    /// Where this step's wide look was taken, for what height, and whether it found no zone.
    lookout: Option<(Vec3, f32, bool)>,
}

impl Finder {
    pub fn new(mover: &Gd<Node3D>) -> Self {
        Self {
            mover: mover.clone(),
            space: NodeSpace::of(mover),
            exact: AreaProbe::default(),
            wide: AreaProbe::default(),
            up: Vec3::Y,
            lookout: None,
        }
    }

    pub fn begin(&mut self, up: Vec3) {
        self.space.expire();
        (self.up, self.lookout) = (up, None);
    }
}

impl ZoneMap for Finder {
    fn zones_at(&mut self, feet: Vec3, hull: Hull) -> Vec<Zone> {
        let Some(space) = self.space.get().filter(|_| feet.is_finite()) else {
            return Vec::new();
        };
        let up = self.up;
        let around = |beside: f32, below: f32| Cylinder {
            base: feet - up * below,
            up,
            radius: hull.radius + beside,
            height: hull.height + beside + below,
        };
        let (from, height, is_clear) = *self.lookout.get_or_insert_with(|| {
            let near = (self.wide).find(space, around(LOOKOUT, LOOKOUT + SOLE));
            let is_zone = |area: Gd<Area3D>| area.try_cast::<LightfootZone>().is_ok();
            (feet, hull.height, !near.into_iter().any(is_zone))
        });
        if is_clear && from.distance(feet) + (hull.height - height).max(0.0) < LOOKOUT {
            return Vec::new();
        }
        let areas = self.exact.find(space, around(0.0, SOLE));
        if areas.is_empty() {
            return Vec::new();
        }
        let body = self.mover.clone().try_cast::<CollisionObject3D>();
        let layers = body.map_or(0, |body| body.get_collision_layer());
        let mut zones: Vec<_> = (areas.into_iter())
            .filter_map(|area| area.try_cast::<LightfootZone>().ok())
            .filter(|zone| zone.is_inside_tree() && zone.bind().acts_on(layers))
            .map(|zone| zone.bind().describe(up))
            .collect();
        // The server's order depends on what it has done before.
        zones.sort_by_key(|zone| (zone.key, zone.id.0));
        zones.dedup_by_key(|zone| zone.id);
        zones
    }
}
