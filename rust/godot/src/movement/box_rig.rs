//! A box with no physics body as the motor's world, through shape queries.

use glam::{Mat3, Vec3};
use godot::classes::{
    BoxShape3D, CollisionObject3D, PhysicsDirectSpaceState3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D,
};
use godot::prelude::*;
use lightfoot_core::movement::bridge::{
    ALIKE, BodyId, GroundRules, Hit, Hull, Outcome, Platform, State, Sweep, World,
};

use super::rig::{Rig, SQUEEZED};
use super::scenery::{self, Platforms, Queries, Touch};
use crate::support::{ToGlam, ToGodotType};

/// The gap that the box keeps, since `cast_motion` ignores whatever it already touches.
const SKIN: f32 = 0.001;
/// How many surfaces it pushes itself out of before one sweep.
const MAX_PUSHES: usize = 8;
const MAX_HOPS: f32 = 1024.0;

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
        let from = self.push_out(from);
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
        let Some((touched_at, touch)) = self.first_touch(from, direction, reach) else {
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

    fn push_out(&mut self, mut centre: Vec3) -> Vec3 {
        for _ in 0..MAX_PUSHES {
            let Some(touch) = self.overlap(centre) else {
                break;
            };
            centre += touch.normal * (SKIN - self.gap(centre, &touch)).max(SKIN / 4.0);
        }
        centre
    }

    fn aim(&mut self, centre: Vec3, motion: Vec3, margin: f32) {
        self.query
            .set_transform(Transform3D::new(self.rotation.godot(), centre.godot()));
        self.query.set_motion(motion.godot());
        self.query.set_margin(margin);
    }

    /// The first surface that faces the motion, and a distance at which the box is in it.
    fn first_touch(&mut self, from: Vec3, direction: Vec3, reach: f32) -> Option<(f32, Touch)> {
        self.aim(from, direction * reach, 0.0);
        let shares = self.space.as_mut()?.cast_motion(&self.query);
        let &[safe, blocked] = shares.as_slice() else {
            return None;
        };
        if safe >= 1.0 {
            return None;
        }
        // A cast also stops at what it only grazes. From there, short hops find the real obstacle.
        let hop = (self.half_size.min_element() / 4.0).max(reach / MAX_HOPS);
        let mut distance = reach * blocked;
        loop {
            let touch = self.overlap(from + direction * distance);
            match touch.filter(|touch| touch.normal.dot(direction) < -1e-3) {
                Some(touch) => return Some((distance, touch)),
                None if distance < reach => distance = (distance + hop).min(reach),
                None => return None,
            }
        }
    }

    /// The deepest surface within half the skin.
    fn overlap(&mut self, centre: Vec3) -> Option<Touch> {
        self.aim(centre, Vec3::ZERO, SKIN / 2.0);
        self.foreign(|rig| {
            rig.queries
                .rest(rig.space.as_mut()?.get_rest_info(&rig.query))
        })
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
