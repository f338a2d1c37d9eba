//! Godot Physics now and then lets a cast pass into a surface, and near a box's edge it can find
//! no contact to push a body out by. Jolt does the like with boxes and cylinders in tight places.
//! A plain overlap test still sees all of these.

use glam::Vec3;
use godot::classes::{CharacterBody3D, Shape3D};
use godot::prelude::*;
use lightfoot_core::movement::bridge::GroundRules;

use super::probe::{Probe, Site};
use crate::support::ToGodotType;

/// How far to look for a free place, nearest first.
const ESCAPES: [f32; 4] = [0.005, 0.02, 0.05, 0.12];
const WAYS: [Vec3; 10] = [
    Vec3::Y,
    Vec3::X,
    Vec3::NEG_X,
    Vec3::Z,
    Vec3::NEG_Z,
    Vec3::NEG_Y,
    // Out of corners.
    Vec3::new(1.0, 0.0, 1.0),
    Vec3::new(1.0, 0.0, -1.0),
    Vec3::new(-1.0, 0.0, 1.0),
    Vec3::new(-1.0, 0.0, -1.0),
];
/// Shares of the tick's way to take back, for a cast that went in deeper than that.
const RETREATS: [f32; 4] = [0.25, 0.5, 0.75, 1.0];
/// Enough to see past bodies with a collision exception.
const MOST_OVERLAPS: i32 = 8;

pub(crate) struct BlindSpots {
    body: Gd<CharacterBody3D>,
    probe: Probe,
    shape: Option<InstanceId>,
}

/// A slightly smaller copy of the collider, and its transform relative to the body's position.
pub(crate) type Core<'a> = (&'a Gd<Shape3D>, Transform3D);

impl BlindSpots {
    pub fn new(body: &Gd<CharacterBody3D>) -> Self {
        Self {
            body: body.clone(),
            probe: Probe::new(body.get_rid()),
            shape: None,
        }
    }

    pub fn is_inside(&mut self, site: Site, (shape, offset): &Core, at: Vec3) -> bool {
        if self.shape.replace(shape.instance_id_unchecked()) != self.shape {
            self.probe.set_shape(shape);
        }
        let pose = offset.translated(at.godot());
        let overlaps = self.probe.overlaps(site, pose, MOST_OVERLAPS);
        overlaps.iter_shared().any(|overlap| {
            let other = overlap.get_or_nil("collider");
            let excepted = self.body.get_collision_exceptions();
            !excepted
                .iter_shared()
                .any(|body| body.to_variant() == other)
        })
    }

    pub fn first_free(
        &mut self,
        mut site: Site,
        core: &Core,
        mut places: impl Iterator<Item = Vec3>,
    ) -> Option<Vec3> {
        places.find(|&place| !self.is_inside(site.again(), core, place))
    }
}

/// Where to look for room, best first, for a body that has come from `start` to `at`.
pub(crate) fn escapes(
    at: Vec3,
    start: Vec3,
    rules: &GroundRules,
) -> impl Iterator<Item = Vec3> + use<> {
    let axes = Vec3::select(rules.locked_axes, Vec3::ZERO, Vec3::ONE);
    let nearby = ESCAPES
        .into_iter()
        .flat_map(move |distance| WAYS.map(|way| at + way * axes * distance));
    // It keeps its height, or a fall that meets the same blind spot on every tick would hang.
    let back = (start - at).reject_from_normalized(rules.up) * axes;
    let retreats = RETREATS.map(|share| at + back * share);
    std::iter::once(at).chain(nearby).chain(retreats)
}
