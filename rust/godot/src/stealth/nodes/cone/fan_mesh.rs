//! A cone's mesh and material.

use std::cell::Cell;

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D, Shader, ShaderMaterial};
use godot::obj::IndexEnum;
use godot::prelude::*;
use lightfoot_core::stealth::bridge::Patch;

use crate::support::ToGodotType;

/// Keeps the fan from flickering in its floor, in metres.
const HOVER: real = 0.03;

thread_local! {
    /// The shader that all cones share. It goes with the last of them.
    static SHADER: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

pub(super) struct FanMesh {
    mesh: Gd<ArrayMesh>,
    material: Gd<ShaderMaterial>,
    /// What the mesh has, and the pose of the node that it was made for.
    shaped: Option<(Vec<Patch>, Transform3D)>,
    painted: Option<(Color, f32)>,
}

impl FanMesh {
    pub fn new() -> Self {
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&shader());
        Self {
            mesh: ArrayMesh::new_gd(),
            material,
            shaped: None,
            painted: None,
        }
    }

    pub fn put_on(&self, node: &mut MeshInstance3D) {
        if node.get_mesh() != Some(self.mesh.clone().upcast()) {
            node.set_mesh(&self.mesh);
        }
    }

    pub fn clear(&mut self) {
        if self.shaped.take().is_some() {
            self.mesh.clear_surfaces();
        }
    }

    /// The `patches` and the `eye` are global, and `pose` is the node's.
    pub fn shape(&mut self, patches: Vec<Patch>, eye: Vector3, pose: Transform3D) {
        if (self.shaped.as_ref()).is_some_and(|old| old.0 == patches && old.1 == pose) {
            return;
        }
        self.clear();
        if patches.is_empty() || !pose.basis.determinant().is_normal() {
            return;
        }
        let to_local = pose.affine_inverse();
        let (mut places, mut uvs) = (Vec::new(), Vec::new());
        for patch in &patches {
            for corner in [0, 1, 2, 0, 2, 3].map(|index| patch.corners[index].godot()) {
                let distance = Vector2::new(corner.x - eye.x, corner.z - eye.z).length();
                places.push(to_local * (corner + Vector3::UP * HOVER));
                uvs.push(Vector2::new(distance, real::from(patch.is_standing_only)));
            }
        }
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        let (places, uvs) = (PackedArray::from(places), PackedArray::from(uvs));
        arrays.set(ArrayType::VERTEX.to_index(), &places.to_variant());
        arrays.set(ArrayType::TEX_UV.to_index(), &uvs.to_variant());
        (self.mesh).add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        self.mesh.surface_set_material(0, &self.material);
        self.shaped = Some((patches, pose));
    }

    /// `filled` is in metres from the guard.
    pub fn paint(&mut self, color: Color, filled: f32) {
        if self.painted.replace((color, filled)) != Some((color, filled)) {
            (self.material).set_shader_parameter("color", &color.to_variant());
            (self.material).set_shader_parameter("filled", &filled.to_variant());
        }
    }
}

fn shader() -> Gd<Shader> {
    let shared = SHADER
        .get()
        .and_then(|id| Gd::try_from_instance_id(id).ok());
    shared.unwrap_or_else(|| {
        let mut shader = Shader::new_gd();
        shader.set_code(include_str!("fan.gdshader"));
        SHADER.set(Some(shader.instance_id()));
        shader
    })
}
