//! The space that a node's collision takes up.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{Affine3A, Vec3};
use godot::classes::{
    CollisionObject3D, ConcavePolygonShape3D, CsgShape3D, GridMap, HeightMapShape3D, Shape3D,
    WorldBoundaryShape3D,
};
use godot::prelude::*;

use super::shapes::{self, Form, Part};
use crate::support::{ToGlam, ToGodotType};

/// Half the width that an endless plane is given.
const PLANE: f32 = 1e5;

/// Any node that has collision of its own.
#[derive(Clone)]
pub(crate) enum Solid {
    Object(Gd<CollisionObject3D>),
    Csg(Gd<CsgShape3D>),
    Grid(Gd<GridMap>),
}

impl Solid {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            object @ CollisionObject3D => Some(Self::Object(object)),
            csg @ CsgShape3D => (csg.is_root_shape()).then_some(Self::Csg(csg)),
            grid @ GridMap => Some(Self::Grid(grid)),
            _ => None,
        }
    }

    pub fn layers(&self) -> u32 {
        match self {
            Self::Object(object) => object.get_collision_layer(),
            Self::Csg(csg) if csg.is_using_collision() => csg.get_collision_layer(),
            Self::Csg(_) => 0,
            Self::Grid(grid) => grid.get_collision_layer(),
        }
    }

    /// Changes when a shape is added, removed, disabled or moved within it. It is quicker to get
    /// than [`Self::extent`].
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let mut add = |vectors: &[Vector3]| {
            (vectors.iter()).for_each(|it| it.to_array().map(real::to_bits).hash(&mut hasher));
        };
        match self {
            Self::Object(object) => placed_shapes(object).for_each(|(shape, place)| {
                let id = Vector3::splat(shape.instance_id().to_i64() as u16 as real);
                add(&[place.origin, place.basis.rows[0], place.basis.rows[1], id]);
            }),
            Self::Csg(csg) => add(&[csg.get_aabb().position, csg.get_aabb().size]),
            Self::Grid(grid) => add(&[Vector3::splat(grid.get_used_cells().len() as real)]),
        }
        hasher.finish()
    }

    /// In its own space. `None` if it has no shape.
    pub fn extent(&self) -> Option<Aabb> {
        match self {
            Self::Object(object) => {
                let boxes = placed_shapes(object).map(|(shape, place)| place * extent_of(shape));
                boxes.reduce(Aabb::merge)
            }
            Self::Csg(csg) => Some(csg.get_aabb()),
            Self::Grid(grid) => {
                let (cells, size) = (grid.get_used_cells(), grid.get_cell_size());
                // An item may be larger than its cell.
                let around = |cell| Aabb::new(grid.map_to_local(cell) - size, size * 2.0);
                cells.iter_shared().map(around).reduce(Aabb::merge)
            }
        }
    }

    /// Whether it is one box or one plane, and so has nothing on it.
    pub fn is_featureless(&self) -> bool {
        let Self::Object(object) = self else {
            return false;
        };
        let mut shapes = placed_shapes(object).map(|(shape, _)| shape);
        let is_plain = |shape: Gd<Shape3D>| {
            shape.is_class("BoxShape3D") || shape.is_class("WorldBoundaryShape3D")
        };
        shapes.next().is_some_and(is_plain) && shapes.next().is_none()
    }
}

/// Those that are not disabled, in the object's space.
pub(super) fn placed_shapes(
    object: &CollisionObject3D,
) -> impl Iterator<Item = (Gd<Shape3D>, Transform3D)> {
    let owners = object
        .get_shape_owners()
        .to_vec()
        .into_iter()
        .map(|owner| owner as u32);
    let in_use = owners.filter(|&owner| !object.is_shape_owner_disabled(owner));
    in_use.flat_map(move |owner| {
        let (indices, place) = (
            0..object.shape_owner_get_shape_count(owner),
            object.shape_owner_get_transform(owner),
        );
        indices.filter_map(move |index| Some((object.shape_owner_get_shape(owner, index)?, place)))
    })
}

fn extent_of(shape: Gd<Shape3D>) -> Aabb {
    let form = match_class! { shape.clone(),
        mesh @ ConcavePolygonShape3D => Form::Points(mesh.get_faces()),
        map @ HeightMapShape3D => {
            let half = Vector3::new(map.get_map_width() as real, 0.0, map.get_map_depth() as real) / 2.0;
            let (low, high) = (Vector3::UP * map.get_min_height(), Vector3::UP * map.get_max_height());
            return Aabb::new(low - half, Vector3::ZERO).expand(high + half);
        },
        boundary @ WorldBoundaryShape3D => {
            let plane = boundary.get_plane();
            let half = ((Vec3::ONE - plane.normal.glam().abs()) * PLANE).godot();
            return Aabb::new(plane.normal * plane.d - half, half * 2.0);
        },
        _ => Form::of(shape),
    };
    let parts = [Part {
        form,
        place: Affine3A::IDENTITY,
    }];
    let corner =
        |way: f32| Vec3::from(Vec3::AXES.map(|axis| shapes::extreme(&parts, axis * way).dot(axis)));
    Aabb::new(corner(-1.0).godot(), (corner(1.0) - corner(-1.0)).godot())
}
