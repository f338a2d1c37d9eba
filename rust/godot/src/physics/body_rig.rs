//! A CharacterBody3D as the motor's world.

use glam::{BVec3, Vec3};
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::classes::physics_server_3d::BodyAxis;
use godot::classes::{CharacterBody3D, PhysicsDirectSpaceState3D};
use godot::prelude::*;
use lightfoot_core::movement::bridge::{
    BodyId, GroundRules, Hit, Hull, OnLeave, Outcome, Platform, Stance, State, Sweep, World,
};

use super::blind_spots::{self, BlindSpots};
use super::body_sweeper::BodySweeper;
use super::body_view::BodyView;
use super::collider::Collider;
use super::direct_body::DirectBody;
use super::feeler::Feeler;
use super::floor_snap::Contact;
use super::probe::Site;
use super::push;
use super::quirks::Quirks;
use super::rig::Rig;
use super::scenery::{self, Platforms, Queries};
use crate::support::{self, ToGlam, ToGodotType};

pub(crate) struct BodyRig {
    pub push_force: f32,
    node: Gd<Node3D>,
    body: Gd<CharacterBody3D>,
    direct: DirectBody,
    quirks: Quirks,
    blind_spots: BlindSpots,
    view: BodyView,
    collider: Collider,
    platforms: Platforms,
    queries: Queries,
    sweeper: BodySweeper,
    feeler: Feeler,
    tick: TickFacts,
}

/// Read once a tick, the dearer ones only when they are needed.
#[derive(Default)]
struct TickFacts {
    start: Transform3D,
    rules: GroundRules,
    hull: Option<Hull>,
    platform: Option<(BodyId, Platform)>,
    space: Option<Gd<PhysicsDirectSpaceState3D>>,
}

impl TickFacts {
    fn space(&mut self, node: &Gd<Node3D>) -> Option<&mut Gd<PhysicsDirectSpaceState3D>> {
        if self.space.is_none() {
            self.space = scenery::space_of(node);
        }
        self.space.as_mut()
    }

    fn site(&mut self, node: &Gd<Node3D>, body: DirectBody) -> Option<Site<'_>> {
        let mask = body.get_collision_mask();
        self.space(node).map(|space| Site { space, mask })
    }
}

impl Rig for BodyRig {
    fn new(node: Gd<Node3D>) -> Self {
        let body = node.clone().cast::<CharacterBody3D>();
        let rid = body.get_rid();
        // SAFETY: the node owns its rig.
        let direct = unsafe { DirectBody::new(&body) };
        let mut queries = Queries::new();
        queries.ray.set_exclude(&array![rid]);
        Self {
            push_force: 0.0,
            quirks: Quirks::of_project(),
            blind_spots: BlindSpots::new(&body),
            view: BodyView::new(direct),
            direct,
            node,
            body,
            collider: Collider::default(),
            platforms: Platforms::default(),
            queries,
            sweeper: BodySweeper::new(rid, direct),
            feeler: Feeler::new(rid),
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
        let margin = body.get_safe_margin() as f32;
        let rules = GroundRules {
            up: self.up(),
            max_slope: body.get_floor_max_angle() as f32,
            snap_length: body.get_floor_snap_length() as f32,
            skin: margin * self.quirks.rest_gap,
            speed_along_slopes: body.is_floor_constant_speed_enabled(),
            slips: !body.is_floor_stop_on_slope_enabled(),
            scrambles: !body.is_floor_block_on_wall_enabled(),
            rounds_edges: self.quirks.rounds_edges,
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
        (self.sweeper.basis, self.sweeper.skin) = (start.basis, margin);
        self.view.begin(start);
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

    fn is_squeezed(&mut self, at: Vec3) -> bool {
        self.sweeper.is_squeezed(at) || self.is_unseen_inside(at)
    }

    fn may_overlap(&mut self, turned: bool, glided_on_ground: bool) -> bool {
        if turned && !self.collider.is_capsule() {
            return true;
        }
        let is_safe =
            self.view.stands_as_felt() || glided_on_ground && !self.collider.is_cylinder();
        !is_safe && self.is_unseen_inside(self.direct.get_global_position().glam())
    }

    fn escape(&mut self, at: Vec3, start: Vec3) -> Vec3 {
        let places = blind_spots::escapes(at, start, &self.tick.rules);
        let core = self.collider.core(&self.body, self.tick.start.basis);
        core.zip(self.tick.site(&self.node, self.direct))
            .and_then(|(core, site)| self.blind_spots.first_free(site, &core, places))
            .unwrap_or(at)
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
    /// Whether it would be inside something at `at`, though sweeps may not tell.
    fn is_unseen_inside(&mut self, at: Vec3) -> bool {
        self.collider.measure_once(&self.body);
        if self.quirks.sweeps_capsules_well && self.collider.is_capsule() {
            return false;
        }
        let core = self.collider.last_core(&self.body, self.tick.start.basis);
        core.zip(self.tick.site(&self.node, self.direct))
            .is_some_and(|(core, site)| self.blind_spots.is_inside(site, &core, at))
    }
}

impl World for BodyRig {
    fn sweep(&mut self, from: Vec3, motion: Vec3) -> Sweep {
        self.sweeper.sweep(from, motion)
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let mask = self.direct.get_collision_mask() as u32;
        self.queries.ray.set_collision_mask(mask);
        let touch = self
            .queries
            .cast_ray(self.tick.space(&self.node)?, from, to)?;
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
        *hull.get_or_insert_with(|| self.collider.hull(&self.body, start.basis, rules.up))
    }

    fn glide(&mut self, from: Vec3, motion: Vec3, grounded: bool) -> bool {
        self.view
            .glide(from, motion, grounded.then_some(self.tick.rules.up))
    }

    fn feel(&mut self, at: Vec3) -> Option<Hit> {
        let site = self.tick.site(&self.node, self.direct)?;
        let answer = self.feeler.feel(site, &self.collider.capsule?, at);
        let touch = self.queries.rest(answer)?;
        let carries = self.sweeper.carries(|| self.queries.rid(&touch));
        Some(Hit {
            point: touch.point,
            normal: touch.normal,
            is_ground: true,
            body: carries.then(|| self.queries.body(&touch)),
            velocity: self.queries.velocity(&touch),
        })
    }

    fn is_clear(&mut self, at: Vec3) -> bool {
        let site = self.tick.site(&self.node, self.direct);
        site.zip(self.collider.capsule)
            .is_some_and(|(site, capsule)| self.feeler.is_clear(site, &capsule, at))
    }

    fn confirm(&mut self, end: Vec3, rest: Vec3, felt: &Hit) -> bool {
        let (clearance, rules) = (self.quirks.snap_clearance, &self.tick.rules);
        let contact = Contact {
            rest: rest + rules.up * clearance,
            gap: clearance,
            sole: felt.point + felt.normal * rules.skin,
            normal: felt.normal,
        };
        self.view.confirm(end, &contact)
    }

    fn carrying_wall(&mut self, from: Vec3, motion: Vec3) -> Option<(BodyId, Vec3)> {
        self.sweeper.carrying_wall(from, motion)
    }

    fn resize(&mut self, stance: Stance) {
        let basis = if self.node.is_inside_tree() {
            self.node.get_global_basis()
        } else {
            self.node.get_basis()
        };
        let up = self.up();
        self.collider.resize(&self.body, basis, up, stance);
        self.tick.hull = None;
    }

    fn platform(&mut self, body: BodyId) -> Option<Platform> {
        if self.tick.platform.is_none_or(|(known, _)| known != body) {
            self.tick.platform = Some((body, self.platforms.read(body)?));
        }
        self.tick.platform.map(|(_, platform)| platform)
    }

    fn ignore(&mut self, body: Option<BodyId>) {
        self.sweeper.ignore(body);
    }
}
