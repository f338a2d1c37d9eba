//! Keeps CharacterBody3D's own queries true: `is_on_floor()`, walls, normals and slide collisions.
//!
//! Only `move_and_slide` and a floor snap can set those, and both move the node. In open air and on
//! even ground one `move_and_slide` also proves that the planned motion is free, and along flat
//! walls it finds them. Elsewhere the calls are made for their records alone. Either way the
//! position is the motor's, so nothing that the engine remembers can change a replay.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, Engine};
use godot::prelude::*;
use lightfoot_core::collision::{ALIKE, BEVEL, BodyId, SLACK};
use lightfoot_core::movement::bridge::Outcome;

use crate::ffi::Direct;
use crate::physics::server;
use crate::support::{ToGlam, ToGodotType};

/// The engine could take a longer move through a thin wall, and report nothing.
const LONGEST_SHORTCUT: f32 = 0.25;
/// A walk leans into the floor by this share, since Jolt reports only what faces the motion.
const LEAN: f32 = 5e-4;
/// Stair edges and wedges hold the mover, though they are too steep for a floor.
const ANY_SLOPE: f32 = FRAC_PI_2 - 0.02;
/// A push can leave the mover this far above its ground until the next step.
const FAR: f32 = 0.5;

pub(super) struct Records {
    body: Direct<CharacterBody3D>,
    engine: Direct<Engine>,
    rid: Rid,
    skin: f32,
    /// Where the step began, and where the node is now.
    origin: Vec3,
    position: Vec3,
    /// The engine has made this step's motion against the real world.
    has_slid: bool,
}

impl Records {
    pub fn new(body: &Gd<CharacterBody3D>) -> Self {
        Self {
            body: Direct::new(body),
            engine: Direct::new(&Engine::singleton()),
            rid: body.get_rid(),
            skin: 0.0,
            origin: Vec3::ZERO,
            position: Vec3::ZERO,
            has_slid: false,
        }
    }

    pub fn begin(&mut self, origin: Vec3, skin: f32) {
        (self.origin, self.position, self.skin, self.has_slid) = (origin, origin, skin, false);
    }

    pub fn flies_freely(&mut self, from: Vec3, motion: Vec3) -> bool {
        self.tries(from, motion) == Some(0) && !self.body.is_on_floor()
    }

    pub fn walks_freely(&mut self, from: Vec3, motion: Vec3, normal: Vec3) -> Option<BodyId> {
        let collisions = self.tries(from, leaning(motion, normal))?;
        let body = &self.body;
        let is_even = collisions == 1
            && body.is_on_floor_only()
            && body.get_floor_normal().glam().dot(normal) > ALIKE;
        let floor = is_even.then(|| body.get_last_slide_collision())??;
        Some(BodyId(floor.get_collider_id(0)))
    }

    /// Where a slide along whatever is in the way ends. `floor` is the normal of the ground.
    pub fn slides(&mut self, from: Vec3, motion: Vec3, floor: Option<Vec3>) -> Option<Vec3> {
        // The motor slides along a wall at any angle.
        let own_angle = self.body.get_wall_min_slide_angle();
        self.body.set_wall_min_slide_angle(0.0);
        let end = self.attempt(from, leaning(motion, floor.unwrap_or_default()));
        self.body.set_wall_min_slide_angle(own_angle);
        end.filter(|_| self.body.is_on_floor() == floor.is_some())
    }

    /// The number of slide collisions, if the engine ends where the plan does.
    fn tries(&mut self, from: Vec3, motion: Vec3) -> Option<i64> {
        let agrees = self.attempt(from, motion)?.distance(from + motion) < self.skin;
        agrees.then(|| self.body.get_slide_collision_count())
    }

    /// Where the engine ends. After a ride it is not asked, since its real velocity would leave the
    /// ride out.
    fn attempt(&mut self, from: Vec3, motion: Vec3) -> Option<Vec3> {
        if from != self.origin || motion.length() > LONGEST_SHORTCUT {
            return None;
        }
        // A body that stops on slopes undoes a push of under 2 mm, which would hide an overlap.
        let stops = self.body.is_floor_stop_on_slope_enabled();
        self.body.set_floor_stop_on_slope_enabled(false);
        self.slide(from, motion);
        self.body.set_floor_stop_on_slope_enabled(stops);
        self.has_slid = true;
        Some(self.position)
    }

    pub fn finish(&mut self, outcome: &Outcome, grounded: bool) {
        if !outcome.took_shortcut && !outcome.collided {
            self.pass_through(self.origin, outcome.position - self.origin);
        } else if !self.has_slid {
            self.slide(outcome.start, outcome.motion);
        }
        let rest = outcome.position - self.body.get_up_direction().glam() * outcome.hover;
        self.show_floor(grounded, rest, 0.0);
        self.place(outcome.position);
    }

    pub fn restore(&mut self, grounded: bool, hover: f32) {
        self.pass_through(self.origin, Vec3::ZERO);
        self.show_floor(grounded, self.origin, hover);
    }

    /// The ground, if there is any, is at most `hover` below `at`.
    fn show_floor(&mut self, grounded: bool, at: Vec3, hover: f32) {
        if self.body.is_on_floor() == grounded {
            return;
        } else if !grounded {
            return self.pass_through(at, Vec3::ZERO);
        }
        let (own_angle, own_length) = (
            self.body.get_floor_max_angle(),
            self.body.get_floor_snap_length(),
        );
        self.place(at);
        for (angle, reach) in [(ANY_SLOPE, 2.0 * SLACK), (PI, FAR)] {
            self.body.set_floor_max_angle(angle);
            self.body.set_floor_snap_length(hover + self.skin + reach);
            self.body.apply_floor_snap();
        }
        // A snap heeds four contacts, and in a tight place they can all be with walls.
        for sunk in [0.0, hover + BEVEL] {
            if !self.body.is_on_floor() {
                self.slide(at - self.body.get_up_direction().glam() * sunk, Vec3::ZERO);
            }
        }
        self.body.set_floor_max_angle(own_angle);
        self.body.set_floor_snap_length(own_length);
        self.position = self.body.get_global_position().glam();
    }

    /// A move that meets nothing. It clears the contacts, and sets `get_real_velocity()`.
    fn pass_through(&mut self, from: Vec3, motion: Vec3) {
        let (mask, mode) = (self.body.get_collision_mask(), self.body.get_motion_mode());
        self.body.set_collision_mask(0);
        server::await_changes(self.rid);
        // A grounded body would go on to look for the floor.
        self.body.set_motion_mode(MotionMode::FLOATING.ord().into());
        self.slide(from, motion);
        self.body.set_motion_mode(mode);
        self.body.set_collision_mask(mask);
        server::await_changes(self.rid);
    }

    fn slide(&mut self, from: Vec3, motion: Vec3) {
        self.place(from);
        let body = &self.body;
        // `move_and_slide` takes no delta: it picks one by where it is called from.
        let delta = if self.engine.is_in_physics_frame() {
            body.get_physics_process_delta_time()
        } else {
            body.get_process_delta_time()
        };
        let velocity = motion / delta as f32;
        body.set_velocity(if delta > 0.0 { velocity } else { Vec3::ZERO }.godot());
        // The motor has done the riding.
        let (floors, walls) = (
            body.get_platform_floor_layers(),
            body.get_platform_wall_layers(),
        );
        body.set_platform_floor_layers(0);
        body.set_platform_wall_layers(0);
        body.move_and_slide();
        body.set_platform_floor_layers(floors);
        body.set_platform_wall_layers(walls);
        self.position = body.get_global_position().glam();
    }

    fn place(&mut self, position: Vec3) {
        if std::mem::replace(&mut self.position, position) != position {
            self.body.set_global_position(position.godot());
        }
    }
}

fn leaning(motion: Vec3, floor: Vec3) -> Vec3 {
    motion - floor * motion.length() * LEAN
}
