//! Which of a target's nodes give its sight points.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{
    CollisionPolygon3D, CollisionShape3D, ConvexPolygonShape3D, Marker3D, PhysicalBone3D,
    PhysicsBody3D, RigidBody3D,
};
use godot::prelude::*;

use crate::ffi::Direct;
use crate::stealth::scene::bodies::OwnBodies;
use crate::stealth::scene::settings::TargetSettings;
use crate::stealth::scene::tree::children;
use crate::support::ToGlam;

/// Telling nodes' classes apart is slow, so this is kept for as long as its `Hierarchy` is the same.
pub(crate) struct TargetParts {
    pub node: Direct<Node3D>,
    pub bodies: Rc<OwnBodies>,
    /// Its first `LightfootTarget`.
    part: Option<InstanceId>,
    markers: Vec<Direct<Marker3D>>,
    /// The target's own, then those of its child bodies.
    colliders: Vec<AimShape>,
    /// Whether it has grandchildren besides the markers, and so may have bodies deeper down.
    has_branches: bool,
}

enum AimShape {
    /// With the last of its shapes that was found to be no hull.
    Shape(Direct<CollisionShape3D>, Cell<Option<InstanceId>>),
    Prism(Gd<CollisionPolygon3D>),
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
                .map(|marker| Direct::new(&marker))
                .collect(),
            has_branches: children(&node).any(|it| it.get_child_count() > 0 && Some(it) != part),
            part: part.map(|part| part.instance_id()),
            colliders,
            node: Direct::new(&node),
        }
    }

    pub fn settings(&self) -> TargetSettings {
        self.part.and_then(TargetSettings::of).unwrap_or_default()
    }

    /// Adds a ragdoll's bones, or else the markers, or else the centre of the first enabled collider,
    /// or else `origin`. Returns where the target is: `origin`, unless it has left that as a ragdoll.
    pub fn add_sight_points(&self, origin: Vec3, points: &mut Vec<Vec3>) -> Vec3 {
        let centre = self.colliders.iter().find_map(AimShape::centre);
        let first = points.len();
        if centre.is_none() && self.has_branches {
            points.extend(self.ragdoll_points());
        }
        if let Some(&root_bone) = points.get(first) {
            return root_bone;
        }
        if self.markers.is_empty() {
            points.push(centre.map_or(origin, ToGlam::glam));
        }
        points.extend(self.markers());
        origin
    }

    pub fn markers(&self) -> impl Iterator<Item = Vec3> {
        (self.markers.iter()).map(|marker| marker.get_global_position().glam())
    }

    /// The middle of each loose body, at any depth. They are looked for anew each time, since
    /// `Hierarchy` does not watch that far down.
    fn ragdoll_points(&self) -> Vec<Vec3> {
        let target = Gd::<Node>::from_instance_id(self.node.id());
        let search = target.find_children_ex("*").type_("PhysicsBody3D");
        let centre = |body: Gd<Node>| {
            let mut shapes = children(&body).filter_map(AimShape::of);
            shapes.find_map(|it| it.centre()).map(ToGlam::glam)
        };
        let bodies = search.owned(false).done();
        bodies
            .iter_shared()
            .filter(is_loose)
            .filter_map(centre)
            .collect()
    }
}

/// Whether physics moves it, and not its parent.
fn is_loose(body: &Gd<Node>) -> bool {
    match_class! { body.clone(),
        mut bone @ PhysicalBone3D => bone.is_simulating_physics(),
        rigid @ RigidBody3D => !rigid.is_freeze_enabled(),
        _ => false,
    }
}

impl AimShape {
    fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            shape @ CollisionShape3D => Some(Self::Shape(Direct::new(&shape), Cell::default())),
            prism @ CollisionPolygon3D => Some(Self::Prism(prism)),
            _ => None,
        }
    }

    /// None if it is disabled or empty.
    fn centre(&self) -> Option<Vector3> {
        match self {
            Self::Shape(collider, centred) => {
                let shape = collider.get_shape().filter(|_| !collider.is_disabled())?;
                let unknown = Some(shape.id()).filter(|&id| centred.get() != Some(id));
                let as_hull = |id| Gd::<ConvexPolygonShape3D>::try_from_instance_id(id).ok();
                let Some(hull) = unknown.and_then(as_hull) else {
                    centred.set(Some(shape.id()));
                    return Some(collider.get_global_position());
                };
                let corners = hull.get_points();
                Some(collider.get_global_transform() * middle(corners.as_slice().iter().copied())?)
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
