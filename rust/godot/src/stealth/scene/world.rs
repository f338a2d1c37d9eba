//! A world as guards sense it: its targets, walls, lamps and cover.

use godot::classes::{SceneTree, World3D};
use godot::prelude::*;

use super::bodies::OwnBodies;
use super::look::{Look, Looked};
use super::places::Lights;
use super::places::covers::Covers;
use super::rays::Rays;
use super::targets::Targets;
use super::tree::placed_parent;

pub(crate) struct SensedWorld {
    pub rays: Rays,
    pub targets: Targets,
    lights: Lights,
    covers: Covers,
}

impl SensedWorld {
    /// `node` is in the tree.
    pub fn around(node: &Node3D, targets: Targets) -> Option<Self> {
        Some(Self {
            rays: Rays::new(node.get_world_3d()?),
            lights: Lights::new(node.get_tree()),
            covers: Covers::default(),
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

    /// From now on, the lights under `carrier` shine as if it were moved by `shift`.
    pub fn move_lights(&mut self, carrier: &Gd<Node3D>, shift: Transform3D) {
        self.lights.move_under(carrier, shift, self.rays.world());
    }

    /// The light on the first target, which the bodies of `owner` do not shade.
    pub fn light_level(&mut self, owner: Option<&OwnBodies>) -> f32 {
        let points = self.targets.sight_target(0).points;
        self.lights.level(&mut self.rays, points, owner, |_| false)
    }

    pub fn look(&mut self, asked: &Look) -> Looked {
        asked.cast(
            &self.targets,
            &mut self.rays,
            &mut self.lights,
            &self.covers,
        )
    }

    /// At something that is not one of the world's targets.
    pub fn look_among(&mut self, targets: &Targets, asked: &Look) -> Looked {
        asked.cast(targets, &mut self.rays, &mut self.lights, &self.covers)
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
