//! The level's solids in a load. Left to itself the engine would move them only in its next step,
//! which would drag a rider along or leave it in the air.

use glam::Affine3A;
use godot::builtin::math::ApproxEq;
use godot::classes::{AnimatableBody3D, PhysicsBody3D};
use godot::prelude::*;
use lightfoot_core::format::v2::Platform;

use crate::physics::placing;
use crate::support::{ToGlam, ToGodotType};

/// While it exists, a script that moves any body moves its node at once.
pub(super) struct Bodies {
    nodes: Vec<Gd<Node3D>>,
    /// Each with the pose that its node had when the server was last told.
    kinematic: Vec<(Gd<PhysicsBody3D>, Transform3D)>,
}

impl Bodies {
    pub fn watch(nodes: Vec<Gd<Node3D>>) -> Self {
        let bodies =
            (nodes.iter().filter(|it| is_present(it))).flat_map(|it| it.clone().try_cast());
        let kinematic = bodies.filter(placing::is_kinematic).map(|body| {
            let pose = body.get_global_transform();
            (body, pose)
        });
        let kinematic = kinematic.collect();
        let bodies = Self { nodes, kinematic };
        bodies.set_synced(false);
        bodies
    }

    /// Has every query find the level as scripts have left it.
    pub fn publish(&mut self) {
        for node in self.nodes.iter_mut().filter(|it| is_present(it)) {
            node.force_update_transform();
        }
        for (body, last) in self.kinematic.iter_mut().filter(|it| is_present(&it.0)) {
            let pose = body.get_global_transform();
            if std::mem::replace(last, pose) != pose && pose.is_finite() {
                placing::place(body, pose);
            }
        }
    }

    /// A synced body puts its node back from this notification.
    fn set_synced(&self, is_on: bool) {
        let bodies = self.kinematic.iter().filter(|it| is_present(&it.0));
        for mut body in bodies.filter_map(|it| placing::synced(&it.0)) {
            body.set_notify_local_transform(is_on);
        }
    }
}

impl Drop for Bodies {
    fn drop(&mut self) {
        self.set_synced(true);
    }
}

fn is_present<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref().is_inside_tree()
}

pub(super) fn capture(platform: &Gd<AnimatableBody3D>) -> Result<Platform, String> {
    let body = platform.clone().upcast();
    let solid = placing::synced(&body).map(|_| placing::solid_pose(&body));
    let ahead = solid.filter(|pose| !pose.approx_eq(&platform.get_global_transform()));
    let store = |pose: Transform3D| pose.glam().to_cols_array();
    let stored = Platform {
        pose: store(platform.get_transform()),
        ahead: ahead.filter(Transform3D::is_finite).map(store),
    };
    match platform.get_transform().is_finite() {
        true => Ok(stored),
        false => Err("its transform is NaN or infinite. Check the script that moves it".into()),
    }
}

/// Only while [`Bodies`] exists.
pub(super) fn restore(mut platform: Gd<AnimatableBody3D>, saved: &Platform) {
    let read = |stored: &[f32; 12]| Affine3A::from_cols_array(stored).godot();
    platform.set_transform(read(&saved.pose));
    let solid = (saved.ahead.as_ref()).map_or_else(|| platform.get_global_transform(), read);
    placing::place(&platform.upcast(), solid);
}
