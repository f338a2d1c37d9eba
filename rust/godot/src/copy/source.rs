//! Each kind of node that has collision, and the shapes that it gives the physics server.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use godot::classes::physics_server_3d::BodyState;
use godot::classes::{
    CollisionObject3D, CsgShape3D, GridMap, PhysicsServer3D, PhysicsShapeQueryParameters3D, Shape3D,
};
use godot::prelude::*;

use crate::physics;
use crate::physics::forms;
use crate::support::ToGlam;

/// Bodies with no node are looked for within this many metres of the player.
const SEARCH_RADIUS: f32 = 2000.0;

pub(super) enum Source {
    Object(Gd<CollisionObject3D>),
    Csg(Gd<CsgShape3D>),
    Grid(Gd<GridMap>),
    /// A body that a script or an addon has made in the server itself, as terrain addons do.
    Server(Rid),
}

/// A shape in its owner's space.
pub(super) struct Placed {
    pub shape: Rid,
    pub place: Transform3D,
    /// Keeps a shape that was made for the copy.
    _resource: Option<Gd<Shape3D>>,
}

/// Stands for a source's shapes, and is quicker to get.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edition {
    digest: u64,
    /// How many shapes or cells it took to read.
    pub parts: usize,
}

pub(crate) fn is_of_a_moving_kind(node: &Node) -> bool {
    node.is_class("AnimatableBody3D")
        || node.is_class("PhysicsBody3D") && !node.is_class("StaticBody3D")
}

impl Source {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            object @ CollisionObject3D => Some(Self::Object(object)),
            csg @ CsgShape3D => csg.is_root_shape().then_some(Self::Csg(csg)),
            grid @ GridMap => Some(Self::Grid(grid)),
            _ => None,
        }
    }

    /// The bodies in the world of `mover` that no node of a known kind has made, each with the node
    /// that it names, if any. `known` are passed over.
    pub fn in_server(mover: &Gd<Node3D>, mut known: Array<Rid>) -> Vec<(Rid, Option<Gd<Node3D>>)> {
        let Some(mut space) = mover
            .get_world_3d()
            .and_then(|it| it.get_direct_space_state())
        else {
            return Vec::new();
        };
        let (mut query, mut found) = (PhysicsShapeQueryParameters3D::new_gd(), Vec::new());
        query.set_shape(&physics::ball(SEARCH_RADIUS));
        query.set_transform(Transform3D::IDENTITY.translated(mover.get_global_position()));
        loop {
            query.set_exclude(&known);
            let hits = space.intersect_shape(&query);
            for hit in hits.iter_shared() {
                let (body, node) = (
                    hit.at("rid").to::<Rid>(),
                    hit.at("collider").try_to::<Gd<Node3D>>().ok(),
                );
                let is_known = |node: &Gd<Node3D>| {
                    node.is_class("SoftBody3D") || Self::of(node.clone().upcast()).is_some()
                };
                if !known.contains(body) {
                    known.push(body);
                    found.extend((!node.as_ref().is_some_and(is_known)).then_some((body, node)));
                }
            }
            if hits.is_empty() {
                return found;
            }
        }
    }

    /// `None` while it is in no physics space.
    pub fn layers(&self) -> Option<u32> {
        let server = PhysicsServer3D::singleton();
        match self {
            Self::Object(object) => {
                let space = match object.is_class("Area3D") {
                    true => server.area_get_space(object.get_rid()),
                    false => server.body_get_space(object.get_rid()),
                };
                space.is_valid().then(|| object.get_collision_layer())
            }
            Self::Csg(csg) => csg.is_using_collision().then(|| csg.get_collision_layer()),
            Self::Grid(grid) => Some(grid.get_collision_layer()),
            &Self::Server(body) => Some(server.body_get_collision_layer(body)),
        }
    }

    pub fn transform(&self) -> Transform3D {
        match self {
            Self::Object(object) => object.get_global_transform(),
            Self::Csg(csg) => csg.get_global_transform(),
            Self::Grid(grid) => grid.get_global_transform(),
            &Self::Server(body) => PhysicsServer3D::singleton()
                .body_get_state(body, BodyState::TRANSFORM)
                .to(),
        }
    }

    pub fn edition(&self) -> Edition {
        let mut hasher = DefaultHasher::new();
        let parts = match self {
            Self::Object(object) => {
                let owners = object.get_shape_owners();
                for &owner in owners.as_slice() {
                    object
                        .is_shape_owner_disabled(owner as u32)
                        .hash(&mut hasher);
                }
                hash_shapes(object.get_rid(), object.is_class("Area3D"), &mut hasher)
            }
            &Self::Server(body) => hash_shapes(body, false, &mut hasher),
            // Each rebuild makes a new mesh.
            Self::Csg(csg) => {
                csg.get_meshes().hash_u32().hash(&mut hasher);
                1
            }
            Self::Grid(grid) => {
                let cells = grid.get_used_cells();
                cells.hash_u32().hash(&mut hasher);
                cells.len()
            }
        };
        let digest = hasher.finish();
        Edition { digest, parts }
    }

    pub fn shapes(&self) -> Vec<Placed> {
        let server = PhysicsServer3D::singleton();
        match self {
            Self::Object(object) => physics::placed_shapes(object).map(Placed::of).collect(),
            Self::Csg(csg) => {
                let shape = csg.clone().bake_collision_shape();
                Vec::from_iter(shape.map(|it| Placed::of((it.upcast(), Transform3D::IDENTITY))))
            }
            Self::Grid(grid) => grid
                .get_used_cells()
                .iter_shared()
                .flat_map(|it| cell_shapes(grid, it))
                .collect(),
            &Self::Server(body) => {
                let placed = |index| Placed {
                    shape: server.body_get_shape(body, index),
                    place: server.body_get_shape_transform(body, index),
                    _resource: None,
                };
                (0..server.body_get_shape_count(body)).map(placed).collect()
            }
        }
    }
}

impl Placed {
    fn of((shape, place): (Gd<Shape3D>, Transform3D)) -> Self {
        Self {
            shape: shape.get_rid(),
            place,
            _resource: Some(shape),
        }
    }
}

/// It asks the server, which is several times as quick as asking for resources, and returns their number.
fn hash_shapes(owner: Rid, is_area: bool, hasher: &mut impl Hasher) -> usize {
    let (server, mut seen) = (PhysicsServer3D::singleton(), HashSet::new());
    let count = match is_area {
        true => server.area_get_shape_count(owner),
        false => server.body_get_shape_count(owner),
    };
    for index in 0..count {
        let (shape, place) = match is_area {
            true => (
                server.area_get_shape(owner, index),
                server.area_get_shape_transform(owner, index),
            ),
            false => (
                server.body_get_shape(owner, index),
                server.body_get_shape_transform(owner, index),
            ),
        };
        (shape, place.glam().to_cols_array().map(f32::to_bits)).hash(hasher);
        if seen.insert(shape) && !forms::is_large(shape) {
            forms::hash_shape(shape, hasher);
        }
    }
    count as usize
}

fn cell_shapes(grid: &GridMap, cell: Vector3i) -> Vec<Placed> {
    let item = grid.get_cell_item(cell);
    let library = grid
        .get_mesh_library()
        .filter(|it| it.get_item_list().contains(item));
    let shapes = library.map_or_else(Vec::new, |it| {
        it.get_item_shapes(item).iter_shared().collect()
    });
    let basis = grid
        .get_cell_item_basis(cell)
        .scaled(Vector3::splat(grid.get_cell_scale() as real));
    let place = Transform3D::new(basis, grid.map_to_local(cell));
    let placed = |pair: &[Variant]| {
        Some(Placed::of((
            pair[0].try_to().ok()?,
            place * pair[1].try_to::<Transform3D>().ok()?,
        )))
    };
    shapes.chunks_exact(2).filter_map(placed).collect()
}
