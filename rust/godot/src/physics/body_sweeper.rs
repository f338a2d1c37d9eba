//! A body's sweeps, and the ways in which the physics engines get them wrong.

use glam::Vec3;
use godot::classes::{PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D};
use godot::prelude::*;
use lightfoot_core::movement::bridge::{BodyId, Hit, Sweep};

use super::direct_body::DirectBody;
use super::rig::SQUEEZED;
use super::scenery::is_in_layers;
use crate::support::{ToGlam, ToGodotType};

const MAX_RECOVERIES: usize = 4;
const SWEEP_CONTACTS: i32 = 4;
/// The most that a test reports. The walls that pinch a box can take up eight.
const ALL_CONTACTS: i32 = 32;
/// More than the coarseness of a cast explains.
const TOO_DEEP: f32 = 0.01;
/// A shorter move cannot get far enough past an edge to hide it.
const LONG_MOVE: f32 = 0.1;
const HOP: f32 = 0.02;
const MAX_HOPS: f32 = 128.0;
const STAGE: f32 = 0.25;
const MAX_STAGES: f32 = 16.0;

pub(crate) struct BodySweeper {
    pub basis: Basis,
    pub skin: f32,
    rid: Rid,
    direct: DirectBody,
    motion: Gd<PhysicsTestMotionParameters3D>,
    result: Gd<PhysicsTestMotionResult3D>,
}

impl BodySweeper {
    pub fn new(rid: Rid, direct: DirectBody) -> Self {
        let mut motion = PhysicsTestMotionParameters3D::new_gd();
        motion.set_max_collisions(SWEEP_CONTACTS);
        Self {
            basis: Basis::IDENTITY,
            skin: 0.0,
            rid,
            direct,
            motion,
            result: PhysicsTestMotionResult3D::new_gd(),
        }
    }

    pub fn sweep(&mut self, from: Vec3, motion: Vec3) -> Sweep {
        let (mut from, mut blocked) = self.test_motion(from, motion);
        if let Some(normal) = blocked.then(|| self.clinging_normal(motion)).flatten() {
            (from, blocked) = self.test_motion(from + normal * 2.0 * self.skin, motion);
        }
        let mut sweep = Sweep {
            end: from + self.result.get_travel().glam(),
            fraction: 1.0,
            ..Sweep::default()
        };
        if blocked && self.is_pinched(motion) {
            sweep = self.hop(sweep.end, motion);
        } else if blocked {
            sweep.fraction = self.result.get_collision_safe_fraction();
            sweep.hits.extend(self.hits().take(sweep.hits.capacity()));
            self.back_out(&mut sweep, motion);
        } else if motion != Vec3::ZERO && sweep.end.distance(from + motion) > self.skin / 4.0 {
            sweep = self.check_way(sweep.end, motion);
        }
        sweep
    }

    fn normal(&self, index: i32) -> Vec3 {
        let normal = self.result.get_collision_normal_ex();
        normal.collision_index(index).done().glam()
    }

    /// Whether the last test did not start at all, for surfaces that the motion only runs along.
    /// Godot Physics would hold a body there for ever.
    fn is_pinched(&self, motion: Vec3) -> bool {
        self.result.get_collision_unsafe_fraction() == 0.0 && self.clinging_normal(motion).is_some()
    }

    /// Moves without a cast, in hops too short to pass anything.
    fn hop(&mut self, from: Vec3, motion: Vec3) -> Sweep {
        let hops = (motion.length() / HOP).ceil().clamp(1.0, MAX_HOPS);
        let piece = motion.clamp_length_max(HOP * MAX_HOPS) / hops;
        let mut sweep = Sweep {
            end: from,
            pinched: true,
            ..Sweep::default()
        };
        while sweep.fraction < hops && sweep.hits.is_empty() {
            sweep.end += piece;
            sweep.fraction += 1.0;
            self.check_end(&mut sweep, piece);
        }
        sweep.fraction /= hops;
        sweep
    }

    /// Checks a move to `end` in stages. From the middle of a mesh nothing is seen, so the end
    /// alone would not do.
    fn check_way(&mut self, end: Vec3, motion: Vec3) -> Sweep {
        let stages = (motion.length() / STAGE).ceil().clamp(1.0, MAX_STAGES);
        let mut sweep = Sweep::default();
        for stage in 1..=stages as u32 {
            let share = stage as f32 / stages;
            (sweep.end, sweep.fraction) = (end - motion * (1.0 - share), 1.0);
            self.check_end(&mut sweep, motion * share);
            sweep.fraction *= share;
            if !sweep.hits.is_empty() {
                break;
            }
        }
        sweep
    }

    /// A body that starts pinched between two surfaces is let through whatever else it meets.
    /// Where that leaves it deep in something, it is taken back.
    fn check_end(&mut self, sweep: &mut Sweep, motion: Vec3) {
        let Some(depth) = self.depth_at(sweep.end) else {
            return;
        };
        let recovery = self.result.get_travel().glam();
        if depth + recovery.length() < TOO_DEEP {
            return;
        }
        let deepest = self.hits().next();
        let least = 1e-3 * motion.length();
        let ahead = self.hits().filter(|hit| -hit.normal.dot(motion) > least);
        sweep.hits.extend(ahead.take(sweep.hits.capacity()));
        let shares = sweep.hits.iter().map(|hit| {
            (depth.max(0.0) + recovery.dot(hit.normal).max(0.0)) / -hit.normal.dot(motion)
        });
        let mut back = shares.fold(0.0, f32::max).min(1.0);
        let normal = -motion.normalize_or_zero();
        let unreported = match recovery.dot(normal) {
            _ if !sweep.hits.is_empty() => None,
            // The push has taken it right out of what it met, and left only the pinching walls.
            pushed if pushed > TOO_DEEP => Some((pushed / motion.length()).min(1.0)),
            // It has gone so far past an edge that the shortest way out is sideways.
            _ => (motion.length() > LONG_MOVE
                && depth > self.depth_at(sweep.end - motion).unwrap_or(0.0) + TOO_DEEP)
                .then_some(1.0),
        };
        if let Some(share) = unreported {
            sweep.hits.extend(deepest.map(|hit| Hit {
                normal,
                is_ground: false,
                ..hit
            }));
            back = share;
        }
        sweep.end -= motion * back;
        sweep.fraction -= back;
    }

    /// How deep a body at `at` is in what it touches, after one push out of it.
    fn depth_at(&mut self, at: Vec3) -> Option<f32> {
        self.motion.set_recovery_as_collision_enabled(true);
        self.motion.set_max_collisions(ALL_CONTACTS);
        let (_, touches) = self.test_motion(at, Vec3::ZERO);
        self.motion.set_max_collisions(SWEEP_CONTACTS);
        self.motion.set_recovery_as_collision_enabled(false);
        touches.then(|| self.result.get_collision_depth() - self.skin)
    }

    /// The contacts of the last test.
    fn hits(&self) -> impl Iterator<Item = Hit> {
        let result = &*self.result;
        (0..result.get_collision_count()).filter_map(move |index| {
            let carries =
                self.carries(|| result.get_collider_rid_ex().collision_index(index).done());
            let id = result.get_collider_id_ex().collision_index(index).done();
            Some(Hit {
                point: result
                    .get_collision_point_ex()
                    .collision_index(index)
                    .done()
                    .glam(),
                normal: self.normal(index).try_normalize()?,
                is_ground: true,
                body: carries.then_some(BodyId(id as i64)),
                velocity: result
                    .get_collider_velocity_ex()
                    .collision_index(index)
                    .done()
                    .glam(),
            })
        })
    }

    /// Whether `platform_floor_layers` lets a body carry this one.
    pub fn carries(&self, body: impl FnOnce() -> Rid) -> bool {
        let carriers = self.direct.get_platform_floor_layers() as u32;
        carriers == u32::MAX || is_in_layers(body(), carriers)
    }

    /// The first body in the way that is in `platform_wall_layers`, and its velocity.
    pub fn carrying_wall(&mut self, from: Vec3, motion: Vec3) -> Option<(BodyId, Vec3)> {
        let carriers = self.direct.get_platform_wall_layers() as u32;
        if carriers == 0 || !self.test_motion(from, motion).1 {
            return None;
        }
        let wall = &*self.result;
        let id = BodyId(wall.get_collider_id() as i64);
        is_in_layers(wall.get_collider_rid(), carriers)
            .then(|| (id, wall.get_collider_velocity().glam()))
    }

    pub fn is_squeezed(&mut self, at: Vec3) -> bool {
        self.depth_at(at).is_some_and(|depth| depth > SQUEEZED)
    }

    pub fn ignore(&mut self, body: Option<BodyId>) {
        self.motion
            .set_exclude_objects(&body.iter().map(|body| body.0).collect::<Array<i64>>());
    }

    /// The normal of a surface that stopped the last test, though the motion only runs along it.
    fn clinging_normal(&self, motion: Vec3) -> Option<Vec3> {
        let direction = motion.try_normalize()?;
        let mut normals = (0..self.result.get_collision_count()).map(|index| self.normal(index));
        normals
            .all(|normal| normal.dot(direction) > -0.01)
            .then(|| self.normal(0))
    }

    /// Godot Physics sometimes lets a cast run deep into a large shape before it stops it. The
    /// contact's depth is right even then, and tells how far back the surface was.
    fn back_out(&self, sweep: &mut Sweep, motion: Vec3) {
        let Some(facing) = sweep.hits.first().map(|hit| -hit.normal.dot(motion)) else {
            return;
        };
        let depth = self.result.get_collision_depth() - self.skin;
        if depth > TOO_DEEP && facing > 0.3 * motion.length() {
            let touching = self.result.get_collision_unsafe_fraction() - depth / facing;
            let fraction = touching.clamp(0.0, sweep.fraction);
            sweep.end -= motion * (sweep.fraction - fraction);
            sweep.fraction = fraction;
        }
    }

    /// Returns where the reported travel starts, and whether it was blocked.
    ///
    /// A test frees an overlapping shape only in part, and Jolt then lets it through everything
    /// that the overlap does not face. So it is repeated from the freer place.
    fn test_motion(&mut self, mut from: Vec3, motion: Vec3) -> (Vec3, bool) {
        self.motion.set_motion(motion.godot());
        self.motion.set_margin(self.skin);
        let mut server = PhysicsServer3D::singleton();
        for tries_left in (0..MAX_RECOVERIES).rev() {
            self.motion
                .set_from(Transform3D::new(self.basis, from.godot()));
            if server
                .body_test_motion_ex(self.rid, &self.motion)
                .result(&self.result)
                .done()
            {
                return (from, true);
            }
            let recovery = self.result.get_travel().glam() - motion;
            if tries_left == 0 || recovery.length() < 4.0 * self.skin {
                break;
            }
            from += recovery;
        }
        (from, false)
    }
}
