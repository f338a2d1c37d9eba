//! Overlap tests with a body's capsule: with its lower end alone, and with a taller copy.

use glam::Vec3;
use godot::classes::{CapsuleShape3D, SphereShape3D};
use godot::prelude::*;

use super::collider::Capsule;
use super::probe::{Probe, Site};
use super::scenery;
use crate::support::ToGodotType;

pub(crate) struct Feeler {
    ball: (Gd<SphereShape3D>, Probe),
    tall: (Gd<CapsuleShape3D>, Probe),
    /// The radius and the height of the capsule that the shapes were made for.
    fitted: (f32, f32),
}

impl Feeler {
    pub fn new(body: Rid) -> Self {
        let mut ball = (SphereShape3D::new_gd(), Probe::new(body));
        ball.1.set_shape(&ball.0.clone().upcast());
        let mut tall = (CapsuleShape3D::new_gd(), Probe::new(body));
        tall.1.set_shape(&tall.0.clone().upcast());
        Self {
            ball,
            tall,
            fitted: (0.0, 0.0),
        }
    }

    /// The deepest contact of the lower end, for a body at `at`.
    pub fn feel(&mut self, site: Site, capsule: &Capsule, at: Vec3) -> VarDictionary {
        self.fit(capsule);
        let pose = Transform3D::new(Basis::IDENTITY, (at + capsule.ball()).godot());
        self.ball.1.deepest(site, pose)
    }

    pub fn is_clear(&mut self, site: Site, capsule: &Capsule, at: Vec3) -> bool {
        self.fit(capsule);
        let centre = at + capsule.centre + capsule.headward * capsule.radius / 2.0;
        let pose = Transform3D::new(capsule.basis, centre.godot());
        self.tall.1.overlaps(site, pose, 1).is_empty()
    }

    fn fit(&mut self, &Capsule { radius, height, .. }: &Capsule) {
        if std::mem::replace(&mut self.fitted, (radius, height)) != self.fitted {
            self.ball.0.set_radius(radius);
            self.tall.0.set_radius(radius);
            self.tall.0.set_height(height + radius);
            scenery::await_new_size(&self.tall.0);
        }
    }
}
