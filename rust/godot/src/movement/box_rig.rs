//! A box with no physics body as the motor's world, through shape queries.

use glam::{Mat3, Vec3};
use godot::classes::{
    BoxShape3D, CollisionObject3D, PhysicsDirectSpaceState3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D,
};
use godot::prelude::*;
use lightfoot_core::movement::bridge::{
    ALIKE, BodyId, Clearance, GroundRules, Hit, Hull, Outcome, Platform, State, Sweep, World,
};

use super::rig::{Rig, SQUEEZED};
use super::scenery::{self, Platforms, Queries, Touch};
use crate::support::{ToGlam, ToGodotType};

/// The gap that the box keeps, since `cast_motion` ignores whatever it already touches.
const SKIN: f32 = 0.001;
const MAX_HOPS: f32 = 1024.0;
/// How often a hop is halved to find where the box met something.
const HALVINGS: usize = 6;
/// A surface that the box sinks farther into than this is in its way, whichever way it faces.
const GRAZE: f32 = 0.004;
const LONG_PUSH: f32 = 0.05;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct BoxSettings {
    pub size: Vector3,
    pub ground_mask: u32,
    pub obstacle_mask: u32,
    pub ground_tolerance: f32,
}

pub(super) struct BoxRig {
    pub settings: BoxSettings,
    node: Gd<Node3D>,
    shape: Gd<BoxShape3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    queries: Queries,
    platforms: Platforms,
    space: Option<Gd<PhysicsDirectSpaceState3D>>,
    /// Colliders below the node, learnt as queries meet them.
    own: Vec<(BodyId, Rid)>,
    ignored: Option<Rid>,
    start: Transform3D,
    rotation: Mat3,
    half_size: Vec3,
    /// The body that the motor last asked about, which is the one that it stands on.
    ground: Option<BodyId>,
}

impl Rig for BoxRig {
    fn new(node: Gd<Node3D>) -> Self {
        let mut shape = BoxShape3D::new_gd();
        // Jolt would round the corners by this much.
        shape.set_margin(0.0);
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape(&shape);
        Self {
            settings: BoxSettings::default(),
            half_size: shape.get_size().glam() / 2.0,
            node,
            shape,
            query,
            queries: Queries::new(),
            platforms: Platforms::default(),
            space: None,
            own: Vec::new(),
            ignored: None,
            start: Transform3D::IDENTITY,
            rotation: Mat3::IDENTITY,
            ground: None,
        }
    }

    fn node(&self) -> &Gd<Node3D> {
        &self.node
    }

    fn begin(&mut self, start: Transform3D) -> GroundRules {
        if start.basis != self.start.basis {
            self.rotation = Mat3::from_quat(scenery::rotation_of(start.basis));
        }
        (self.start, self.ground) = (start, None);
        let size = (self.settings.size * start.basis.get_scale().abs())
            .glam()
            .max(Vec3::splat(SKIN));
        if size / 2.0 != self.half_size {
            self.shape.set_size(size.godot());
            scenery::await_new_size(&self.shape);
            self.half_size = size / 2.0;
        }
        let mask = self.settings.ground_mask | self.settings.obstacle_mask;
        self.query.set_collision_mask(mask);
        self.queries.ray.set_collision_mask(mask);
        self.space = scenery::space_of(&self.node);
        if self.own.iter().any(|&(body, _)| !self.owns(body)) {
            self.own.clear();
            self.update_exclusions();
        }
        GroundRules {
            snap_length: self.settings.ground_tolerance,
            skin: SKIN,
            ..GroundRules::default()
        }
    }

    fn is_squeezed(&mut self, at: Vec3) -> bool {
        self.overlap(at)
            .is_some_and(|touch| self.gap(at, &touch) < -SQUEEZED)
    }

    fn may_overlap(&mut self, turned: bool, _glided_on_ground: bool) -> bool {
        turned
    }

    fn finish(&mut self, outcome: &Outcome, _state: &State, _delta: f64) {
        if outcome.position != self.start.origin.glam() {
            self.node.set_global_position(outcome.position.godot());
        }
    }
}

impl World for BoxRig {
    fn sweep(&mut self, from: Vec3, motion: Vec3) -> Sweep {
        let (from, sunk) = self.push_out(from);
        let free = Sweep {
            end: from + motion,
            fraction: 1.0,
            ..Sweep::default()
        };
        let Some(direction) = motion.try_normalize() else {
            return free;
        };
        let length = motion.length();
        // A little farther, to find a surface that would end up inside the skin.
        let reach = length + 2.0 * SKIN;
        let Some((touched_at, touch)) = self.first_touch(from, direction, reach, sunk) else {
            return free;
        };
        // The cast is good to a few millimetres; the touched plane is exact.
        let distance =
            ((self.gap(from, &touch) - SKIN) / -touch.normal.dot(direction)).min(touched_at);
        let hit = self.hit(&touch);
        if distance > length + SKIN / 4.0 {
            return free;
        }
        let distance = distance.clamp(0.0, length);
        Sweep {
            end: from + direction * distance,
            fraction: distance / length,
            hits: [hit].into_iter().collect(),
        }
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let touch = self.foreign(|rig| rig.queries.cast_ray(rig.space.as_mut()?, from, to))?;
        Some(self.hit(&touch))
    }

    fn hull(&mut self) -> Hull {
        Hull {
            feet: self.extent(Vec3::Y),
            half_height: self.extent(Vec3::Y),
            radius: self.half_size.min_element(),
            ..Hull::default()
        }
    }

    /// A box that moves by less than half its size cannot pass a wall unseen.
    fn glide(&mut self, from: Vec3, motion: Vec3, grounded: bool) -> bool {
        let end = from + motion;
        let probe = if motion.y < 0.0 {
            end - Vec3::Y * SKIN
        } else {
            end
        };
        if motion.length() > self.half_size.min_element() || self.overlap(probe).is_some() {
            return false;
        }
        if !grounded {
            return true;
        }
        let sole = end - Vec3::Y * (self.extent(Vec3::Y) + SKIN);
        self.ray(end, sole - Vec3::Y * 2.0 * SKIN)
            .is_some_and(|hit| hit.is_ground && hit.normal.y > ALIKE && hit.body == self.ground)
    }

    fn platform(&mut self, body: BodyId) -> Option<Platform> {
        self.ground = Some(body);
        self.platforms.read(body)
    }

    fn ignore(&mut self, body: Option<BodyId>) {
        let body = body
            .and_then(scenery::node_of)
            .and_then(|node| node.try_cast::<CollisionObject3D>().ok());
        self.ignored = body.map(|body| body.get_rid());
        self.update_exclusions();
    }
}

impl BoxRig {
    /// How far the box reaches from its centre along `direction`.
    fn extent(&self, direction: Vec3) -> f32 {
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
        let touch = self.overlap(centre);
        (centre, touch.map(|touch| -self.gap(centre, &touch)))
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
        let obstacle = |rig: &mut Self, distance| {
            rig.obstacle(from + direction * distance, direction, allowed)
        };
        let mut distance = match self.cast(from, direction * reach) {
            // A cast ignores what the box starts in.
            _ if sunk.is_some() => 0.0,
            Some(blocked) => reach * blocked,
            // Now and then Godot Physics casts straight into a large shape.
            None => obstacle(self, reach).map(|_| 0.0)?,
        };
        // A cast also stops at what it only grazes. From there, short hops find the real obstacle.
        let hop = (self.half_size.min_element() / 4.0).max(reach / MAX_HOPS);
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
    fn overlap(&mut self, centre: Vec3) -> Option<Touch> {
        self.aim(centre, Vec3::ZERO, SKIN / 2.0);
        let mut touch = self.foreign(|rig| {
            rig.queries
                .rest(rig.space.as_mut()?.get_rest_info(&rig.query))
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

    fn hit(&self, touch: &Touch) -> Hit {
        let BoxSettings {
            ground_mask,
            obstacle_mask,
            ..
        } = self.settings;
        let is_ground = obstacle_mask & !ground_mask == 0
            || PhysicsServer3D::singleton().body_get_collision_layer(self.queries.rid(touch))
                & ground_mask
                != 0;
        Hit {
            point: touch.point,
            normal: touch.normal,
            is_ground,
            body: Some(self.queries.body(touch)),
            velocity: self.queries.velocity(touch),
        }
    }
}
