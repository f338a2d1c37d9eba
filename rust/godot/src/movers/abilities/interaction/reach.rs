//! Finding the interactables that a mover can get at.

use godot::prelude::*;
use lightfoot_core::focus::{Sighting, User};
use lightfoot_core::movement::abilities::interaction::Terms;
use lightfoot_core::movement::bridge::World;

use super::interactable::LightfootInteractable;
use crate::physics::{self, AreaProbe, Cylinder};
use crate::support::ToGlam;

/// The server has an area where it was a tick ago, so it is asked about this many metres more. That
/// is a ship at 120 m/s.
const LOOKOUT: f32 = 2.0;

pub(super) type Candidate = (Gd<LightfootInteractable>, Terms);

/// Those that may be within `reach`, in tree order.
pub(super) fn near(
    probe: &mut AreaProbe,
    mover: &Gd<Node3D>,
    user: &User,
    reach: f32,
) -> Vec<Gd<LightfootInteractable>> {
    let world = mover.get_world_3d();
    let Some(mut space) = world.and_then(|it| it.get_direct_space_state()) else {
        return Vec::new();
    };
    let margin = reach.max(user.hull.radius) + LOOKOUT;
    let around = Cylinder {
        base: user.feet - user.up * margin,
        up: user.up,
        radius: margin,
        height: user.hull.height + 2.0 * margin,
    };
    let areas = probe.find(&mut space, around).into_iter();
    let mut found: Vec<Gd<LightfootInteractable>> = (areas.flat_map(|it| it.try_cast()))
        .filter(|it: &Gd<LightfootInteractable>| it.is_inside_tree() && !mover.is_ancestor_of(it))
        .collect();
    found.sort_by(|one, other| one.is_greater_than(other).cmp(&other.is_greater_than(one)));
    found.dedup();
    found
}

/// The one that a press would use, and all that are used by touch and are touched.
pub(super) fn choose(
    candidates: Vec<Candidate>,
    user: &User,
    reach: f32,
    world: &mut dyn World,
) -> (Option<Candidate>, Vec<Candidate>) {
    let (mut in_reach, mut touched) = (Vec::new(), Vec::new());
    for candidate @ (node, terms) in &candidates {
        let place = node.get_global_transform().glam();
        let (origin, back) = (place.translation.into(), place.z_axis.into());
        if !user.approaches(origin, back, terms.approach_angle) {
            continue;
        }
        let parts = physics::global_parts(node).into_iter();
        let mut sightings = parts.map(|part| user.sight(part));
        if !terms.by_touch {
            let near = sightings.filter(|it| it.distance <= reach);
            in_reach.extend(near.filter_map(|it| Some((user.angle_to(&it)?, it, candidate))));
        } else if sightings.any(|it| it.is_touched && is_open(node, &it, user, world)) {
            touched.push(candidate.clone());
        }
    }
    in_reach.sort_by(|one, other| {
        (one.0.total_cmp(&other.0)).then(one.1.distance.total_cmp(&other.1.distance))
    });
    let focus = (in_reach.into_iter()).find(|(_, it, (node, _))| is_open(node, it, user, world));
    (focus.map(|it| it.2.clone()), touched)
}

fn is_open(
    node: &Gd<LightfootInteractable>,
    sighting: &Sighting,
    user: &User,
    world: &mut dyn World,
) -> bool {
    let is_own = |body| physics::node_of(body).is_some_and(|it| node.is_ancestor_of(&it));
    user.has_line_to(sighting, world, is_own)
}
