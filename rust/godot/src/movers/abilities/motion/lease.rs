//! What a LightfootMotion holds while one `_step` runs, and the checks on what that gives it.

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::{self, Bounded, Seconds};
use lightfoot_core::collision::Contact;
use lightfoot_core::movement::abilities::Motion;
use lightfoot_core::movement::bridge::{SPEED_LIMIT, World};

use crate::movers::zones::LightfootZone;
use crate::physics;
use crate::support::{self, ToGlam, ToGodotType};

/// A mover in the middle of its step, whichever its class.
pub(crate) trait Surroundings {
    fn mover(&self) -> Gd<Node3D>;

    /// The mover is borrowed meanwhile, so `action` must run no script.
    fn with_world(&self, action: &mut dyn FnMut(&mut dyn World));
}

pub(super) struct Lease {
    pub motion: Motion,
    pub surroundings: Rc<dyn Surroundings>,
    /// Errors name it.
    pub ability: Gd<Node>,
    /// What the last `find_wall` or `find_ledge` met.
    pub found: Option<Contact>,
}

impl Lease {
    /// `None` once the script has taken the mover out of the tree.
    pub fn ask<T>(&self, question: impl Fn(&Motion, &mut dyn World) -> T) -> Option<T> {
        let mut answer = None;
        if self.surroundings.mover().is_inside_tree() {
            let mut ask = |world: &mut dyn World| answer = Some(question(&self.motion, world));
            self.surroundings.with_world(&mut ask);
        }
        answer
    }

    pub fn found(&self, part: fn(Contact) -> Vec3) -> Vector3 {
        self.found.map_or(Vec3::ZERO, part).godot()
    }

    pub fn launch(&mut self, velocity: Vector3, control_lock: f64) -> Option<()> {
        let velocity = self.vector("launch(velocity)", velocity)?;
        let lock = Seconds::new(control_lock).map_err(|why| why.to_string());
        let lock = self.accept("launch(control_lock)", lock)?;
        self.motion.launch(velocity, lock.get());
        Some(())
    }

    pub fn hold(&mut self, body: &Gd<Node3D>) {
        self.motion.hold(physics::body_id(body.instance_id()));
    }

    pub fn zones(&self) -> Array<Gd<LightfootZone>> {
        let nodes = (self.motion.zones.iter()).filter_map(|zone| physics::node_of(zone.id));
        nodes.filter_map(|node| node.try_cast().ok()).collect()
    }

    pub fn cast(&mut self, travel: Vector3, offset: Vector3) -> Option<f64> {
        let travel = self.vector("cast(travel)", travel)?;
        let offset = self.vector("cast(offset)", offset)?;
        self.ask(|motion, world| motion.cast(world, travel, offset).into())
    }

    pub fn find_wall(&mut self, direction: Vector3, reach: f64) -> Option<Vector3> {
        self.found = None;
        let direction = self.vector("find_wall(direction)", direction)?;
        let reach = self.number("find_wall(reach)", reach)?;
        self.found = self.ask(|motion, world| motion.find_wall(world, direction, reach))?;
        Some(self.found?.normal.godot())
    }

    pub fn find_ledge(
        &mut self,
        direction: Vector3,
        reach: f64,
        height: f64,
        offset: Vector3,
    ) -> Option<Vector3> {
        self.found = None;
        let direction = self.vector("find_ledge(direction)", direction)?;
        let reach = self.number("find_ledge(reach)", reach)?;
        let height = self.number("find_ledge(height)", height)?;
        let offset = self.vector("find_ledge(offset)", offset)?;
        let ledge =
            self.ask(|motion, world| motion.find_ledge(world, direction, reach, height, offset))??;
        let velocity = self.ask(|motion, world| motion.rim_velocity(world, &ledge, offset))?;
        self.found = Some(Contact {
            velocity,
            ..ledge.edge
        });
        Some(ledge.feet.godot())
    }

    /// This and the next three give `None` after an error that names the member and its range.
    pub fn vector(&self, name: &str, value: Vector3) -> Option<Vec3> {
        let limit = f64::from(SPEED_LIMIT);
        let checked = support::check_vector(value, &value.to_array(), -limit, limit);
        self.accept(name, checked.map(|()| value.glam()))
    }

    pub fn number(&self, name: &str, value: f64) -> Option<f32> {
        self.up_to(SPEED_LIMIT.into(), name, value)
    }

    pub fn rate(&self, name: &str, value: f64) -> Option<f32> {
        self.up_to(f64::INFINITY, name, value)
    }

    pub fn up_to(&self, most: f64, name: &str, value: f64) -> Option<f32> {
        let checked = bounded::check(value, 0.0, most).map_err(|why| why.to_string());
        self.accept(name, checked).map(|value| value as f32)
    }

    fn accept<T>(&self, name: &str, checked: Result<T, String>) -> Option<T> {
        checked
            .inspect_err(|why| support::refuse(&self.ability, &format!("motion.{name}"), why))
            .ok()
    }
}
