//! Sweeps of a box that has no physics body, made of shape queries.

use glam::{Mat3, Vec3};
use godot::classes::{BoxShape3D, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use lightfoot_core::movement::bridge::{BodyId, Clearance, Sweep};

use super::scenery::{self, Queries, Touch};
use crate::support::{ToGlam, ToGodotType};

/// The gap that the box keeps, since `cast_motion` ignores whatever it already touches.
pub(crate) const SKIN: f32 = 0.001;
const MAX_HOPS: f32 = 1024.0;
/// How often a hop is halved to find where the box met something.
const HALVINGS: usize = 6;
/// A surface that the box sinks farther into than this is in its way, whichever way it faces.
const GRAZE: f32 = 0.004;
const LONG_PUSH: f32 = 0.05;

pub(crate) struct BoxSweeper {
    pub queries: Queries,
    /// The body that the motor last asked about, which is the one that it stands on.
    pub ground: Option<BodyId>,
    node: Gd<Node3D>,
    shape: Gd<BoxShape3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    space: Option<Gd<PhysicsDirectSpaceState3D>>,
    /// Colliders below the node, learnt as queries meet them.
    own: Vec<(BodyId, Rid)>,
    ignored: Option<Rid>,
    basis: Basis,
    rotation: Mat3,
    half_size: Vec3,
}

impl BoxSweeper {
    pub fn new(node: Gd<Node3D>) -> Self {
        let mut shape = BoxShape3D::new_gd();
        // Jolt would round the corners by this much.
        shape.set_margin(0.0);
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape(&shape);
        Self {
            queries: Queries::new(),
            ground: None,
            half_size: shape.get_size().glam() / 2.0,
            node,
            shape,
            query,
            space: None,
            own: Vec::new(),
            ignored: None,
            basis: Basis::IDENTITY,
            rotation: Mat3::IDENTITY,
        }
    }

    /// Fits the box to a tick that starts with `basis`.
    pub fn begin(&mut self, basis: Basis, size: Vector3, mask: u32) {
        if basis != self.basis {
            self.rotation = Mat3::from_quat(scenery::rotation_of(basis));
        }
        (self.basis, self.ground) = (basis, None);
        let size = (size * basis.get_scale().abs())
            .glam()
            .max(Vec3::splat(SKIN));
        if size / 2.0 != self.half_size {
            self.shape.set_size(size.godot());
            scenery::await_new_size(&self.shape);
            self.half_size = size / 2.0;
        }
        self.query.set_collision_mask(mask);
        self.queries.ray.set_collision_mask(mask);
        self.space = scenery::space_of(&self.node);
        if self.own.iter().any(|&(body, _)| !self.owns(body)) {
            self.own.clear();
            self.update_exclusions();
        }
    }

    /// Where the box ends, with no hits filled in, and what stopped it.
    pub fn sweep(&mut self, from: Vec3, motion: Vec3) -> (Sweep, Option<Touch>) {
        let (from, sunk) = self.push_out(from);
        let free = Sweep {
            end: from + motion,
            fraction: 1.0,
            pinched: sunk.is_some(),
            ..Sweep::default()
        };
        let Some(direction) = motion.try_normalize() else {
            return (free, None);
        };
        let length = motion.length();
        // A little farther, to find a surface that would end up inside the skin.
        let reach = length + 2.0 * SKIN;
        let Some((touched_at, touch)) = self.first_touch(from, direction, reach, sunk) else {
            return (free, None);
        };
        // The cast is good to a few millimetres; the touched plane is exact.
        let distance =
            ((self.gap(from, &touch) - SKIN) / -touch.normal.dot(direction)).min(touched_at);
        if distance > length + SKIN / 4.0 {
            return (free, None);
        }
        let distance = distance.clamp(0.0, length);
        let stopped = Sweep {
            end: from + direction * distance,
            fraction: distance / length,
            ..free
        };
        (stopped, Some(touch))
    }

    pub fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Touch> {
        self.foreign(|this| this.queries.cast_ray(this.space.as_mut()?, from, to))
    }

    pub fn ignore(&mut self, body: Option<Rid>) {
        self.ignored = body;
        self.update_exclusions();
    }

    /// How deep the box at `centre` is in what it touches.
    pub fn depth_at(&mut self, centre: Vec3) -> Option<f32> {
        self.overlap(centre).map(|touch| -self.gap(centre, &touch))
    }

    pub fn least_extent(&self) -> f32 {
        self.half_size.min_element()
    }

    /// How far the box reaches from its centre along `direction`.
    pub fn extent(&self, direction: Vec3) -> f32 {
        self.half_size
            .dot((self.rotation.transpose() * direction).abs())
    }

    /// The distance between the box at `centre` and a touched plane. Negative is an overlap.
    fn gap(&self, centre: Vec3, touch: &Touch) -> f32 {
        (centre - touch.point).dot(touch.normal) - self.extent(touch.normal)
    }

    /// The nearest free place. Where there is none, also how deep the box is left in something.
    fn push_out(&mut self, start: Vec3) -> (Vec3, Option<f32>) {
        let (mut clearance, mut centre) = (Clearance::default(), start);
        for _ in 0..Clearance::MAX_SURFACES {
            let Some(touch) = self.overlap(centre) else {
                return (centre, None);
            };
            let push = (SKIN - self.gap(centre, &touch)).max(SKIN / 4.0);
            let shift = clearance.require(touch.normal, push + (centre - start).dot(touch.normal));
            // A push out of a wedge, or along a wrong normal, must not lead through a wall.
            if shift.length() > LONG_PUSH && self.ray(start, start + shift).is_some() {
                break;
            }
            centre = start + shift;
        }
        (centre, self.depth_at(centre))
    }

    fn aim(&mut self, centre: Vec3, motion: Vec3, margin: f32) {
        self.query
            .set_transform(Transform3D::new(self.rotation.godot(), centre.godot()));
        self.query.set_motion(motion.godot());
        self.query.set_margin(margin);
    }

    /// The first surface in the way, and a distance at which the box is in it. `sunk` is how deep
    /// it is in something from the start.
    fn first_touch(
        &mut self,
        from: Vec3,
        direction: Vec3,
        reach: f32,
        sunk: Option<f32>,
    ) -> Option<(f32, Touch)> {
        let allowed = sunk.unwrap_or(0.0) + GRAZE;
        let obstacle = |this: &mut Self, distance| {
            this.obstacle(from + direction * distance, direction, allowed)
        };
        let mut distance = match self.cast(from, direction * reach) {
            // A cast ignores what the box starts in.
            _ if sunk.is_some() => 0.0,
            Some(blocked) => reach * blocked,
            // Now and then Godot Physics casts straight into a large shape.
            None => obstacle(self, reach).map(|_| 0.0)?,
        };
        // A cast also stops at what it only grazes. From there, short hops find the real obstacle.
        let hop = (self.least_extent() / 4.0).max(reach / MAX_HOPS);
        let mut free = distance;
        let mut touch = loop {
            match obstacle(self, distance) {
                Some(touch) => break touch,
                None if distance < reach => {
                    (free, distance) = (distance, reach.min(distance + hop))
                }
                None => return None,
            }
        };
        for _ in 0..if free < distance { HALVINGS } else { 0 } {
            let middle = (free + distance) / 2.0;
            match obstacle(self, middle) {
                Some(nearer) => (touch, distance) = (nearer, middle),
                None => free = middle,
            }
        }
        Some((distance, touch))
    }

    /// The share of `motion` at which the box is in something, if it meets anything.
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Option<f32> {
        self.aim(from, motion, 0.0);
        match *self.space.as_mut()?.cast_motion(&self.query).as_slice() {
            [safe, blocked] if safe < 1.0 => Some(blocked),
            _ => None,
        }
    }

    /// What stops a box at `centre` from going on, with a normal that faces `direction`.
    fn obstacle(&mut self, centre: Vec3, direction: Vec3, allowed: f32) -> Option<Touch> {
        let mut touch = self.overlap(centre)?;
        if touch.normal.dot(direction) < -1e-3 {
            return Some(touch);
        }
        (self.gap(centre, &touch) < -allowed).then(|| {
            touch.normal = -direction;
            touch.point = centre + direction * (self.extent(direction) - GRAZE);
            touch
        })
    }

    /// The deepest surface within half the skin.
    pub fn overlap(&mut self, centre: Vec3) -> Option<Touch> {
        self.aim(centre, Vec3::ZERO, SKIN / 2.0);
        let mut touch = self.foreign(|this| {
            this.queries
                .rest(this.space.as_mut()?.get_rest_info(&this.query))
        })?;
        // Jolt can turn a normal round. Only from inside a solid is the centre behind its surface.
        let is_behind = (centre - touch.point).dot(touch.normal) < 0.0;
        if is_behind && self.ray(centre, centre.lerp(touch.point, 1.1)).is_some() {
            touch.normal = -touch.normal;
        }
        Some(touch)
    }

    /// Repeats `query` until what it touches is not one of the node's own colliders.
    fn foreign(&mut self, query: impl Fn(&mut Self) -> Option<Touch>) -> Option<Touch> {
        loop {
            let touch = query(self)?;
            let body = self.queries.body(&touch);
            if Some(body) == self.ground || !self.owns(body) {
                return Some(touch);
            }
            let own = (body, self.queries.rid(&touch));
            if self.own.contains(&own) {
                return None;
            }
            self.own.push(own);
            self.update_exclusions();
        }
    }

    fn owns(&self, body: BodyId) -> bool {
        scenery::node_of(body).is_some_and(|collider| self.node.is_ancestor_of(&collider))
    }

    fn update_exclusions(&mut self) {
        let rids: Array<Rid> = self
            .own
            .iter()
            .map(|&(_, rid)| rid)
            .chain(self.ignored)
            .collect();
        self.query.set_exclude(&rids);
        self.queries.ray.set_exclude(&rids);
    }
}
