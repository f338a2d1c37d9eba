//! The light that a world's lamps cast on a point.

use std::cell::OnceCell;

use glam::Vec3;
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Light3D, OmniLight3D, SceneTree, SpotLight3D, World3D};
use godot::prelude::*;
use lightfoot_core::stealth::{Beam, Lamp, light_level};

use super::area_light;
use super::light_group::{self, Reach};
use crate::ffi::Direct;
use crate::stealth::scene::bodies::OwnBodies;
use crate::stealth::scene::rays::{Line, Rays};
use crate::stealth::scene::settings::options;
use crate::stealth::scene::tree::is_in_world;
use crate::support::ToGlam;

/// A world's lamps, read when first needed.
pub(crate) struct Lights {
    tree: Gd<SceneTree>,
    /// Most are too far away to matter, so the rest of a light is read only when it reaches a point.
    lights: Vec<(Reach, OnceCell<Option<Lamp>>)>,
    /// Those that reach the points in hand.
    lamps: Vec<Lamp>,
    is_current: bool,
}

impl Lights {
    pub fn new(tree: Gd<SceneTree>) -> Self {
        Self {
            tree,
            lights: Vec::new(),
            lamps: Vec::new(),
            is_current: false,
        }
    }

    pub fn expire(&mut self) {
        self.is_current = false;
    }

    /// It holds until they expire.
    pub fn move_under(&mut self, carrier: &Gd<Node3D>, shift: Transform3D, world: &Gd<World3D>) {
        light_group::read(&self.tree, &mut self.lights);
        self.is_current = true;
        for (reach, read) in &mut self.lights {
            if carrier.is_ancestor_of(&Gd::<Node>::from_instance_id(reach.light)) {
                reach.origin = shift.glam().transform_point3(reach.origin);
                *read = moved_lamp(reach.light, world, Some(shift)).into();
            }
        }
    }

    /// The mean level over `points`, which the bodies of `owner` and those that are ignored do not shade.
    pub fn level(
        &mut self,
        rays: &mut Rays,
        points: &[Vec3],
        owner: Option<&OwnBodies>,
        is_ignored: impl Fn(&Direct<Node>) -> bool,
    ) -> f32 {
        if !std::mem::replace(&mut self.is_current, true) {
            light_group::read(&self.tree, &mut self.lights);
        }
        let reaches = |reach: &Reach| points.iter().any(|&point| reach.holds(point));
        let near = self.lights.iter().filter(|(reach, _)| reaches(reach));
        self.lamps.clear();
        self.lamps.extend(
            near.filter_map(|(reach, read)| *read.get_or_init(|| lamp(reach.light, rays.world()))),
        );
        let mask = options().shadow_mask.0;
        let mut is_shaded = |from, to| {
            let line = Line {
                from,
                to,
                mask,
                near: None,
                far: owner,
                is_likely_clear: false,
            };
            rays.first_hit(&line, &is_ignored).is_some()
        };
        let levels = points
            .iter()
            .map(|&point| light_level(&self.lamps, point, &mut is_shaded));
        levels.sum::<f32>() / points.len() as f32
    }
}

/// One for each light of the group, in tree order. `None` if it gives no light in the world of `node`.
pub(crate) fn lamps_around(node: &Node3D) -> Vec<Option<Lamp>> {
    let (mut lights, world) = (Vec::<(Reach, ())>::new(), node.get_world_3d());
    light_group::read(&node.get_tree(), &mut lights);
    lights
        .iter()
        .map(|it| lamp(it.0.light, world.as_ref()?))
        .collect()
}

/// An editor-only light is left out in the editor too, whose previews show the game.
fn is_shining(light: &Light3D) -> bool {
    light.is_visible_in_tree() && !light.is_editor_only()
}

fn lamp(light: InstanceId, world: &Gd<World3D>) -> Option<Lamp> {
    moved_lamp(light, world, None)
}

fn moved_lamp(light: InstanceId, world: &Gd<World3D>, shift: Option<Transform3D>) -> Option<Lamp> {
    let light = Gd::<Light3D>::try_from_instance_id(light).ok()?;
    (is_in_world(&Direct::<Light3D>::in_passing(&light), world) && is_shining(&light))
        .then_some(())?;
    let sign = if light.is_negative() { -1.0 } else { 1.0 };
    let luminance = light.get_color().srgb_to_linear().luminance() as f32;
    let energy = light.get_param(Param::ENERGY).glam() * area_light::energy_scale(&light);
    let pose = light.get_global_transform();
    Some(Lamp {
        brightness: sign * luminance * energy,
        shadow_opacity: match light.has_shadow() {
            true => light.get_param(Param::SHADOW_OPACITY).glam(),
            false => 0.0,
        },
        beam: beam(light, shift.map_or(pose, |shift| shift * pose))?,
    })
}

fn beam(light: Gd<Light3D>, pose: Transform3D) -> Option<Beam> {
    let origin = pose.origin.glam();
    let forward = -pose.basis.col_c().glam().normalize_or(Vec3::Z);
    let range = light.get_param(Param::RANGE).glam();
    let attenuation = light.get_param(Param::ATTENUATION).glam();
    match_class! { light,
        _ @ OmniLight3D => Some(Beam::Omni { origin, range, attenuation }),
        spot @ SpotLight3D => Some(Beam::Spot {
            origin,
            range,
            attenuation,
            forward,
            half_angle: spot.get_param(Param::SPOT_ANGLE).glam(),
            angle_attenuation: spot.get_param(Param::SPOT_ATTENUATION).glam(),
        }),
        sun @ DirectionalLight3D => {
            (sun.get_sky_mode() != SkyMode::SKY_ONLY).then_some(Beam::Directional { forward })
        },
        other => area_light::size(&other).map(|size| Beam::Area {
            origin,
            range,
            attenuation,
            forward,
            right: pose.basis.col_a().glam().normalize_or(Vec3::X),
            size,
        }),
    }
}
