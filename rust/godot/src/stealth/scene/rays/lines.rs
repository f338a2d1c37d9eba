//! What blocks a line.

use glam::Vec3;
use godot::classes::{PhysicsPointQueryParameters3D, PhysicsServer3D, World3D};
use godot::prelude::*;

use super::caster::{Caster, Contact, Ray, Space};
use super::ray_node::RayNode;
use super::sheets::SheetSurvey;
use super::surface::Surface;
use crate::ffi::{Direct, RayQuery};
use crate::physics::all_hits;
use crate::stealth::scene::bodies::{Branch, OwnBodies};
use crate::support::{PhysicsEngine, ToGodotType};

/// A ray stops this short of its end, in metres, so that a point on a surface is not behind it.
const SURFACE_GAP: f32 = 0.005;

pub(crate) struct Line<'a> {
    pub from: Vec3,
    pub to: Vec3,
    pub mask: u32,
    /// Whose bodies are no obstacle, at `from` and at `to`.
    pub near: Option<&'a OwnBodies>,
    pub far: Option<&'a OwnBodies>,
    /// A guess, which changes the cost and never the answer.
    pub is_likely_clear: bool,
}

pub(crate) struct Hit {
    /// A body made directly on the physics server has none.
    pub node: Option<InstanceId>,
}

pub(crate) struct Rays {
    world: Gd<World3D>,
    /// Fetched for the first ray, since threaded physics gives it out only during a tick.
    space: Option<Space>,
    caster: Caster,
    /// It passes through nothing.
    bare_query: RayQuery,
    /// Only a crowd has one.
    sheets: Option<Box<SheetSurvey>>,
}

impl Rays {
    pub fn new(world: Gd<World3D>) -> Self {
        Self {
            world,
            space: None,
            caster: Caster::default(),
            bare_query: RayQuery::default(),
            sheets: None,
        }
    }

    pub fn world(&self) -> &Gd<World3D> {
        &self.world
    }

    /// Whether there is a ray node. Call it before casting if scripts have run since the last time.
    pub fn check_ray_node(&mut self) -> bool {
        if self
            .caster
            .node()
            .is_some_and(|node| !node.is_in(&self.world))
        {
            self.caster.set_node(None);
        }
        self.caster.node().is_some()
    }

    pub fn set_ray_node(&mut self, ray_node: RayNode) {
        self.caster.set_node(Some(ray_node));
    }

    /// Godot Physics hides shapes that were added to a body, such as a new GridMap's, from queries
    /// until its next step or impulse. Jolt has no such wait.
    pub fn reveal_new_shapes(&self) {
        if PhysicsEngine::current() == PhysicsEngine::GodotPhysics {
            let mut server = PhysicsServer3D::singleton();
            let body = server.body_create();
            server.body_apply_central_impulse(body, Vector3::ZERO);
            server.free_rid(body);
        }
    }

    /// Spares lines to these `points` the way back where it can, until [`Self::expire_survey`].
    pub fn survey_sheets(&mut self, points: impl Iterator<Item = Vec3>, reach: f32) {
        self.space();
        if let Some(space) = &self.space {
            let sheets = self.sheets.get_or_insert_default();
            sheets.prove(space, points, reach);
        }
    }

    pub fn expire_survey(&mut self) {
        self.sheets.iter_mut().for_each(|sheets| sheets.expire());
    }

    pub fn space(&mut self) -> Option<&mut Space> {
        if self.space.is_none() {
            self.space = self.world.get_direct_space_state();
        }
        self.space.as_mut()
    }

    /// A body on `line` that belongs to neither end, and that is not `is_ignored`.
    pub fn first_hit(
        &mut self,
        line: &Line,
        is_ignored: impl Fn(&Direct<Node>) -> bool,
    ) -> Option<Hit> {
        self.find(line, true, is_ignored, |it| Hit { node: it.node_id() })
    }

    /// Where [`Self::first_hit`] is.
    pub fn first_position(
        &mut self,
        line: &Line,
        is_ignored: impl Fn(&Direct<Node>) -> bool,
    ) -> Option<Vec3> {
        self.find(line, true, is_ignored, |it| it.position())
    }

    /// Like [`Self::first_hit`], but it passes through the back of a one-sided mesh.
    pub fn facing_surface(
        &mut self,
        line: &Line,
        is_ignored: impl Fn(&Direct<Node>) -> bool,
    ) -> Option<Surface> {
        self.find(line, false, is_ignored, |it| it.surface())
    }

    fn find<T>(
        &mut self,
        line: &Line,
        meets_backs: bool,
        is_ignored: impl Fn(&Direct<Node>) -> bool,
        read: impl Fn(&Contact) -> T,
    ) -> Option<T> {
        let (there, back) = line.rays()?;
        self.space()?;
        let space = self.space.as_mut()?;
        let near = line.near.and_then(|near| near.towards(line.far));
        let far = line.far.and_then(|far| far.towards(line.near));
        let is_foreign = |contact: &Contact| {
            contact.node.as_ref().is_none_or(|node| {
                !far.iter().chain(&near).any(|own| own.contains(node)) && !is_ignored(node)
            })
        };
        let rid = |own: Option<&Branch>| own.map_or(Rid::Invalid, |own| own.rid);

        // A ray node is the quicker way to a hit, and a query the quicker way to a miss.
        let misses = |ray: Ray, ends: [Option<&Branch>; 2], space: &mut Space| {
            let query = ends.into_iter().flatten().find_map(Branch::query);
            ray.ask(query.unwrap_or(&self.bare_query), space).is_none()
        };
        let asks_first = line.is_likely_clear && self.caster.node().is_some();
        if !(asks_first && misses(there, [far, near], space)) {
            let blocker = |contact: &Contact, space: &mut Space| {
                let blocks = is_foreign(contact) && !line.ends_inside_carrier(contact, space);
                blocks.then(|| read(contact))
            };
            if let Some(found) = self.caster.first_blocker(space, there, rid(far), blocker) {
                return Some(found);
            }
        }
        // A ray passes through the back of a mesh or a heightmap, so only the way back meets that.
        // Any other shape that only the way back meets is one that the line starts inside.
        let has_no_backs = |sheets: &SheetSurvey| sheets.rules_out_sheets(line.from, line.to);
        if !meets_backs
            || self.sheets.as_deref().is_some_and(has_no_backs)
            || misses(back, [near, far], space)
        {
            return None;
        }
        self.caster
            .first_blocker(space, back, rid(near), |contact, _| {
                (is_foreign(contact) && contact.is_sheet()).then(|| read(contact))
            })
    }
}

impl Line<'_> {
    /// There and back. None if nothing can block it.
    fn rays(&self) -> Option<(Ray, Ray)> {
        let (length, mask) = (self.from.distance(self.to), self.mask);
        if mask == 0 || !length.is_finite() || length <= 2.0 * SURFACE_GAP {
            return None;
        }
        let part =
            |gaps: f32| ((self.to - self.from) * (1.0 - gaps * SURFACE_GAP / length)).godot();
        let there = Ray {
            from: self.from.godot(),
            offset: part(1.0),
            mask,
        };
        let back = Ray {
            from: there.end(),
            offset: -part(2.0),
            mask,
        };
        Some((there, back))
    }

    /// Whether the line ends in the very shape that it met, of a body above the far end's node. That
    /// shape is the node's skin, such as a capsule around a head, and no wall.
    fn ends_inside_carrier(&self, contact: &Contact, space: &mut Space) -> bool {
        let pair = self.far.zip(contact.node.as_ref());
        if !pair.is_some_and(|(far, body)| far.is_carried_by(body.id())) || contact.is_sheet() {
            return false;
        }
        let mut query = PhysicsPointQueryParameters3D::new_gd();
        query.set_position(self.to.godot());
        query.set_collision_mask(self.mask);
        let met = contact.shape();
        let around = all_hits(|room| space.intersect_point_ex(&query).max_results(room).done());
        around
            .iter_shared()
            .any(|found| met == (found.get_or_nil("rid").to(), found.get_or_nil("shape").to()))
    }
}
