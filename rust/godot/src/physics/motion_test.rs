//! The server's motion test, which alone knows every exception of a body.
//!
//! A test first pushes the body most of the way out of what is within its margin, then casts it,
//! and then lists what is within the margin where the cast was stopped.

use glam::Vec3;
use godot::classes::{PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D};
use godot::prelude::*;
use lightfoot_core::collision::{BodyId, Contact};

use super::server;
use crate::ffi::Direct;
use crate::support::{ToGlam, ToGodotType};

/// The most contacts that a test reports.
const ALL_CONTACTS: i64 = 32;

pub(super) struct MotionTest {
    pub body: Rid,
    pub basis: Basis,
    pub margin: f32,
    server: Direct<PhysicsServer3D>,
    parameters: Direct<PhysicsTestMotionParameters3D>,
    result: Direct<PhysicsTestMotionResult3D>,
    owned: (
        Gd<PhysicsTestMotionParameters3D>,
        Gd<PhysicsTestMotionResult3D>,
    ),
}

#[derive(Clone, Copy)]
pub(super) struct Answer {
    /// How far the body was pushed before the cast.
    pub recovery: Vec3,
    /// From where it was put to where the contacts were found.
    pub offset: Vec3,
    pub contacts: i64,
}

impl MotionTest {
    pub fn new(body: Rid) -> Self {
        let owned = (
            PhysicsTestMotionParameters3D::new_gd(),
            PhysicsTestMotionResult3D::new_gd(),
        );
        Self {
            body,
            basis: Basis::IDENTITY,
            margin: 0.0,
            server: Direct::new(&PhysicsServer3D::singleton()),
            parameters: Direct::new(&owned.0),
            result: Direct::new(&owned.1),
            owned,
        }
    }

    pub fn exclude(&mut self, bodies: &[Rid]) {
        self.owned.0.set_exclude_bodies(&Array::from(bodies));
    }

    /// A cast gives its deepest contact. With no `motion` it gives them all.
    pub fn run(&self, from: Vec3, motion: Vec3, with_rays: bool) -> Answer {
        let (parameters, result, is_cast) = (&self.parameters, &self.result, motion != Vec3::ZERO);
        parameters.set_from(Transform3D::new(self.basis, from.godot()));
        parameters.set_motion(motion.godot());
        parameters.set_margin(self.margin);
        parameters.set_max_collisions(if is_cast { 1 } else { ALL_CONTACTS });
        parameters.set_recovery_as_collision_enabled(!is_cast);
        parameters.set_collide_separation_ray_enabled(with_rays);
        let touches = self.server.body_test_motion(self.body, parameters, result);
        let recovery = result.get_travel().glam() - motion * result.get_collision_safe_fraction();
        Answer {
            recovery,
            offset: recovery + motion * result.get_collision_unsafe_fraction(),
            contacts: if touches {
                result.get_collision_count()
            } else {
                0
            },
        }
    }

    pub fn normal(&self, index: i64) -> Option<Vec3> {
        self.result
            .get_collision_normal(index)
            .glam()
            .try_normalize()
    }

    /// At the place where the contact was found.
    pub fn gap(&self, index: i64) -> f32 {
        self.margin - self.result.get_collision_depth(index)
    }

    pub fn rid(&self, index: i64) -> Rid {
        self.result.get_collider_rid(index)
    }

    pub fn contact(&self, index: i64) -> Option<Contact> {
        let (body, gap) = (BodyId(self.result.get_collider_id(index)), self.gap(index));
        Some(Contact {
            point: self.result.get_collision_point(index).glam(),
            normal: self.normal(index)?,
            gap,
            body,
            layers: self.layers_of(self.rid(index)),
            velocity: self.result.get_collider_velocity(index).glam(),
            is_character: self.parameters.get_max_collisions() > 1 && server::is_character(body),
        })
    }

    pub fn layers_of(&self, body: Rid) -> u32 {
        self.server.body_get_collision_layer(body)
    }
}
