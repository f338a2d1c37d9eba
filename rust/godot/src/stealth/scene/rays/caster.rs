//! Casting one ray again and again, until it meets a body that counts.

use glam::Vec3;
use godot::classes::PhysicsDirectSpaceState3D;
use godot::prelude::*;

use super::ray_node::RayNode;
use super::surface::Surface;
use crate::ffi::{Direct, RayHit, RayQuery};
use crate::physics::is_sheet;
use crate::support::ToGlam;

pub(crate) type Space = Gd<PhysicsDirectSpaceState3D>;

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

    pub fn node_id(&self) -> Option<InstanceId> {
        self.node.as_ref().map(Direct::id)
    }

    pub fn is_sheet(&self) -> bool {
        is_sheet(self.node_id(), self.shape())
    }

    pub fn position(&self) -> Vec3 {
        match &self.source {
            Source::Query(hit) => hit.position().glam(),
            Source::Node(node) => node.ray.get_collision_point().glam(),
        }
    }

    pub fn surface(&self) -> Surface {
        Surface {
            node: self.node_id(),
            shape: self.shape(),
            position: self.position(),
            normal: match &self.source {
                Source::Query(hit) => hit.normal().glam(),
                Source::Node(node) => node.ray.get_collision_normal().glam(),
            },
        }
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

    /// The first answer that `pick` has for a body on the ray, other than `skipped`.
    pub fn first_blocker<T>(
        &mut self,
        space: &mut Space,
        ray: Ray,
        skipped: Rid,
        mut pick: impl FnMut(&Contact, &mut Space) -> Option<T>,
    ) -> Option<T> {
        self.exclude_only(skipped);
        loop {
            let contact = self.cast(space, ray)?;
            if let Some(answer) = pick(&contact, space) {
                return Some(answer);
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
