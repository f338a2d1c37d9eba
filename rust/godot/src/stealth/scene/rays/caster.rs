//! Casting one ray again and again, until it meets a body that counts.

use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsServer3D};
use godot::prelude::*;

use super::ray_node::RayNode;
use crate::ffi::{Direct, RayHit, RayQuery};

pub(super) type Space = Gd<PhysicsDirectSpaceState3D>;

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub from: Vector3,
    pub offset: Vector3,
    pub mask: u32,
}

impl Ray {
    /// The same sum as a ray node makes, so that both give the same answer at an edge.
    pub fn end(&self) -> Vector3 {
        self.from + self.offset
    }

    pub fn ask(&self, query: &RayQuery, space: &mut Space) -> Option<RayHit> {
        query.cast(space, self.from, self.end(), self.mask)
    }
}

/// Where a ray has just met a body.
pub(super) struct Contact<'a> {
    /// A body made directly on the physics server has none.
    pub node: Option<Direct<Node>>,
    source: Source<'a>,
}

enum Source<'a> {
    Query(RayHit),
    Node(&'a RayNode),
}

impl Contact<'_> {
    /// The body, and the index of its shape.
    pub fn shape(&self) -> (Rid, i32) {
        match &self.source {
            Source::Query(hit) => (hit.body(), hit.shape()),
            Source::Node(node) => (
                node.ray.get_collider_rid(),
                node.ray.get_collider_shape() as i32,
            ),
        }
    }

    /// Whether it is a mesh, a heightmap or a cloth, which has no inside.
    pub fn is_sheet(&self) -> bool {
        let is_soft =
            |node: &Direct<Node>| Gd::<Node>::from_instance_id(node.id()).is_class("SoftBody3D");
        if self.node.as_ref().is_some_and(is_soft) {
            return true;
        }
        let (server, (body, index)) = (PhysicsServer3D::singleton(), self.shape());
        let kind = server.shape_get_type(server.body_get_shape(body, index));
        kind == ShapeType::CONCAVE_POLYGON || kind == ShapeType::HEIGHTMAP
    }
}

#[derive(Default)]
pub(super) struct Caster {
    query: RayQuery,
    node: Option<RayNode>,
    /// What the node, or the query if there is none, is set to pass through.
    excluded: Vec<Rid>,
}

impl Caster {
    pub fn node(&self) -> Option<&RayNode> {
        self.node.as_ref()
    }

    pub fn set_node(&mut self, node: Option<RayNode>) {
        self.node = node;
        self.excluded.clear();
        self.query.exclude(&[]);
    }

    /// `Some` if a body other than `skipped` is on the ray and `blocks`, holding its node's id.
    pub fn first_blocker(
        &mut self,
        space: &mut Space,
        ray: Ray,
        skipped: Rid,
        mut blocks: impl FnMut(&Contact, &mut Space) -> bool,
    ) -> Option<Option<InstanceId>> {
        self.exclude_only(skipped);
        loop {
            let contact = self.cast(space, ray)?;
            if blocks(&contact, space) {
                return Some(contact.node.map(|node| node.id()));
            }
            let (body, _) = contact.shape();
            self.exclude(body);
        }
    }

    fn cast(&mut self, space: &mut Space, ray: Ray) -> Option<Contact<'_>> {
        let Some(node) = &mut self.node else {
            let hit = ray.ask(&self.query, space)?;
            return Some(Contact {
                node: hit.node().as_ref().map(Direct::in_passing),
                source: Source::Query(hit),
            });
        };
        node.cast(ray.from, ray.offset, ray.mask).then_some(())?;
        Some(Contact {
            node: node.ray.get_collider().and_then(|body| body.to_node()),
            source: Source::Node(node),
        })
    }

    fn exclude_only(&mut self, body: Rid) {
        let wanted: &[Rid] = if body.is_valid() { &[body] } else { &[] };
        if self.excluded == wanted {
            return;
        }
        self.excluded.clear();
        match &self.node {
            Some(node) => node.ray.clear_exceptions(),
            None if body.is_valid() => {}
            None => self.query.exclude(&[]),
        }
        if body.is_valid() {
            self.exclude(body);
        }
    }

    fn exclude(&mut self, body: Rid) {
        self.excluded.push(body);
        match &self.node {
            Some(node) => node.ray.add_exception_rid(body),
            None => self.query.exclude(&self.excluded),
        }
    }
}
