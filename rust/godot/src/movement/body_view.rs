//! Keeps CharacterBody3D's own queries true: `is_on_floor()`, walls, normals and slide collisions.
//!
//! Only `move_and_slide` can set those. In open space and on level ground one call to it also
//! proves that the planned motion is free, and is all that the tick costs. Elsewhere the motor
//! finds the position with sweeps, and the call is made for its records alone. Either way the
//! position is the motor's, so nothing that the engine remembers can change a replay.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use godot::classes::Engine;
use godot::classes::character_body_3d::MotionMode;
use godot::prelude::*;
use lightfoot_core::movement::bridge::{ALIKE, Outcome};

use super::direct_body::DirectBody;
use crate::support::{ToGlam, ToGodotType};

/// How far the engine's own result may be from the plan for the way to count as free.
const AGREEMENT: f32 = 0.002;
/// How far past the known ground to look for it.
const SNAP_MARGIN: f32 = 0.02;
/// A shorter snap is cheaper, so a body that starts clear of the ground tries this margin first.
const FIRST_SNAP_MARGIN: f32 = 0.015;
/// The cosine of the most that a snap's normal may differ from one that was felt.
const SAME_CONTACT: f32 = 0.95;
/// The cosine of the angle within which a snap meets a floor head on, and the tangent that avoids it.
const HEAD_ON: f32 = 0.92;
const SLANT: f32 = 0.5;
/// Stair edges and wedges hold the mover, though they are too steep for a floor.
const ANY_SLOPE: f64 = FRAC_PI_2 - 0.02;

pub(super) struct BodyView {
    body: DirectBody,
    /// Where the tick began, and where the node is now.
    origin: Vec3,
    position: Vec3,
    /// The engine has made this tick's motion against the real world.
    has_slid: bool,
    /// The records already say that the tick ends on the floor here.
    confirmed: Option<Vec3>,
}

impl BodyView {
    pub fn new(body: DirectBody) -> Self {
        Self {
            body,
            origin: Vec3::ZERO,
            position: Vec3::ZERO,
            has_slid: false,
            confirmed: None,
        }
    }

    pub fn begin(&mut self, origin: Vec3) {
        (self.origin, self.position, self.has_slid) = (origin, origin, false);
        self.confirmed = None;
    }

    /// `floor` is the normal that the ground has to have, if there has to be ground.
    pub fn glide(&mut self, from: Vec3, motion: Vec3, floor: Option<Vec3>) -> bool {
        if self.body.is_on_floor() != floor.is_some() {
            self.place(from);
            self.show_floor(floor.is_some(), 0.0);
        }
        let collided = self.slide(from, motion);
        self.has_slid = true;
        let body = self.body;
        let agrees = self.position.distance(from + motion) < AGREEMENT;
        match floor {
            None => agrees && !collided && !body.is_on_floor(),
            Some(up) => {
                agrees
                    && body.is_on_floor_only()
                    && body.get_floor_normal().glam().dot(up) > ALIKE
                    && body.get_platform_velocity() == Vector3::ZERO
                    && body.get_platform_angular_velocity() == Vector3::ZERO
            }
        }
    }

    /// Whether there is ground with `normal` at most `gap` under `rest`. If so, the records are
    /// left as a tick that ends at `end` needs them.
    pub fn confirm(&mut self, end: Vec3, rest: Vec3, gap: f32, normal: Vec3) -> bool {
        self.pass_through(self.origin, end - self.origin);
        self.has_slid = false;
        self.place(rest);
        if gap > 0.0 {
            self.snap(&[(ANY_SLOPE, gap + FIRST_SNAP_MARGIN)]);
        } else {
            self.snap_in_place(normal);
        }
        if !self.body.is_on_floor() {
            self.snap(&[(ANY_SLOPE, gap + SNAP_MARGIN)]);
        }
        let is_same = || self.body.get_floor_normal().glam().dot(normal) > SAME_CONTACT;
        self.confirmed = (self.body.is_on_floor() && is_same()).then_some(end);
        self.confirmed.is_some()
    }

    /// Whether the body is at a place that was felt to be free, and confirmed.
    pub fn stands_as_felt(&self) -> bool {
        self.is_confirmed_at(self.position)
    }

    fn is_confirmed_at(&self, position: Vec3) -> bool {
        self.confirmed
            .is_some_and(|end| end.distance(position) < AGREEMENT)
    }

    pub fn publish(&mut self, outcome: &Outcome, grounded: bool) {
        let is_confirmed = grounded && self.is_confirmed_at(outcome.position);
        if outcome.glided || !outcome.collided && is_confirmed {
            return self.place(outcome.position);
        }
        if !outcome.collided {
            self.pass_through(self.origin, outcome.position - self.origin);
        } else if !self.has_slid {
            self.slide(outcome.start, outcome.motion);
        }
        self.place(outcome.position);
        self.show_floor(grounded, outcome.hover);
    }

    pub fn restore_floor(&mut self, grounded: bool, hover: f32) {
        self.pass_through(self.origin, Vec3::ZERO);
        self.show_floor(grounded, hover);
    }

    fn place(&mut self, position: Vec3) {
        if position != self.position {
            self.body.set_global_position(position.godot());
            self.position = position;
        }
    }

    fn show_floor(&mut self, grounded: bool, hover: f32) {
        if self.body.is_on_floor() == grounded {
            return;
        }
        let position = self.position;
        if grounded {
            self.snap(&[(ANY_SLOPE, hover + SNAP_MARGIN), (PI, hover + 0.5)]);
        } else {
            self.pass_through(position, Vec3::ZERO);
        }
        self.place(position);
    }

    /// Finds a floor that is within the margin already. The snap's cast costs less if it stops
    /// short, which it does when it meets the floor at a slant.
    fn snap_in_place(&mut self, normal: Vec3) {
        let own = self.body.get_up_direction();
        let up = own.glam();
        // The engine normalises what it is given, and would not give any other back exactly.
        let slants = normal.dot(up) > HEAD_ON && up.length_squared() == 1.0;
        if slants {
            let lean = normal.reject_from_normalized(up);
            let aside = lean.normalize_or(up.any_orthonormal_vector());
            self.body.set_up_direction((up - aside * SLANT).godot());
        }
        self.snap(&[(ANY_SLOPE, 0.0)]);
        if slants {
            self.body.set_up_direction(own);
        }
    }

    /// Tries floor snaps, each with a steepest angle and a length, until one finds a floor.
    fn snap(&mut self, tries: &[(f64, f32)]) {
        let body = self.body;
        let (own_angle, own_length) = (body.get_floor_max_angle(), body.get_floor_snap_length());
        for &(angle, length) in tries {
            body.set_floor_max_angle(angle);
            body.set_floor_snap_length(length.into());
            body.apply_floor_snap();
        }
        body.set_floor_max_angle(own_angle);
        body.set_floor_snap_length(own_length);
        self.position = body.get_global_position().glam();
    }

    /// A move that meets nothing. It clears the contacts, and sets `get_real_velocity()`.
    fn pass_through(&mut self, from: Vec3, motion: Vec3) {
        let mask = self.body.get_collision_mask();
        self.body.set_collision_mask(0);
        // A grounded body would go on to look for the floor.
        let mode = self.body.get_motion_mode();
        self.body.set_motion_mode(MotionMode::FLOATING.ord().into());
        self.slide(from, motion);
        self.body.set_motion_mode(mode);
        self.body.set_collision_mask(mask);
    }

    fn slide(&mut self, from: Vec3, motion: Vec3) -> bool {
        self.place(from);
        self.confirmed = None;
        let body = self.body;
        // `move_and_slide` takes no delta: it picks one by where it is called from.
        let delta = if Engine::singleton().is_in_physics_frame() {
            body.get_physics_process_delta_time()
        } else {
            body.get_process_delta_time()
        };
        body.set_velocity(if delta > 0.0 {
            (motion / delta as f32).godot()
        } else {
            Vector3::ZERO
        });
        // The motor has done the riding.
        let carriers = body.get_platform_floor_layers();
        body.set_platform_floor_layers(0);
        let walls = body.get_platform_wall_layers();
        body.set_platform_wall_layers(0);
        let collided = body.move_and_slide();
        body.set_platform_wall_layers(walls);
        body.set_platform_floor_layers(carriers);
        self.position = body.get_global_position().glam();
        collided
    }
}
