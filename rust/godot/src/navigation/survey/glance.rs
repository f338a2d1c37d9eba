//! What can be told cheaply of a body, which gives no notice of a change.

use std::hash::{DefaultHasher, Hash, Hasher};

use godot::classes::{CollisionObject3D, CsgShape3D, GridMap};
use godot::prelude::*;

use crate::movers::LightfootZone;
use crate::support::lineage;

/// A body in it, or under a node in it, opens for whoever comes.
const DOOR_GROUP: &str = "lightfoot_doors";
/// A pose that differs by less has not moved. A rigid body at rest trembles.
const STILL: real = 2e-4;

#[derive(Clone, Copy, Default)]
pub(super) struct Glance {
    pose: Transform3D,
    /// The sum of its shapes' own places.
    shapes: Vector3,
    /// A digest of its layers, and of which shapes are on.
    pub switches: u64,
    pub is_door: bool,
}

impl Glance {
    pub fn at(node: &Gd<Node3D>) -> Self {
        let (mut switches, mut shapes) = (DefaultHasher::new(), Vector3::ZERO);
        match_class! { node.clone(),
            object @ CollisionObject3D => {
                (object.get_collision_layer(), object.get_process_mode()).hash(&mut switches);
                for owner in object.get_shape_owners().as_slice().iter().map(|&it| it as u32) {
                    (owner, object.is_shape_owner_disabled(owner)).hash(&mut switches);
                    shapes += object.shape_owner_get_transform(owner) * Vector3::ONE;
                }
                object.try_cast::<LightfootZone>().is_ok_and(|it| it.bind().kills()).hash(&mut switches);
            },
            csg @ CsgShape3D => {
                (csg.is_using_collision(), csg.get_collision_layer(), csg.get_meshes().hash_u32()).hash(&mut switches);
            },
            grid @ GridMap => grid.get_collision_layer().hash(&mut switches),
            _ => {},
        }
        let group = StringName::from(DOOR_GROUP);
        let is_door = lineage(&node.clone().upcast()).any(|it| it.is_in_group(&group));
        is_door.hash(&mut switches);
        Self {
            pose: node.get_global_transform(),
            shapes,
            switches: switches.finish(),
            is_door,
        }
    }

    pub fn has_moved_since(&self, before: &Self) -> bool {
        let points = |it: &Self| {
            [
                it.pose.origin,
                it.pose.basis.col_a(),
                it.pose.basis.col_b(),
                it.shapes,
            ]
        };
        points(self)
            .into_iter()
            .zip(points(before))
            .any(|(now, then)| now.distance_to(then) > STILL)
    }
}
