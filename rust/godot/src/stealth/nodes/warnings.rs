//! What can be wrong with a guard, or with a node that guards sense.

use godot::classes::light_3d::Param;
use godot::classes::{CollisionShape3D, SpotLight3D};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;

use super::acoustics::LightfootAcoustics;
use super::cone::LightfootCone;
use super::cover::LightfootCover;
use super::evidence::LightfootEvidence;
use super::guard::GuardVision;
use super::target::LightfootTarget;
use crate::stealth::scene::{LIGHT_GROUP, acoustics};
use crate::support::{ToGlam, Warnings};

/// How far a light may turn from the view, in degrees, or as a share of its own half angle. Lights
/// are often tipped a little to land on the floor.
const LEAST_STRAY: real = 5.0;
const STRAY_SHARE: real = 0.5;

/// None for any other node.
pub(crate) fn warnings(node: &Gd<Node>) -> PackedStringArray {
    match_class! { node.clone(),
        guard @ GuardVision => guard.bind().warnings(),
        target @ LightfootTarget => target.bind().warnings(),
        cover @ LightfootCover => cover.bind().warnings(),
        cone @ LightfootCone => cone.bind().warnings(),
        evidence @ LightfootEvidence => evidence.bind().warnings(),
        sound @ LightfootAcoustics => sound.bind().warnings(),
        _ => PackedStringArray::new(),
    }
}

impl GuardVision {
    pub(in crate::stealth) fn warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| check_guard(self, found))
    }
}

impl LightfootTarget {
    pub(in crate::stealth) fn warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| check_target(&self.to_gd(), found))
    }
}

impl LightfootCover {
    pub(in crate::stealth) fn warnings(&self) -> PackedStringArray {
        let (area, children) = (self.base(), self.base().get_children());
        let shapes = children
            .iter_shared()
            .filter_map(|child| child.try_cast::<CollisionShape3D>().ok());
        let mut shapes = shapes.filter_map(|collider| collider.get_shape());
        Warnings::of(&area, |found| {
            found.add_if(
                area.get_collision_layer() == 0,
                "The cover is on no collision layer, so guards cannot find it",
                "Tick any layer under Collision",
            );
            found.add_if(
                shapes.any(|shape| shape.is_class("ConcavePolygonShape3D")),
                "A concave shape has no inside to hide in",
                "Use boxes, cylinders or convex shapes",
            );
        })
    }
}

impl LightfootCone {
    pub(in crate::stealth) fn warnings(&self) -> PackedStringArray {
        let cone = self.base();
        let has_guard = cone
            .get_parent()
            .is_some_and(|it| it.is_class("GuardVision"));
        Warnings::of(&cone, |found| {
            // As a scene's root it gets its parent where that scene is used.
            found.add_if(
                !has_guard && cone.get_owner().is_some(),
                "LightfootCone shows the view of its parent, which is not a GuardVision",
                "Make it a child of the guard's GuardVision",
            );
        })
    }
}

impl LightfootEvidence {
    pub(in crate::stealth) fn warnings(&self) -> PackedStringArray {
        let evidence = self.base();
        let is_adrift = evidence
            .get_parent()
            .is_some_and(|it| !it.is_class("Node3D"))
            && evidence.get_owner().is_some()
            && evidence.get_position() == Vector3::ZERO;
        Warnings::of(&evidence, |found| {
            found.add_if(
                is_adrift,
                "The evidence is at the world's origin, since its parent is not a Node3D",
                "Make it a child of the thing that guards should find, or move it there",
            );
        })
    }
}

impl LightfootAcoustics {
    pub(in crate::stealth) fn warnings(&self) -> PackedStringArray {
        let node = self.base();
        Warnings::of(&node, |found| {
            let first = acoustics::world_of(&node).and_then(|world| acoustics::of(&world));
            found.add_if(
                first.is_some_and(|(id, _)| id != node.instance_id()),
                "Only a world's first LightfootAcoustics counts",
                "Delete this one",
            );
            found.add_if(
                self.settings.navigation_layers.0 == 0,
                "Navigation Layers is empty, so no sound goes round corners",
                "Tick the layers of your navigation mesh",
            );
        })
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
    found.add_if(
        tuning.min_light_level.get() > 0.0 && lacks_lights(&guard.base()),
        &format!("Min Light Level is set, but no light is in the group \"{LIGHT_GROUP}\", so it is too dark to see anyone"),
        "Add the lights that matter to that group, or set Min Light Level to 0",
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

/// A guard's own scene, which has no lights but its torch, gets them from the level that uses it.
fn lacks_lights(guard: &Node) -> bool {
    let root = guard.get_tree().get_edited_scene_root();
    let is_own_scene =
        root.is_some_and(|it| it.is_class("PhysicsBody3D") || it.is_class("GuardVision"));
    let lights = guard.get_tree().get_nodes_in_group(LIGHT_GROUP);
    !is_own_scene && !lights.iter_shared().any(|light| light.is_class("Light3D"))
}

fn check_light(light: &SpotLight3D, eye: Transform3D, distance: f32, found: &mut Warnings) {
    let pose = light.get_global_transform();
    let stray = pose.basis.col_c().angle_to(eye.basis.col_c()).to_degrees();
    found.add_if(
        stray > LEAST_STRAY.max(light.get_param(Param::SPOT_ANGLE) * STRAY_SHARE),
        &format!("The Spot Light points {stray:.0}° away from where the guard looks"),
        "Turn both to look the same way, or switch on Follow Light",
    );
    let range = light.get_param(Param::RANGE).glam();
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
