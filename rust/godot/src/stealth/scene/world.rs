//! A world as guards sense it: its targets, walls and lamps.

use glam::Vec3;
use godot::classes::{SceneTree, World3D};
use godot::prelude::*;
use lightfoot_core::stealth::{Eye, Noise, Sight, Surroundings, look};

use super::bodies::OwnBodies;
use super::lights::Lights;
use super::node_id::{NodeId, find_node};
use super::observer::Observer;
use super::rays::{Hit, Line, Rays};
use super::targets::{Target, Targets};
use super::tree::{lineage, placed_parent};
use crate::ffi::Direct;

/// Noises are mostly made on floors, and often a little into them.
const NOISE_GAP: f32 = 0.1;

pub(crate) struct SensedWorld {
    pub rays: Rays,
    pub targets: Targets,
    lights: Lights,
}

/// One guard's look at one target.
pub(crate) struct Look<'a> {
    pub observer: &'a Observer,
    pub eye: &'a Eye,
    pub target: usize,
    pub spotted: bool,
    /// Whether the guard saw it on its last look.
    pub was_seen: bool,
    pub max_rays: usize,
}

pub(crate) struct Looked {
    pub sight: Sight,
    pub rays: usize,
    pub first_hit: Option<Hit>,
}

impl SensedWorld {
    /// `node` is in the tree.
    pub fn around(node: &Node3D, targets: Targets) -> Option<Self> {
        Some(Self {
            rays: Rays::new(node.get_world_3d()?),
            lights: Lights::new(node.get_tree()),
            targets,
        })
    }

    /// For one question, asked while the world may be queried. The editor never steps its world.
    pub fn for_question(node: &Node3D, targets: Targets) -> Option<Self> {
        Self::around(node, targets).inspect(|sensed| sensed.rays.reveal_new_shapes())
    }

    pub fn world(&self) -> &Gd<World3D> {
        self.rays.world()
    }

    pub fn read(&mut self, tree: &Gd<SceneTree>, group: &StringName) {
        self.targets.read_group(tree, group, self.rays.world());
        self.rays.check_ray_node();
        self.lights.expire();
    }

    /// The light on the first target, which the bodies of `owner` do not shade.
    pub fn light_level(&mut self, owner: Option<&OwnBodies>) -> f32 {
        let points = self.targets.sight_target(0).points;
        self.lights.level(&mut self.rays, points, owner, |_| false)
    }

    pub fn look(&mut self, asked: &Look) -> Looked {
        let sight_target = self.targets.sight_target(asked.target);
        let observer = asked.observer;
        let mut view = RaySurroundings {
            rays: &mut self.rays,
            lights: &mut self.lights,
            observer,
            target: &self.targets.list[asked.target],
            points: sight_target.points,
            // Of several points, some may be hidden.
            is_likely_clear: asked.was_seen && sight_target.points.len() == 1,
            rays_cast: 0,
            first_hit: None,
        };
        let sight = look(
            &observer.settings.tuning,
            &observer.cone,
            asked.eye,
            &sight_target,
            asked.spotted,
            asked.max_rays,
            &mut view,
        );
        Looked {
            sight,
            rays: view.rays_cast,
            first_hit: view.first_hit,
        }
    }
}

/// The light on the character that a `LightfootTarget` describes.
pub(crate) fn light_on_parent(target: &Node) -> f32 {
    let measure = |character: Gd<Node3D>| {
        let mut sensed = SensedWorld::for_question(&character, Targets::only(&character))?;
        Some(sensed.light_level(Some(&OwnBodies::of_character(&character))))
    };
    placed_parent(target).and_then(measure).unwrap_or(0.0)
}

/// Whether the `view_mask` of `listener` blocks the line from its `ear` to `noise`.
pub(crate) fn is_behind_wall(
    rays: &mut Rays,
    listener: &Observer,
    ear: Vec3,
    noise: &Noise<NodeId>,
) -> bool {
    let owner = find_node(noise.source).map(|source| {
        match source.is_in_group(&listener.settings.target_group) {
            true => OwnBodies::of_character(&source),
            false => OwnBodies::of_any_node(&source),
        }
    });
    let line = Line {
        from: ear,
        to: noise.location.move_towards(ear, NOISE_GAP),
        mask: listener.settings.view_mask.0,
        near: Some(&listener.bodies),
        far: owner.as_ref(),
        is_likely_clear: false,
    };
    rays.first_hit(&line, |_| false).is_some()
}

struct RaySurroundings<'a> {
    rays: &'a mut Rays,
    lights: &'a mut Lights,
    observer: &'a Observer,
    target: &'a Target,
    points: &'a [Vec3],
    is_likely_clear: bool,
    rays_cast: usize,
    first_hit: Option<Hit>,
}

/// A bare point stands for any target, so no target is in its way.
fn is_stood_for(target: &Target, observer: &Observer, body: &Direct<Node>) -> bool {
    let group = &observer.settings.target_group;
    target.id.is_none()
        && lineage(Gd::from_instance_id(body.id())).any(|node| node.is_in_group(group))
}

impl Surroundings for RaySurroundings<'_> {
    fn is_blocked(&mut self, eye: Vec3, point: Vec3) -> bool {
        let (observer, target) = (self.observer, self.target);
        let line = Line {
            from: eye,
            to: point,
            mask: observer.settings.view_mask.0,
            near: Some(&observer.bodies),
            far: target.bodies.as_deref(),
            is_likely_clear: self.is_likely_clear,
        };
        let hit = self
            .rays
            .first_hit(&line, |body| is_stood_for(target, observer, body));
        self.rays_cast += 1;
        let blocked = hit.is_some();
        self.first_hit = self.first_hit.take().or(hit);
        blocked
    }

    fn light_level(&mut self) -> f32 {
        let (observer, target) = (self.observer, self.target);
        *target.light_level.get_or_init(|| {
            let is_ignored = |body: &Direct<Node>| is_stood_for(target, observer, body);
            self.lights
                .level(self.rays, self.points, target.bodies.as_deref(), is_ignored)
        })
    }

    fn distance_rate(&mut self, depth: f32) -> f32 {
        match &self.observer.settings.distance_rate {
            // A curve fresh from the inspector has no points, and would blind the guard.
            Some(curve) if curve.get_point_count() > 0 => curve.sample(depth),
            _ => 1.0,
        }
    }
}
