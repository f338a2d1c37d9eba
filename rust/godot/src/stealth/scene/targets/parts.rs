//! Which of a target's nodes give its sight points.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{
    CollisionPolygon3D, CollisionShape3D, ConvexPolygonShape3D, Marker3D, PhysicsBody3D,
};
use godot::prelude::*;
use lightfoot_core::stealth::SightTarget;

use crate::ffi::Direct;
use crate::stealth::scene::bodies::OwnBodies;
use crate::stealth::scene::settings::TargetSettings;
use crate::stealth::scene::tree::children;
use crate::support::ToGlam;

/// Telling nodes' classes apart is slow, so this is kept for as long as its [`Hierarchy`] is the same.
pub(crate) struct TargetParts {
    pub node: Gd<Node3D>,
    pub bodies: Rc<OwnBodies>,
    /// Its first `LightfootTarget`.
    part: Option<InstanceId>,
    markers: Vec<Gd<Marker3D>>,
    /// The target's own, then those of its child bodies.
    colliders: Vec<AimShape>,
}

enum AimShape {
    Shape(Gd<CollisionShape3D>),
    Prism(Gd<CollisionPolygon3D>),
}

/// Every node that a [`TargetParts`] depends on: the target, its ancestors, children and grandchildren.
#[derive(Default, PartialEq)]
pub(crate) struct Hierarchy(Vec<Option<InstanceId>>);

impl Hierarchy {
    pub fn read(&mut self, node: &Gd<Node>) {
        let node = Direct::in_passing(node);
        self.0.clear();
        let lineage = std::iter::successors(Some(node.clone()), |node| node.get_parent());
        self.0.extend(lineage.map(|node| Some(node.id())));
        for child in direct_children(&node) {
            self.0.extend([None, Some(child.id())]);
            self.0
                .extend(direct_children(&child).map(|grandchild| Some(grandchild.id())));
        }
    }
}

fn direct_children(node: &Direct<Node>) -> impl Iterator<Item = Direct<Node>> {
    (0..node.get_child_count(false)).filter_map(|index| node.get_child(index, false))
}

impl TargetParts {
    pub fn of(node: Gd<Node3D>) -> Self {
        let part = children(&node).find(|child| TargetSettings::of(child.instance_id()).is_some());
        let mut colliders: Vec<_> = children(&node).filter_map(AimShape::of).collect();
        for body in children_of_class::<PhysicsBody3D>(&node) {
            colliders.extend(children(&body).filter_map(AimShape::of));
        }
        Self {
            bodies: Rc::new(OwnBodies::of_character(&node)),
            markers: part
                .iter()
                .flat_map(|part| children_of_class(part))
                .collect(),
            part: part.map(|part| part.instance_id()),
            colliders,
            node,
        }
    }

    /// All that sight needs of the target, but for the points.
    pub fn traits(&self) -> SightTarget<'static> {
        self.part
            .and_then(TargetSettings::of)
            .unwrap_or_default()
            .traits
    }

    /// Adds the markers, or else the centre of the first enabled collider, or else `origin`.
    pub fn add_sight_points(&self, origin: Vec3, points: &mut Vec<Vec3>) {
        if self.markers.is_empty() {
            let centre = self.colliders.iter().find_map(AimShape::centre);
            points.push(centre.map_or(origin, ToGlam::glam));
        } else {
            points.extend(
                self.markers
                    .iter()
                    .map(|marker| marker.get_global_position().glam()),
            );
        }
    }
}

impl AimShape {
    fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            shape @ CollisionShape3D => Some(Self::Shape(shape)),
            prism @ CollisionPolygon3D => Some(Self::Prism(prism)),
            _ => None,
        }
    }

    /// None if it is disabled or empty.
    fn centre(&self) -> Option<Vector3> {
        match self {
            Self::Shape(collider) => {
                let shape = collider.get_shape().filter(|_| !collider.is_disabled())?;
                let Ok(hull) = shape.try_cast::<ConvexPolygonShape3D>() else {
                    return Some(collider.get_global_position());
                };
                Some(collider.to_global(middle(hull.get_points().as_slice().iter().copied())?))
            }
            Self::Prism(prism) => {
                let outline = prism.get_polygon();
                let corners = outline
                    .as_slice()
                    .iter()
                    .map(|at| Vector3::new(at.x, at.y, 0.0));
                Some(prism.to_global(middle(corners).filter(|_| !prism.is_disabled())?))
            }
        }
    }
}

fn children_of_class<T: Inherits<Node>>(node: &Node) -> impl Iterator<Item = Gd<T>> {
    children(node).filter_map(|child| child.try_cast().ok())
}

/// The centre of the box around `corners`.
fn middle(mut corners: impl Iterator<Item = Vector3>) -> Option<Vector3> {
    let start = Aabb::new(corners.next()?, Vector3::ZERO);
    Some(corners.fold(start, Aabb::expand).center())
}
