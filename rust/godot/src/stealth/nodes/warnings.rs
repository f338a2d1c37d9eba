//! What can be wrong with a guard or a target.

use godot::classes::SpotLight3D;
use godot::classes::light_3d::Param;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;

use super::guard_vision::GuardVision;
use super::target::LightfootTarget;
use crate::support::Warnings;

/// How far a light may turn from the view, in degrees, or as a share of its own half angle. Lights
/// are often tipped a little to land on the floor.
const LEAST_STRAY: f32 = 5.0;
const STRAY_SHARE: f32 = 0.5;

/// None for a node that is neither a guard nor a target.
pub(crate) fn warnings(node: &Gd<Node>) -> PackedStringArray {
    match_class! { node.clone(),
        guard @ GuardVision => guard.bind().warnings(),
        target @ LightfootTarget => target.bind().warnings(),
        _ => PackedStringArray::new(),
    }
}

impl GuardVision {
    pub(super) fn warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| check_guard(self, found))
    }
}

impl LightfootTarget {
    pub(super) fn warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| check_target(&self.to_gd(), found))
    }
}

fn check_guard(guard: &GuardVision, found: &mut Warnings) {
    let settings = &guard.settings;
    found.add_if(
        settings.view_mask.0 == 0,
        "View Mask is empty, so the guard sees through walls",
        "Tick the physics layers that your walls are on",
    );
    let tuning = settings.tuning_with_light();
    let (wide, cone) = (tuning.peripheral_angle.get(), tuning.view_angle.get());
    found.add_if(
        wide > 0.0 && wide <= cone,
        &format!("Peripheral Angle is within the cone's {cone:.0}°, so it has no effect"),
        "Make it wider than the cone, or 0",
    );
    let light = settings.spot_light.get();
    if let Some(light) = light.filter(|light| light.is_inside_tree() && !settings.follow_light) {
        check_light(
            light,
            guard.eye_pose(),
            tuning.view_distance.as_f32(),
            found,
        );
    }
}

fn check_light(light: &SpotLight3D, eye: Transform3D, distance: f32, found: &mut Warnings) {
    let pose = light.get_global_transform();
    let stray = pose.basis.col_c().angle_to(eye.basis.col_c()).to_degrees();
    found.add_if(
        stray > LEAST_STRAY.max(light.get_param(Param::SPOT_ANGLE) * STRAY_SHARE),
        &format!("The Spot Light points {stray:.0}° away from where the guard looks"),
        "Turn both to look the same way, or switch on Follow Light",
    );
    let range = light.get_param(Param::RANGE);
    found.add_if(
        range < distance - 0.01,
        &format!("The Spot Light ends at {range:.2} m, but the guard sees {distance:.2} m"),
        "Raise the light's Range, lower View Distance, or switch on Follow Light",
    );
}

fn check_target(target: &Gd<LightfootTarget>, found: &mut Warnings) {
    // As a scene's root it gets its parent where that scene is used.
    if target.get_owner().is_none() {
        return;
    }
    let Some(parent) = target
        .get_parent_node_3d()
        .or_else(|| target.get_parent()?.try_cast().ok())
    else {
        return found.add(
            "LightfootTarget describes its parent, which is not a Node3D",
            "Make it a child of the player",
        );
    };
    let children = parent.get_children();
    let mut parts = children
        .iter_shared()
        .filter_map(|child| child.try_cast().ok());
    found.add_if(
        parts.next().as_ref() != Some(target),
        "Guards look for the sight points of a node's first LightfootTarget only",
        "Move this one's markers there, and delete it",
    );
}
