//! What stands between a noise and a guard's ear.

use glam::Vec3;
use godot::classes::{Engine, World3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Fraction};
use lightfoot_core::stealth::Noise;
use lightfoot_core::stealth::bridge::{Soundscape, WALL_GAP, Wall, Way};

use super::bodies::OwnBodies;
use super::node_id::{NodeId, find_node};
use super::observer::Observer;
use super::places::acoustics::AcousticsSettings;
use super::rays::{Line, Rays, Surface, past};
use crate::ffi::Direct;
use crate::support::{ToGlam, ToGodotType, error};

/// Noises are mostly made on floors, and often a little into them.
const NOISE_GAP: f32 = 0.1;
/// How far above the navigation mesh a sound goes round corners, in metres.
const SOUND_HEIGHT: f32 = 0.8;
/// How far under an ear its floor may be, in metres.
const HIGHEST_EAR: f32 = 10.0;
const MUFFLING: &str = "lightfoot_muffling";
/// Metadata on a wall whose bad muffling has been reported. The underscore hides it in the editor.
const REPORTED: &str = "_lightfoot_bad_muffling";

/// One guard listening to one noise.
pub(crate) struct Listening<'a> {
    rays: &'a mut Rays,
    listener: &'a Observer,
    ear: Vec3,
    noise: &'a Noise<NodeId>,
    source: Option<OwnBodies>,
}

impl<'a> Listening<'a> {
    pub fn new(
        rays: &'a mut Rays,
        listener: &'a Observer,
        ear: Vec3,
        noise: &'a Noise<NodeId>,
    ) -> Self {
        let source = find_node(noise.source).map(|source| {
            match source.is_in_group(&listener.settings.target_group) {
                true => OwnBodies::of_character(&source),
                false => OwnBodies::of_any_node(&source),
            }
        });
        Self {
            rays,
            listener,
            ear,
            noise,
            source,
        }
    }

    /// Whether the listener's `view_mask` blocks the straight line.
    pub fn is_behind_wall(&mut self) -> bool {
        let line = (self.listener).line(self.ear, self.origin(), self.source.as_ref());
        self.rays.first_hit(&line, |_| false).is_some()
    }

    /// None if it is not heard.
    pub fn loudest_way(self, acoustics: AcousticsSettings) -> Option<Way> {
        let (ear, location) = (self.ear, self.noise.location);
        let scale = self.listener.settings.tuning.hearing_scale.as_f32();
        let radius = self.noise.radius.as_f32() * scale;
        self.rays.reveal_new_shapes();
        Way::loudest(ear, location, radius, &mut Level(self, acoustics))
    }

    fn origin(&self) -> Vec3 {
        self.noise.location.move_towards(self.ear, NOISE_GAP)
    }

    /// The next surface that faces `from`. A character is no wall, unless it has a muffling.
    fn surface(&mut self, from: Vec3, to: Vec3) -> Option<Surface> {
        let is_character = |body: &Direct<Node>| {
            let body = Gd::<Node>::from_instance_id(body.id());
            body.is_class("CharacterBody3D") && !body.has_meta(MUFFLING)
        };
        let line: Line = self.listener.line(from, to, self.source.as_ref());
        self.rays.facing_surface(&line, is_character)
    }

    fn surfaces(&mut self, from: Vec3, to: Vec3) -> Vec<Surface> {
        let mut start = Some(from);
        let next = || {
            let surface = self.surface(start?, to)?;
            start = past(surface.position, start?, to);
            Some(surface)
        };
        std::iter::from_fn(next).collect()
    }
}

struct Level<'a>(Listening<'a>, AcousticsSettings);

impl Level<'_> {
    /// Probes along the surface, across it and up it, so that neither a post nor a rail is a wall.
    fn is_wall(&mut self, surface: &Surface) -> bool {
        let (normal, rules) = (surface.normal.normalize_or(Vec3::Y), self.1.rules);
        let across = normal.cross(Vec3::Y).normalize_or(Vec3::X);
        [across, across.cross(normal)].into_iter().all(|side| {
            rules.is_wall(|offset| {
                let (at, depth) = (surface.position + side * offset, normal * WALL_GAP);
                self.0.surface(at + depth, at - depth).is_some()
            })
        })
    }

    fn muffling_of(&self, surface: &Surface) -> f32 {
        let usual = self.0.listener.settings.tuning.wall_muffling;
        let node = (surface.node).and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        node.and_then(own_muffling).unwrap_or(usual).as_f32()
    }
}

impl Soundscape for Level<'_> {
    fn walls(&mut self, from: Vec3, to: Vec3) -> Vec<Wall> {
        let to = match to == self.0.noise.location {
            true => to.move_towards(from, NOISE_GAP),
            false => to,
        };
        let (fronts, mut backs) = (self.0.surfaces(from, to), self.0.surfaces(to, from));
        let distance = |surface: &Surface| from.distance(surface.position);
        let mut solids = Vec::new();
        for front in fronts {
            let is_its_back = |back: &Surface| {
                back.shape == front.shape && distance(back) >= distance(&front) - 0.001
            };
            let back = backs.iter().rposition(is_its_back);
            let end = back.map_or(distance(&front), |index| distance(&backs.remove(index)));
            solids.push((distance(&front)..end, front));
        }
        // A back with no front is a one-sided mesh, or else a shape that the line starts inside.
        let sheets = backs.into_iter().filter(Surface::is_sheet);
        solids.extend(sheets.map(|back| (distance(&back)..distance(&back), back)));
        solids.retain(|(_, surface)| self.is_wall(surface));
        let wall = |(span, surface)| Wall {
            span,
            muffling: self.muffling_of(&surface),
        };
        solids.into_iter().map(wall).collect()
    }

    fn corners(&mut self, ear: Vec3, noise: Vec3) -> Vec<Vec3> {
        // The storey above may be nearer to an ear than its own.
        let floor = self.0.surface(ear, ear - Vec3::Y * HIGHEST_EAR);
        let feet = floor.map_or(ear, |floor| floor.position);
        let layers = self.1.navigation_layers.0;
        let path = walking_path(self.0.rays.world(), feet, noise, layers).unwrap_or_default();
        let is_apart = |point: Vec3, end: Vec3| point.distance(end) > SOUND_HEIGHT;
        let last = path.len().saturating_sub(1);
        let points = path.as_slice().iter().map(|it| it.glam()).enumerate();
        // An end of the path is a corner only if the mesh stops short of the ear or the noise.
        let corners = points.filter(|&(index, point)| {
            (index > 0 || is_apart(point, feet)) && (index < last || is_apart(point, noise))
        });
        (corners.map(|(_, point)| point + Vec3::Y * SOUND_HEIGHT)).collect()
    }
}

/// By name, since gdext leaves out the navigation server, and so may an export template.
fn walking_path(world: &World3D, from: Vec3, to: Vec3, layers: u32) -> Option<PackedVector3Array> {
    let (engine, name) = (Engine::singleton(), "NavigationServer3D");
    let mut server = engine
        .has_singleton(name)
        .then(|| engine.get_singleton(name))??;
    let map = world.get_navigation_map();
    let is_built = server
        .call("map_get_iteration_id", vslice![map])
        .booleanize();
    let path = is_built.then(|| {
        server.call(
            "map_get_path",
            vslice![map, from.godot(), to.godot(), true, layers],
        )
    });
    path?.try_to().ok()
}

fn own_muffling(mut wall: Gd<Node>) -> Option<Fraction> {
    let value = wall.has_meta(MUFFLING).then(|| wall.get_meta(MUFFLING))?;
    let number = (value.try_to().ok()).or_else(|| Some(value.try_to::<i64>().ok()? as f64));
    let muffling = number.and_then(|number| Fraction::new(number).ok());
    if muffling.is_none() && !wall.has_meta(REPORTED) {
        wall.set_meta(REPORTED, &true.to_variant());
        let why = format!("{value} is not a number from 0 to 1, so wall_muffling is used");
        error(&wall, &format!("metadata {MUFFLING}: {why}."));
    }
    muffling
}
