//! A box with no physics body as the motor's world.

use glam::Vec3;
use godot::classes::CollisionObject3D;
use godot::prelude::*;
use lightfoot_core::movement::bridge::{
    ALIKE, BodyId, GroundRules, Hit, Hull, Outcome, Platform, State, Sweep, World,
};

use super::box_sweeper::{BoxSweeper, SKIN};
use super::rig::{Rig, SQUEEZED};
use super::scenery::{self, Platforms, Touch};
use crate::support::{ToGlam, ToGodotType};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct BoxSettings {
    pub size: Vector3,
    pub ground_mask: u32,
    pub obstacle_mask: u32,
    pub ground_tolerance: f32,
}

pub(crate) struct BoxRig {
    pub settings: BoxSettings,
    node: Gd<Node3D>,
    sweeper: BoxSweeper,
    platforms: Platforms,
    start: Vec3,
}

impl Rig for BoxRig {
    fn new(node: Gd<Node3D>) -> Self {
        Self {
            settings: BoxSettings::default(),
            sweeper: BoxSweeper::new(node.clone()),
            node,
            platforms: Platforms::default(),
            start: Vec3::ZERO,
        }
    }

    fn node(&self) -> &Gd<Node3D> {
        &self.node
    }

    fn begin(&mut self, start: Transform3D) -> GroundRules {
        self.start = start.origin.glam();
        let mask = self.settings.ground_mask | self.settings.obstacle_mask;
        self.sweeper.begin(start.basis, self.settings.size, mask);
        GroundRules {
            snap_length: self.settings.ground_tolerance,
            skin: SKIN,
            ..GroundRules::default()
        }
    }

    fn is_squeezed(&mut self, at: Vec3) -> bool {
        self.sweeper
            .depth_at(at)
            .is_some_and(|depth| depth > SQUEEZED)
    }

    fn may_overlap(&mut self, turned: bool, _glided_on_ground: bool) -> bool {
        turned
    }

    fn finish(&mut self, outcome: &Outcome, _state: &State, _delta: f64) {
        if outcome.position != self.start {
            self.node.set_global_position(outcome.position.godot());
        }
    }
}

impl World for BoxRig {
    fn sweep(&mut self, from: Vec3, motion: Vec3) -> Sweep {
        let (mut sweep, touch) = self.sweeper.sweep(from, motion);
        sweep.hits.extend(touch.map(|touch| self.hit(&touch)));
        sweep
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let touch = self.sweeper.ray(from, to)?;
        Some(self.hit(&touch))
    }

    fn hull(&mut self) -> Hull {
        Hull {
            feet: self.sweeper.extent(Vec3::Y),
            half_height: self.sweeper.extent(Vec3::Y),
            radius: self.sweeper.least_extent(),
            ..Hull::default()
        }
    }

    /// A box that moves by less than half its size cannot pass a wall unseen.
    fn glide(&mut self, from: Vec3, motion: Vec3, grounded: bool) -> bool {
        let end = from + motion;
        let probe = if motion.y < 0.0 {
            end - Vec3::Y * SKIN
        } else {
            end
        };
        if motion.length() > self.sweeper.least_extent() || self.sweeper.overlap(probe).is_some() {
            return false;
        }
        if !grounded {
            return true;
        }
        let sole = end - Vec3::Y * (self.sweeper.extent(Vec3::Y) + SKIN);
        self.ray(end, sole - Vec3::Y * 2.0 * SKIN)
            .is_some_and(|hit| {
                hit.is_ground && hit.normal.y > ALIKE && hit.body == self.sweeper.ground
            })
    }

    fn platform(&mut self, body: BodyId) -> Option<Platform> {
        self.sweeper.ground = Some(body);
        self.platforms.read(body)
    }

    fn ignore(&mut self, body: Option<BodyId>) {
        let body = body
            .and_then(scenery::node_of)
            .and_then(|node| node.try_cast::<CollisionObject3D>().ok());
        self.sweeper.ignore(body.map(|body| body.get_rid()));
    }
}

impl BoxRig {
    fn hit(&self, touch: &Touch) -> Hit {
        let BoxSettings {
            ground_mask,
            obstacle_mask,
            ..
        } = self.settings;
        let is_ground = obstacle_mask & !ground_mask == 0
            || scenery::is_in_layers(self.sweeper.queries.rid(touch), ground_mask);
        Hit {
            point: touch.point,
            normal: touch.normal,
            is_ground,
            body: Some(self.sweeper.queries.body(touch)),
            velocity: self.sweeper.queries.velocity(touch),
        }
    }
}
