//! Proving that no one-sided mesh faces a point, so that lines to that point need no way back.
//!
//! A line misses only the faces that have their front to its end, and a ball around that end meets
//! all of those. Shapes give no notice when they change, so a proof holds for one sweep.

use glam::Vec3;
use godot::classes::{
    PhysicsBody3D, PhysicsServer3D, PhysicsShapeQueryParameters3D, SphereShape3D,
};
use godot::prelude::*;

use super::caster::Space;
use crate::ffi::{Counted, Direct};
use crate::physics::is_sheet_type;
use crate::support::ToGodotType;

/// The bodies that one query can learn.
const ROOM: i64 = 32;
/// To check more shapes than this on every sweep costs more than the ways back would.
const MOST_SHAPES: i64 = 128;
/// A longer line, in metres, always has its way back.
const LONGEST: f32 = 200.0;
/// After a proof has failed, none is tried for this many sweeps.
const PAUSE: u32 = 60;

pub(super) struct SheetSurvey {
    server: Direct<PhysicsServer3D>,
    parameters: Gd<PhysicsShapeQueryParameters3D>,
    direct: Counted<PhysicsShapeQueryParameters3D>,
    ball: Gd<SphereShape3D>,
    radius: f32,
    /// Bodies that had no sheet. The query passes them, since each result costs several rays.
    solid: Vec<(Direct<PhysicsBody3D>, Rid)>,
    /// The points that no sheet faces.
    proved: Vec<Vec3>,
    pause: u32,
}

impl Default for SheetSurvey {
    fn default() -> Self {
        let (mut parameters, ball) = (
            PhysicsShapeQueryParameters3D::new_gd(),
            SphereShape3D::new_gd(),
        );
        parameters.set_shape(&ball);
        Self {
            server: Direct::new(&PhysicsServer3D::singleton()),
            direct: Counted::new(&parameters),
            parameters,
            ball,
            radius: 0.0,
            solid: Vec::new(),
            proved: Vec::new(),
            pause: 0,
        }
    }
}

impl SheetSurvey {
    /// Tries each of `points`, for lines that are no longer than `reach`.
    pub fn prove(&mut self, space: &Space, points: impl Iterator<Item = Vec3>, reach: f32) {
        if self.pause > 0 {
            self.pause -= 1;
            return;
        }
        // A change of size is what costs.
        if std::mem::replace(&mut self.radius, reach.ceil().clamp(1.0, LONGEST)) != self.radius {
            self.ball.set_radius(self.radius);
            // With physics on its own thread, reading anything back applies the change.
            self.server.shape_get_type(self.ball.get_rid());
        }
        if !self.is_all_solid() || self.try_points(space, points).is_none() {
            self.pause = PAUSE;
            self.solid.clear();
            self.pass_solid_bodies();
        }
    }

    pub fn rules_out_sheets(&self, from: Vec3, to: Vec3) -> bool {
        self.proved.contains(&to) && from.distance(to) < self.radius
    }

    /// Call it before any script runs.
    pub fn expire(&mut self) {
        self.proved.clear();
    }

    /// `None` if it meets a body that it cannot keep track of.
    fn try_points(&mut self, space: &Space, points: impl Iterator<Item = Vec3>) -> Option<()> {
        for point in points {
            (self.direct).set_transform(Transform3D::new(Basis::IDENTITY, point.godot()));
            let hits = Direct::in_passing(space).intersect_shape(&self.direct, ROOM);
            if hits.is_empty() {
                self.proved.push(point);
                continue;
            }
            for hit in hits.iter_shared() {
                // Only a body's own node keeps its RID good, which a GridMap's does not.
                let node = hit.to::<VarDictionary>().get_or_nil("collider");
                let body = node.try_to::<Gd<PhysicsBody3D>>().ok()?;
                let rid = body.get_rid();
                if self.solid.iter().all(|known| known.1 != rid) {
                    self.solid.push((Direct::new(&body), rid));
                }
            }
            self.is_all_solid().then(|| self.pass_solid_bodies())?;
        }
        Some(())
    }

    fn is_all_solid(&self) -> bool {
        let (server, mut shapes) = (&self.server, 0);
        self.solid.iter().all(|(node, body)| {
            node.is_alive() && {
                let count = server.body_get_shape_count(*body);
                shapes += count;
                let kind = |index| server.shape_get_type(server.body_get_shape(*body, index));
                shapes <= MOST_SHAPES && !(0..count).map(kind).any(is_sheet_type)
            }
        })
    }

    fn pass_solid_bodies(&mut self) {
        let bodies: Array<Rid> = self.solid.iter().map(|known| known.1).collect();
        self.parameters.set_exclude(&bodies);
    }
}
