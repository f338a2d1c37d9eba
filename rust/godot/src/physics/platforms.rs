//! Reading where the ground is, apart from what the scene tree does to ground and mover alike.

use glam::{Affine3A, Vec3};
use godot::classes::{RigidBody3D, StaticBody3D};
use godot::prelude::*;
use lightfoot_core::collision::BodyId;
use lightfoot_core::movement::bridge::{Platform, Pose};

use super::server::node_of;
use crate::ffi::Direct;
use crate::support::{ToGlam, lineage_3d};

/// The body that was last stood on. It is asked for on every tick, and seldom changes or moves.
#[derive(Default)]
pub(super) struct Platforms(Option<Known>);

struct Known {
    body: BodyId,
    node: Gd<Node3D>,
    direct: Direct<Node3D>,
    belt: Option<Direct<StaticBody3D>>,
    /// The global transform that `platform` was worked out for, and the node that is its frame.
    seen: (Transform3D, Option<InstanceId>),
    platform: Platform,
}

impl Platforms {
    /// `layers` are those that carry the mover.
    pub fn read(&mut self, body: BodyId, mover: &Gd<Node3D>, layers: u32) -> Option<Platform> {
        if self.0.as_ref().is_none_or(|known| known.body != body) {
            self.0 = Known::new(body, mover);
        }
        let known =
            (self.0.as_mut()).filter(|it| it.direct.is_alive() && it.direct.is_inside_tree())?;
        if layers != u32::MAX && known.layers() & layers == 0 {
            return None;
        }
        if known.direct.get_global_transform() != known.seen.0 {
            let frame = known.seen.1;
            known.locate(mover);
            // A static body that a script has moved would reach the server only after this tick.
            known.node.force_update_transform();
            // After a reparenting, a pose cannot be compared with the last one.
            if known.seen.1 != frame {
                return None;
            }
        }
        if let Some(belt) = &known.belt {
            known.platform.belt_velocity = belt.get_constant_linear_velocity().glam();
            known.platform.belt_spin = belt.get_constant_angular_velocity().glam();
        }
        Some(known.platform)
    }
}

impl Known {
    fn new(body: BodyId, mover: &Gd<Node3D>) -> Option<Self> {
        let node = node_of(body).filter(|node| node.is_inside_tree())?;
        let mut known = Self {
            body,
            direct: Direct::new(&node),
            belt: node.clone().try_cast().ok().as_ref().map(Direct::new),
            seen: Default::default(),
            platform: Platform {
                pose: Pose::of(Affine3A::IDENTITY),
                frame: Affine3A::IDENTITY,
                belt_velocity: Vec3::ZERO,
                belt_spin: Vec3::ZERO,
                is_loose: node
                    .clone()
                    .try_cast::<RigidBody3D>()
                    .is_ok_and(|it| !it.is_freeze_enabled()),
            },
            node,
        };
        known.locate(mover);
        Some(known)
    }

    /// Multiplies local transforms, which stay the same bit for bit while only the frame moves.
    fn locate(&mut self, mover: &Gd<Node3D>) {
        let above_mover: Vec<_> = lineage_3d(mover).skip(1).collect();
        let (mut pose, mut frame) = (Transform3D::IDENTITY, None);
        for node in lineage_3d(&self.node) {
            if above_mover.contains(&node) {
                frame = Some(node);
                break;
            }
            pose = node.get_transform() * pose;
        }
        self.seen = (
            self.node.get_global_transform(),
            frame.as_ref().map(Gd::instance_id),
        );
        self.platform.pose = Pose::of(pose.glam());
        self.platform.frame =
            frame.map_or(Affine3A::IDENTITY, |it| it.get_global_transform().glam());
    }

    /// Bodies, CSG shapes and grid maps all have this property.
    fn layers(&self) -> u32 {
        self.node
            .get("collision_layer")
            .try_to()
            .unwrap_or(u32::MAX)
    }
}
