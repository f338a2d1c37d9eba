//! A guard's patrol, as the scene tells of it.
//!
//! The kit's guard has one by members that any game may give its own: `patrol`, `patrol_pause`,
//! `walk_speed` and `turn_time`, on a node above the eyes. So has a guard under a PathFollow3D.

use glam::Vec3;
use godot::classes::{Curve3D, Path3D, PathFollow3D};
use godot::prelude::*;
use lightfoot_core::stealth::bridge::{Corner, Gait, Stance, stances};

use crate::navigation::{self, LightfootNavigator};
use crate::support::{ToGlam, ToGodotType, lineage_3d};

/// As the kit's guard cuts a bend into straight pieces.
const BEND_STAGES: i32 = 3;
const BEND_DEGREES: f32 = 8.0;

/// The poses that a guard takes, each as a shift from where it is in the scene.
pub(super) struct Round {
    /// The node that walks, with the eyes and the lantern under it.
    pub body: Gd<Node3D>,
    /// With the share of the time that each lasts.
    pub shifts: Vec<(Transform3D, f32)>,
}

impl Round {
    pub fn of(eyes: &Gd<Node3D>) -> Self {
        let walked = lineage_3d(eyes).find_map(|body| {
            let shifts: Vec<_> = (lap(&body)?.iter())
                .map(|stance| (shift(&body, stance), stance.share))
                .collect();
            (!shifts.is_empty()).then_some(Self { body, shifts })
        });
        walked.unwrap_or_else(|| Self {
            body: eyes.clone(),
            shifts: vec![(Transform3D::IDENTITY, 1.0)],
        })
    }
}

/// That of the nearest node above `eyes` which has one.
pub(super) fn navigator_of(eyes: &Gd<Node3D>) -> Option<Gd<LightfootNavigator>> {
    lineage_3d(eyes).find_map(|body| own_navigator(&body))
}

fn own_navigator(body: &Gd<Node3D>) -> Option<Gd<LightfootNavigator>> {
    let children = body.get_children();
    children.iter_shared().find_map(|it| it.try_cast().ok())
}

fn lap(body: &Gd<Node3D>) -> Option<Vec<Stance>> {
    let number = |name: &str| body.get(name).try_to_relaxed::<f32>().ok();
    let (path, is_loop) = match body.clone().try_cast::<PathFollow3D>() {
        Ok(follower) => (body.get_parent()?.try_cast().ok()?, follower.has_loop()),
        Err(_) => (body.get("patrol").try_to::<Gd<Path3D>>().ok()?, false),
    };
    let path: Gd<Path3D> = Some(path).filter(|it: &Gd<Path3D>| it.is_inside_tree())?;
    let (curve, pause) = (path.get_curve()?, number("patrol_pause").unwrap_or(0.0));
    let is_own_point = |stop: Vector3| {
        (0..curve.get_point_count()).any(|it| curve.get_point_position(it).distance_to(stop) < 1e-3)
    };
    let corner = |stop: Vector3| Corner {
        place: path.to_global(stop).glam(),
        pause: if is_own_point(stop) { pause } else { 0.0 },
    };
    let mut corners: Vec<_> = stops(&curve, is_loop).into_iter().map(corner).collect();
    if let Some(navigator) = own_navigator(body) {
        corners = with_detours(&corners, &navigator);
    }
    let gait = Gait {
        speed: number("walk_speed").filter(|&it| it > 0.0).unwrap_or(1.0),
        turn_time: number("turn_time").unwrap_or(0.0),
    };
    Some(stances(&corners, gait))
}

/// Round a closed curve, and there and back along an open one.
fn stops(curve: &Curve3D, is_loop: bool) -> Vec<Vector3> {
    let pieces = curve.tessellate_ex().max_stages(BEND_STAGES);
    let mut stops = pieces.tolerance_degrees(BEND_DEGREES).done().to_vec();
    let comes_round = curve.is_closed() || is_loop && stops.first() == stops.last();
    if !comes_round {
        stops.extend(stops.clone().into_iter().rev().skip(1));
    }
    stops.pop();
    stops
}

/// The corners on the floor, with those of the way that the navigator takes between each two.
fn with_detours(corners: &[Corner], navigator: &Gd<LightfootNavigator>) -> Vec<Corner> {
    let places = corners.iter().chain(corners.first()).map(|it| it.place);
    let ways = navigation::way_between(navigator, &places.collect::<Vec<Vec3>>());
    let mut detoured = Vec::new();
    for (way, end) in ways.iter().zip(corners.iter().cycle().skip(1)) {
        let passed = way.iter().map(|&place| Corner { place, pause: 0.0 });
        detoured.extend(passed);
        if let Some(last) = detoured.last_mut() {
            last.pause += end.pause;
        }
    }
    detoured
}

/// Takes `body` to the stance, and turns it about +Y only.
fn shift(body: &Node3D, stance: &Stance) -> Transform3D {
    let pose = body.get_global_transform();
    let back = pose.basis.col_c();
    let turn = Basis::from_axis_angle(Vector3::UP, stance.yaw.godot() - back.x.atan2(back.z));
    Transform3D::new(turn, stance.place.godot() - turn * pose.origin)
}
