//! A CharacterBody3D as a mover's collider.

mod crouch;
mod faces;
mod parts;
mod push;
mod records;

use glam::{BVec3, Vec3};
use godot::classes::CharacterBody3D;
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::classes::physics_server_3d::BodyAxis;
use godot::prelude::*;
use lightfoot_core::collision::{ALIKE, BodyId, Contacts, GroundRules, Hull, OnLeave};
use lightfoot_core::movement::bridge::{Outcome, Stance, State};

pub(crate) use self::crouch::can_shrink;
use self::parts::PartReader;
use self::records::Records;
use super::box_probe::BoxProbe;
use super::collider::ColliderKind;
use super::outline::Outline;
use super::query::Query;
use super::quirks::{Misses, Quirks};
use super::server;
use super::shapes;
use super::shapes::placed_shapes;
use crate::ffi::Direct;
use crate::support::{ToGlam, ToGodotType};

/// Godot's default `safe_margin`. The engines cannot keep a smaller one.
const LEAST_MARGIN: f32 = 0.001;

pub(crate) struct Body {
    pub push_force: f32,
    node: Gd<CharacterBody3D>,
    direct: Direct<CharacterBody3D>,
    records: Records,
    parts: PartReader,
    quirks: Quirks,
    /// The first shape's full height in its own space, while it is shorter.
    standing_height: Option<f32>,
}

impl Body {
    /// Whether a slide that ended `at` a place has gone into something, where the engine `misses` that.
    fn has_slid_in(&mut self, query: &mut Query, misses: Misses, at: Vec3) -> bool {
        if misses.with(&query.parts) {
            self.hull(query);
            !query.overlap(at).is_empty()
        } else {
            query.boxes.is_some() && {
                self.hull(query);
                query.missed_box(at).is_some()
            }
        }
    }
}

impl ColliderKind for Body {
    fn new(node: &Gd<Node3D>) -> (Self, Query) {
        let body = node.clone().cast::<CharacterBody3D>();
        let (rid, quirks) = (body.get_rid(), Quirks::current());
        let mut query = Query::new(node.clone(), rid);
        query.boxes = quirks.errs_at_box_corners.then(|| BoxProbe::new(rid));
        query.loses_floors = quirks.loses_floors;
        let body = Self {
            push_force: 0.0,
            direct: Direct::new(&body),
            records: Records::new(&body),
            parts: PartReader::default(),
            quirks,
            node: body,
            standing_height: None,
        };
        (body, query)
    }

    fn up(&self) -> Vec3 {
        self.direct.get_up_direction().glam().normalize_or(Vec3::Y)
    }

    fn begin(&mut self, start: Transform3D, _query: &mut Query) -> GroundRules {
        let body = &self.direct;
        let locks = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
        let skin = body.get_safe_margin().max(LEAST_MARGIN) * self.quirks.skin;
        self.records.begin(start.origin.glam(), skin);
        GroundRules {
            up: self.up(),
            max_slope: body.get_floor_max_angle(),
            snap_length: body.get_floor_snap_length(),
            skin,
            speed_along_slopes: body.is_floor_constant_speed_enabled(),
            slips: !body.is_floor_stop_on_slope_enabled(),
            scrambles: !body.is_floor_block_on_wall_enabled(),
            locked_axes: BVec3::from_array(locks.map(|axis| body.get_axis_lock(axis.ord().into()))),
            ground_layers: u32::MAX,
            carrying_wall_layers: body.get_platform_wall_layers(),
            // The engine takes any number, and treats an unknown one as the first.
            on_leave: match PlatformOnLeave::try_from_ord(body.get_platform_on_leave() as i32) {
                Some(PlatformOnLeave::ADD_UPWARD_VELOCITY) => OnLeave::KeepUnlessDownward,
                Some(PlatformOnLeave::DO_NOTHING) => OnLeave::KeepNothing,
                _ => OnLeave::KeepAll,
            },
        }
    }

    fn measure(&mut self, query: &mut Query) -> Hull {
        query.mask = self.direct.get_collision_mask();
        self.parts
            .read(&self.direct, query.test.basis, &mut query.parts);
        let mut hull = shapes::hull(&query.parts, query.up);
        if let Some(sizes) = query
            .parts
            .first()
            .and_then(|it| crouch::sizes(it, query.up))
        {
            hull.standing_height = self.standing_height.unwrap_or(sizes.height) * sizes.scale;
            hull.least_height = sizes.least_height * sizes.scale;
        }
        hull
    }

    fn resize(&mut self, stance: Stance) {
        self.standing_height = crouch::resize(&self.node, stance);
        server::await_changes(self.node.get_rid());
    }

    fn carrying_layers(&self) -> u32 {
        self.direct.get_platform_floor_layers()
    }

    fn flies_freely(&mut self, query: &mut Query, from: Vec3, motion: Vec3) -> bool {
        self.records.flies_freely(from, motion)
            && !self.has_slid_in(query, self.quirks.in_the_air, from + motion)
    }

    fn walks_freely(
        &mut self,
        query: &mut Query,
        from: Vec3,
        motion: Vec3,
        normal: Vec3,
    ) -> Option<BodyId> {
        let misses = self.quirks.on_the_ground;
        (!misses.with(&query.parts) || normal.dot(query.up) > ALIKE).then_some(())?;
        let floor = self.records.walks_freely(from, motion, normal)?;
        (!self.has_slid_in(query, misses, from + motion)).then_some(floor)
    }

    fn faces_met(
        &mut self,
        query: &mut Query,
        from: Vec3,
        motion: Vec3,
        is_grounded: bool,
    ) -> Option<(Contacts, Vec3)> {
        let end = self
            .records
            .slides(from, motion, is_grounded.then_some(query.up))?;
        let mut faces = faces::walls(&self.direct, query, from, motion)?;
        let mut misses = self.quirks.in_the_air;
        if is_grounded {
            faces.try_push(faces::floor(query, from, end)?).ok()?;
            misses = self.quirks.on_the_ground;
        }
        // The engine may end a slide a little nearer to a wall than the motor would.
        let deepest = -query.test.margin;
        let is_sunk =
            misses.with(&query.parts) && query.overlap(end).iter().any(|it| it.gap < deepest);
        (!is_sunk).then_some((faces, end))
    }

    fn finish(&mut self, outcome: &Outcome, state: &State, delta: f64) {
        self.records.finish(outcome, state.is_grounded());
        if self.push_force > 0.0 && outcome.collided {
            let delta = delta as f32;
            push::push(&self.node, outcome.motion / delta, self.push_force * delta);
        }
    }

    fn publish(&self) {
        server::publish(self.node.get_rid(), self.direct.get_global_transform());
    }

    fn shown_velocity(&self) -> Option<Vector3> {
        Some(self.direct.get_velocity())
    }

    fn show_velocity(&mut self, velocity: Vec3) {
        self.direct.set_velocity(velocity.godot());
    }

    fn outline(&self) -> Outline {
        let global = self.node.get_global_transform();
        let shapes = placed_shapes(&self.node).map(|(shape, place)| (shape, global * place));
        Outline {
            shapes: shapes.collect(),
            mask: self.direct.get_collision_mask(),
        }
    }

    fn remembers(&self, state: &State) -> bool {
        self.direct.is_on_floor() == state.is_grounded()
    }

    fn restore(&mut self, query: &mut Query, state: &State) {
        // A disabled body has no space to be moved in. Its next step brings its records in line.
        if !server::is_in_space(self.node.get_rid()) {
            return;
        }
        let (transform, hover) = (self.node.get_transform(), self.measure(query).radius);
        self.records.restore(state.is_grounded(), hover);
        // Moves by global position round the local one.
        self.node.set_transform(transform);
    }
}
