//! Keeps CharacterBody3D's own queries true: `is_on_floor()`, walls, normals and slide collisions.
//!
//! Only `move_and_slide` can set those. In open space and on level ground one call to it also
//! proves that the planned motion is free, and is all that the tick costs. Elsewhere the motor
//! finds the position with sweeps, and the call is made for its records alone. Either way the
//! position is the motor's, so nothing that the engine remembers can change a replay.

use glam::Vec3;
use godot::classes::Engine;
use godot::classes::character_body_3d::MotionMode;
use godot::prelude::*;
use lightfoot_core::movement::bridge::{ALIKE, Outcome};

use super::direct_body::DirectBody;
use super::floor_snap::{self, Contact};
use crate::support::{ToGlam, ToGodotType};

/// How far the engine's own result may be from the plan for the way to count as free.
const AGREEMENT: f32 = 0.002;
/// The cosine of the most that the engine's floor normal may differ from one that was felt.
const SAME_CONTACT: f32 = 0.95;
/// How far from the plane of that contact the engine's own landing may end.
const SAME_LANDING: f32 = 0.01;

pub(crate) struct BodyView {
    body: DirectBody,
    basis: Basis,
    /// Where the tick began, and where the node is now.
    origin: Vec3,
    position: Vec3,
    /// The engine has made this tick's motion against the real world.
    has_slid: bool,
    /// That motion was through the air, and met something.
    has_landed: bool,
    /// The records already say that the tick ends on the floor here.
    confirmed: Option<Vec3>,
}

impl BodyView {
    pub fn new(body: DirectBody) -> Self {
        Self {
            body,
            basis: Basis::IDENTITY,
            origin: Vec3::ZERO,
            position: Vec3::ZERO,
            has_slid: false,
            has_landed: false,
            confirmed: None,
        }
    }

    pub fn begin(&mut self, start: Transform3D) {
        let origin = start.origin.glam();
        self.basis = start.basis;
        (self.origin, self.position, self.has_slid) = (origin, origin, false);
        (self.has_landed, self.confirmed) = (false, None);
    }

    /// `floor` is the normal that the ground has to have, if there has to be ground.
    pub fn glide(&mut self, from: Vec3, motion: Vec3, floor: Option<Vec3>) -> bool {
        if self.body.is_on_floor() != floor.is_some() {
            self.place(from);
            self.show_floor(floor.is_some(), 0.0);
        }
        let collided = self.slide(from, motion);
        (self.has_slid, self.has_landed) = (true, collided && floor.is_none());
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

    /// Whether the engine finds `contact` too. If so, the records are left as a tick that ends at
    /// `end` needs them.
    pub fn confirm(&mut self, end: Vec3, contact: &Contact) -> bool {
        let body = self.body;
        // The records of a landing are worth keeping.
        if !self.has_landed {
            self.pass_through(self.origin, end - self.origin);
            self.has_slid = false;
        }
        let is_found = if body.is_on_floor() {
            (self.position - contact.rest).dot(contact.normal).abs() < contact.gap + SAME_LANDING
        } else {
            floor_snap::onto(body, self.basis, contact);
            self.position = body.get_global_position().glam();
            body.is_on_floor()
        };
        let is_same = || body.get_floor_normal().glam().dot(contact.normal) > SAME_CONTACT;
        self.confirmed = (is_found && is_same()).then_some(end);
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
            let at = Transform3D::new(self.basis, position.godot());
            floor_snap::down(self.body, at, hover);
            self.position = self.body.get_global_position().glam();
        } else {
            self.pass_through(position, Vec3::ZERO);
        }
        self.place(position);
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
