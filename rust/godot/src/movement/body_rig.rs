//! A CharacterBody3D as the motor's world.

use glam::{BVec3, Vec3};
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::classes::physics_server_3d::BodyAxis;
use godot::classes::{
    CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsTestMotionParameters3D,
    PhysicsTestMotionResult3D,
};
use godot::prelude::*;
use lightfoot_core::movement::bridge::{
    BodyId, GroundRules, Hit, Hull, OnLeave, Outcome, Platform, Stance, State, Sweep, World,
};

use super::body_view::BodyView;
use super::collider::Collider;
use super::direct_body::DirectBody;
use super::mover::Rig;
use super::push;
use super::scenery::{self, Platforms, Queries};
use crate::support::{self, ToGlam, ToGodotType};

const MAX_RECOVERIES: usize = 4;
/// More than the coarseness of a cast explains.
const TOO_DEEP: f32 = 0.01;

pub(super) struct BodyRig {
    pub push_force: f32,
    node: Gd<Node3D>,
    body: Gd<CharacterBody3D>,
    direct: DirectBody,
    rid: Rid,
    view: BodyView,
    collider: Collider,
    platforms: Platforms,
    queries: Queries,
    motion: Gd<PhysicsTestMotionParameters3D>,
    result: Gd<PhysicsTestMotionResult3D>,
    tick: TickFacts,
}

/// Read once a tick, the dearer ones only when they are needed.
#[derive(Default)]
struct TickFacts {
    start: Transform3D,
    rules: GroundRules,
    hull: Option<Hull>,
    space: Option<Gd<PhysicsDirectSpaceState3D>>,
}

impl Rig for BodyRig {
    fn new(node: Gd<Node3D>) -> Self {
        let body = node.clone().cast::<CharacterBody3D>();
        let rid = body.get_rid();
        // SAFETY: the node owns its rig.
        let direct = unsafe { DirectBody::new(&body) };
        let mut queries = Queries::new();
        queries.ray.set_exclude(&array![rid]);
        let mut motion = PhysicsTestMotionParameters3D::new_gd();
        motion.set_max_collisions(Sweep::default().hits.capacity() as i32);
        Self {
            push_force: 0.0,
            view: BodyView::new(direct),
            direct,
            node,
            body,
            rid,
            collider: Collider::default(),
            platforms: Platforms::default(),
            queries,
            motion,
            result: PhysicsTestMotionResult3D::new_gd(),
            tick: TickFacts::default(),
        }
    }

    fn node(&self) -> &Gd<Node3D> {
        &self.node
    }

    fn up(&self) -> Vec3 {
        self.direct.get_up_direction().glam().normalize_or(Vec3::Y)
    }

    fn begin(&mut self, start: Transform3D) -> GroundRules {
        let body = self.direct;
        let locks = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
        let rules = GroundRules {
            up: self.up(),
            max_slope: body.get_floor_max_angle() as f32,
            snap_length: body.get_floor_snap_length() as f32,
            skin: body.get_safe_margin() as f32,
            speed_along_slopes: body.is_floor_constant_speed_enabled(),
            locked_axes: BVec3::from_array(locks.map(|axis| body.get_axis_lock(axis.ord().into()))),
            on_leave: match PlatformOnLeave::from_ord(body.get_platform_on_leave() as i32) {
                PlatformOnLeave::ADD_VELOCITY => OnLeave::KeepAll,
                PlatformOnLeave::DO_NOTHING => OnLeave::KeepNothing,
                _ => OnLeave::KeepUnlessDownward,
            },
        };
        self.tick = TickFacts {
            start,
            rules,
            ..TickFacts::default()
        };
        self.view.begin(start.origin.glam());
        rules
    }

    fn finish(&mut self, outcome: &Outcome, state: &State, delta: f64) {
        self.view.publish(outcome, state.is_grounded());
        if self.push_force > 0.0 && outcome.collided {
            push::push(
                &self.body,
                outcome.motion / delta as f32,
                self.push_force * delta as f32,
            );
        }
    }

    fn may_overlap(&mut self, turned: bool) -> bool {
        // Godot Physics' casts sometimes miss with a cylinder.
        self.collider.is_cylinder() || turned && !self.collider.is_capsule()
    }

    fn shown_velocity(&self) -> Option<Vector3> {
        Some(self.direct.get_velocity())
    }

    fn show_velocity(&mut self, velocity: Vec3) {
        self.direct.set_velocity(velocity.godot());
    }

    fn restore(&mut self, state: &State) {
        // Otherwise the next step sees to it.
        if !support::world_is_locked() && !support::in_editor() {
            self.begin(self.node.get_global_transform());
            let hover = self.hull().radius;
            let transform = self.node.get_transform();
            self.view.restore_floor(state.is_grounded(), hover);
            // Moves by global position round the local one.
            self.node.set_transform(transform);
        }
    }
}

impl BodyRig {
    /// Godot Physics sometimes lets a cast run deep into a large shape before it stops it. The
    /// contact's depth is right even then, and tells how far back the surface was.
    fn back_out(&self, sweep: &mut Sweep, motion: Vec3) {
        let Some(facing) = sweep.hits.first().map(|hit| -hit.normal.dot(motion)) else {
            return;
        };
        let depth = self.result.get_collision_depth() - self.tick.rules.skin;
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
        self.motion.set_margin(self.tick.rules.skin);
        let mut server = PhysicsServer3D::singleton();
        for tries_left in (0..MAX_RECOVERIES).rev() {
            self.motion
                .set_from(Transform3D::new(self.tick.start.basis, from.godot()));
            if server
                .body_test_motion_ex(self.rid, &self.motion)
                .result(&self.result)
                .done()
            {
                return (from, true);
            }
            let recovery = self.result.get_travel().glam() - motion;
            if tries_left == 0 || recovery.length() < 4.0 * self.tick.rules.skin {
                break;
            }
            from += recovery;
        }
        (from, false)
    }
}

impl World for BodyRig {
    fn sweep(&mut self, from: Vec3, motion: Vec3) -> Sweep {
        let (from, blocked) = self.test_motion(from, motion);
        let result = &self.result;
        let mut sweep = Sweep {
            end: from + result.get_travel().glam(),
            fraction: 1.0,
            ..Sweep::default()
        };
        if !blocked {
            return sweep;
        }
        sweep.fraction = result.get_collision_safe_fraction();
        let carriers = self.direct.get_platform_floor_layers() as u32;
        let hits = (0..result.get_collision_count()).filter_map(|index| {
            let carries = carriers == u32::MAX || {
                let rid = result.get_collider_rid_ex().collision_index(index).done();
                PhysicsServer3D::singleton().body_get_collision_layer(rid) & carriers != 0
            };
            let id = result.get_collider_id_ex().collision_index(index).done();
            Some(Hit {
                point: result
                    .get_collision_point_ex()
                    .collision_index(index)
                    .done()
                    .glam(),
                normal: result
                    .get_collision_normal_ex()
                    .collision_index(index)
                    .done()
                    .glam()
                    .try_normalize()?,
                is_ground: true,
                body: carries.then_some(BodyId(id as i64)),
                velocity: result
                    .get_collider_velocity_ex()
                    .collision_index(index)
                    .done()
                    .glam(),
            })
        });
        sweep.hits.extend(hits.take(sweep.hits.capacity()));
        self.back_out(&mut sweep, motion);
        sweep
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        if self.tick.space.is_none() {
            self.tick.space = scenery::space_of(&self.node);
            self.queries
                .ray
                .set_collision_mask(self.body.get_collision_mask());
        }
        let touch = self.queries.cast_ray(self.tick.space.as_mut()?, from, to)?;
        Some(Hit {
            point: touch.point,
            normal: touch.normal,
            is_ground: true,
            body: None,
            velocity: Vec3::ZERO,
        })
    }

    fn hull(&mut self) -> Hull {
        let TickFacts {
            start, rules, hull, ..
        } = &mut self.tick;
        *hull.get_or_insert_with(|| self.collider.hull(&self.node, start.basis, rules.up))
    }

    fn glide(&mut self, from: Vec3, motion: Vec3, grounded: bool) -> bool {
        self.view
            .glide(from, motion, grounded.then_some(self.tick.rules.up))
    }

    fn is_squeezed(&mut self, at: Vec3, depth: f32) -> bool {
        self.motion.set_recovery_as_collision_enabled(true);
        let (_, touches) = self.test_motion(at, Vec3::ZERO);
        self.motion.set_recovery_as_collision_enabled(false);
        touches && self.result.get_collision_depth() - self.tick.rules.skin > depth
    }

    fn resize(&mut self, stance: Stance) {
        let basis = if self.node.is_inside_tree() {
            self.node.get_global_basis()
        } else {
            self.node.get_basis()
        };
        let up = self.up();
        self.collider.resize(&self.node, basis, up, stance);
        self.tick.hull = None;
    }

    fn platform(&mut self, body: BodyId) -> Option<Platform> {
        self.platforms.read(body)
    }

    fn ignore(&mut self, body: Option<BodyId>) {
        self.motion
            .set_exclude_objects(&body.iter().map(|body| body.0).collect::<Array<i64>>());
    }
}
