//! The level as both kinds of rig read it: platforms and rays.

use glam::{Quat, Vec3};
use godot::classes::{
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D, Shape3D, StaticBody3D,
};
use godot::prelude::*;
use lightfoot_core::movement::bridge::{BodyId, Platform, Pose};

use crate::support::{ToGlam, ToGodotType};

pub(crate) fn body_id(id: InstanceId) -> BodyId {
    BodyId(id.to_i64())
}

pub(crate) fn node_of(body: BodyId) -> Option<Gd<Node3D>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(body.0)?).ok()
}

pub(crate) fn space_of(node: &Node3D) -> Option<Gd<PhysicsDirectSpaceState3D>> {
    node.get_world_3d()?.get_direct_space_state()
}

pub(crate) fn is_in_layers(body: Rid, layers: u32) -> bool {
    PhysicsServer3D::singleton().body_get_collision_layer(body) & layers != 0
}

/// With physics on its own thread, a shape's new size waits in a queue that queries bypass.
/// Reading it back empties the queue.
pub(crate) fn await_new_size(shape: &Shape3D) {
    PhysicsServer3D::singleton().shape_get_data(shape.get_rid());
}

/// The body that was last stood on. It is asked for on every tick, and seldom changes.
#[derive(Default)]
pub(crate) struct Platforms(Option<Known>);

struct Known {
    body: BodyId,
    node: Gd<Node3D>,
    belt: Option<Gd<StaticBody3D>>,
    basis: Basis,
    rotation: Quat,
}

impl Platforms {
    pub fn read(&mut self, body: BodyId) -> Option<Platform> {
        if self.0.as_ref().is_none_or(|known| known.body != body) {
            let node = node_of(body)?;
            let belt = node.clone().try_cast().ok();
            self.0 = Some(Known {
                body,
                node,
                belt,
                basis: Basis::IDENTITY,
                rotation: Quat::IDENTITY,
            });
        }
        let known = self
            .0
            .as_mut()
            .filter(|known| known.node.is_instance_valid())?;
        let node = Some(&*known.node).filter(|node| node.is_inside_tree())?;
        let transform = node.get_global_transform();
        if transform.basis != known.basis {
            (known.basis, known.rotation) = (transform.basis, rotation_of(transform.basis));
        }
        let belt = known.belt.as_deref();
        Some(Platform {
            pose: Pose {
                origin: transform.origin.glam(),
                rotation: known.rotation,
            },
            belt_velocity: belt.map_or(Vec3::ZERO, |belt| {
                belt.get_constant_linear_velocity().glam()
            }),
            belt_spin: belt.map_or(Vec3::ZERO, |belt| {
                belt.get_constant_angular_velocity().glam()
            }),
        })
    }
}

pub(crate) fn rotation_of(basis: Basis) -> Quat {
    let basis = basis.glam();
    let y = basis.y_axis.normalize_or(Vec3::Y);
    let z = basis
        .z_axis
        .reject_from_normalized(y)
        .normalize_or(y.any_orthonormal_vector());
    Quat::from_mat3(&glam::Mat3::from_cols(y.cross(z), y, z)).normalize()
}

/// What a ray or a shape query touched.
pub(crate) struct Touch {
    pub point: Vec3,
    pub normal: Vec3,
    answer: VarDictionary,
}

/// Queries answer with dictionaries, whose keys are dear to build each time.
pub(crate) struct Queries {
    pub ray: Gd<PhysicsRayQueryParameters3D>,
    keys: [Variant; 6],
}

impl Queries {
    pub fn new() -> Self {
        let keys = [
            "position",
            "point",
            "normal",
            "rid",
            "collider_id",
            "linear_velocity",
        ];
        Self {
            ray: PhysicsRayQueryParameters3D::new_gd(),
            keys: keys.map(|key| key.to_variant()),
        }
    }

    pub fn cast_ray(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        from: Vec3,
        to: Vec3,
    ) -> Option<Touch> {
        let ray = &mut *self.ray;
        ray.set_from(from.godot());
        ray.set_to(to.godot());
        self.touch(space.intersect_ray(&self.ray), &self.keys[0])
    }

    pub fn rest(&self, answer: VarDictionary) -> Option<Touch> {
        self.touch(answer, &self.keys[1])
    }

    pub fn rid(&self, touch: &Touch) -> Rid {
        field(&touch.answer, &self.keys[3]).unwrap_or(Rid::Invalid)
    }

    pub fn body(&self, touch: &Touch) -> BodyId {
        BodyId(field(&touch.answer, &self.keys[4]).unwrap_or_default())
    }

    pub fn velocity(&self, touch: &Touch) -> Vec3 {
        field::<Vector3>(&touch.answer, &self.keys[5])
            .unwrap_or_default()
            .glam()
    }

    fn touch(&self, answer: VarDictionary, point_key: &Variant) -> Option<Touch> {
        if answer.is_empty() {
            return None;
        }
        let point = field::<Vector3>(&answer, point_key)?.glam();
        let normal = field::<Vector3>(&answer, &self.keys[2])?
            .glam()
            .try_normalize()?;
        Some(Touch {
            point,
            normal,
            answer,
        })
    }
}

fn field<T: FromGodot>(answer: &VarDictionary, key: &Variant) -> Option<T> {
    answer.get_or_nil(key).try_to().ok()
}
