//! The light that a world's lamps cast on a point.

use std::cell::OnceCell;

use glam::Vec3;
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Light3D, OmniLight3D, SceneTree, SpotLight3D, World3D};
use godot::prelude::*;
use lightfoot_core::stealth::{Beam, Lamp, light_level};

use crate::ffi::Direct;
use crate::stealth::scene::bodies::OwnBodies;
use crate::stealth::scene::rays::{Line, Rays};
use crate::stealth::scene::settings::options;
use crate::stealth::scene::tree::is_in_world;
use crate::support::ToGlam;

pub(crate) const LIGHT_GROUP: &str = "stealth_light";

/// A world's lamps, read when first needed.
pub(crate) struct Lights {
    tree: Gd<SceneTree>,
    candidates: Vec<Candidate>,
    /// Those that reach the points in hand.
    lamps: Vec<Lamp>,
    is_current: bool,
}

/// A light of which only the reach has been read, since most are too far away to matter.
struct Candidate {
    light: Gd<Light3D>,
    origin: Vec3,
    range: f32,
    lamp: OnceCell<Option<Lamp>>,
}

impl Candidate {
    fn of(node: Gd<Node>) -> Option<Self> {
        let light = node.try_cast::<Light3D>().ok()?;
        let direct = Direct::in_passing(&light);
        let range = match light.clone().try_cast::<DirectionalLight3D>() {
            Ok(_) => f32::INFINITY,
            Err(_) => direct.get_param(Param::RANGE.ord().into()),
        };
        Some(Self {
            origin: direct.get_global_position().glam(),
            range,
            light,
            lamp: OnceCell::new(),
        })
    }

    fn reaches_any(&self, points: &[Vec3]) -> bool {
        (points.iter()).any(|point| point.distance(self.origin) < self.range)
    }

    fn lamp(&self, world: &Gd<World3D>) -> Option<Lamp> {
        let counts = || is_in_world(&self.light, world) && is_shining(&self.light);
        *(self.lamp).get_or_init(|| counts().then(|| lamp(self.light.clone()))?)
    }
}

impl Lights {
    pub fn new(tree: Gd<SceneTree>) -> Self {
        Self {
            tree,
            candidates: Vec::new(),
            lamps: Vec::new(),
            is_current: false,
        }
    }

    pub fn expire(&mut self) {
        self.is_current = false;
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
            let group = self.tree.get_nodes_in_group(LIGHT_GROUP);
            self.candidates.clear();
            self.candidates
                .extend(group.iter_shared().filter_map(Candidate::of));
        }
        let near = self.candidates.iter().filter(|it| it.reaches_any(points));
        self.lamps.clear();
        self.lamps
            .extend(near.filter_map(|it| it.lamp(rays.world())));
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

/// An editor-only light is left out in the editor too, whose previews show the game.
fn is_shining(light: &Light3D) -> bool {
    light.is_visible_in_tree() && !light.is_editor_only()
}

fn lamp(light: Gd<Light3D>) -> Option<Lamp> {
    let sign = if light.is_negative() { -1.0 } else { 1.0 };
    let luminance = light.get_color().srgb_to_linear().luminance() as f32;
    Some(Lamp {
        brightness: sign * luminance * light.get_param(Param::ENERGY),
        shadow_opacity: match light.has_shadow() {
            true => light.get_param(Param::SHADOW_OPACITY),
            false => 0.0,
        },
        beam: beam(light)?,
    })
}

fn beam(light: Gd<Light3D>) -> Option<Beam> {
    let pose = light.get_global_transform();
    let origin = pose.origin.glam();
    let forward = -pose.basis.col_c().glam().normalize_or(Vec3::Z);
    let range = light.get_param(Param::RANGE);
    let attenuation = light.get_param(Param::ATTENUATION);
    match_class! { light,
        _ @ OmniLight3D => Some(Beam::Omni { origin, range, attenuation }),
        spot @ SpotLight3D => Some(Beam::Spot {
            origin,
            range,
            attenuation,
            forward,
            half_angle: spot.get_param(Param::SPOT_ANGLE),
            angle_attenuation: spot.get_param(Param::SPOT_ATTENUATION),
        }),
        sun @ DirectionalLight3D => {
            (sun.get_sky_mode() != SkyMode::SKY_ONLY).then_some(Beam::Directional { forward })
        },
        _ => None,
    }
}
