//! The floor under a node, and what a guard sees of it.

use std::ops::Range;

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::stealth::bridge::{Cover, Obstacles};

use super::bodies::OwnBodies;
use super::observer::Observer;
use super::places::covers::Covers;
use super::rays::{Line, Rays, Surface};
use crate::ffi::Direct;

/// The first surface within `depth` under `point` that is not a character, nor one of `own`.
pub(crate) fn floor_under(
    rays: &mut Rays,
    point: Vec3,
    depth: f32,
    mask: u32,
    own: &OwnBodies,
) -> Option<Surface> {
    let line = Line {
        from: point,
        to: point - Vec3::Y * depth,
        mask,
        near: Some(own),
        far: None,
        is_likely_clear: false,
    };
    let is_character =
        |body: &Direct<Node>| Gd::<Node>::from_instance_id(body.id()).is_class("CharacterBody3D");
    // A static body above the node is its post or its own capsule, unless there is no other floor.
    rays.facing_surface(&line, |it| is_character(it) || own.is_carried_by(it.id()))
        .or_else(|| rays.facing_surface(&line, is_character))
}

/// The walls, smoke and cover in one guard's view. Its targets are not in the way.
pub(crate) struct ViewObstacles<'a> {
    pub rays: &'a mut Rays,
    /// None if none is near, which saves a ray or more for each line.
    pub covers: Option<&'a Covers>,
    pub observer: &'a Observer,
}

impl Obstacles for ViewObstacles<'_> {
    fn first_hit(&mut self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let line = self.observer.line(from, to, None);
        let wall = (self.rays).first_position(&line, |body| self.observer.is_target(body));
        let smoke = self
            .covers
            .and_then(|it| it.smoke_on(self.rays, from, wall.unwrap_or(to)));
        smoke.map_or(wall, |(_, metres)| Some(from.move_towards(to, metres)))
    }

    fn covers_along(&mut self, from: Vec3, to: Vec3) -> Vec<(Cover, Range<f32>)> {
        let crossed = self
            .covers
            .into_iter()
            .flat_map(|it| it.along(self.rays, from, to));
        crossed.map(|(found, span)| (found.cover, span)).collect()
    }
}
