//! The `LightfootZone` node.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, CollisionShape3D, IArea3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use lightfoot_core::bounded::{Bounded, Factor};
use lightfoot_core::movement::abilities::Zone;
use lightfoot_core::movement::bridge::SPEED_LIMIT;

use crate::physics;
use crate::support::{self, Field, ToGlam, ToGodotType, Warnings, node_class};

/// The zones that are in a tree. While there is none, no mover looks for any.
static COUNT: AtomicUsize = AtomicUsize::new(0);

pub(super) fn any_exist() -> bool {
    COUNT.load(Ordering::Relaxed) > 0
}

node_class! {
    /// A part of the level that changes how movers move: a spring, wind, mud, low gravity, a
    /// ladder, water or a pit. Give it a CollisionShape3D.
    ///
    /// A mover looks for zones inside its own step. So, unlike `body_entered`, a zone works under
    /// rollback and for ArcJumpMover, and no speed skips it. Its `collision_mask` starts with every
    /// layer, and chooses which bodies it acts on.
    pub struct LightfootZone: Area3D {
        launch: Velocity,
        wind: Velocity,
        #[init(val = unscaled())]
        gravity_factor: Factor,
        #[init(val = unscaled())]
        speed_factor: Factor,
        is_climbable: bool,
        is_water: bool,
        is_lethal: bool,
    }
    on_init { act_on_every_layer }

    properties {
        /// Makes it a spring: a mover that enters is thrown at this velocity, once, as by its
        /// `launch`. It is in the zone's own axes, so turning the zone aims it.
        #[export]
        launch_velocity: Vector3 => launch;
        /// Wind or a current, in the zone's own axes. It carries a mover at this speed while it is
        /// inside, and never becomes its velocity.
        #[export]
        drift: Vector3 => wind;
        /// Multiplies the gravity of a mover inside. Overlapping zones multiply.
        #[export(range = (0.0, 4.0, 0.01, or_greater))]
        gravity_scale: f64 => gravity_factor;
        /// Multiplies the walking speed of a mover inside. Overlapping zones multiply.
        #[export(range = (0.0, 4.0, 0.01, or_greater))]
        speed_scale: f64 => speed_factor;
        /// Makes it a ladder for a mover with a LightfootClimb. Point its -Z into the wall.
        #[export]
        climbable: bool => is_climbable;
        /// Makes it water for a mover with a LightfootSwim. The top of its shape is the surface.
        #[export]
        water: bool => is_water;
        /// A route that touches it fails the level check. It does nothing to the mover: connect
        /// `mover_entered`, and decide what happens.
        #[export]
        lethal: bool => is_lethal;
    }

    impl {
        /// A mover's step has taken it into the zone, or right through it.
        #[signal]
        fn mover_entered(mover: Gd<Node3D>);

        /// A mover that had entered has ended a step outside the zone, or has left the tree.
        #[signal]
        fn mover_exited(mover: Gd<Node3D>);
    }
}

#[godot_api]
impl IArea3D for LightfootZone {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => COUNT.fetch_add(1, Ordering::Relaxed),
            Node3DNotification::EXIT_TREE => COUNT.fetch_sub(1, Ordering::Relaxed),
            _ => 0,
        };
    }

    /// Area3D hides every property whose name starts with `gravity`, unless it overrides that.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "gravity_scale" {
            property.usage |= PropertyUsageFlags::EDITOR;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| self.check(found))
    }
}

impl LightfootZone {
    /// Instances of one scene differ only in the name of its root.
    pub(super) fn key(&self) -> u32 {
        let node = self.base();
        let parent = node.get_parent().map_or(0, |it| it.get_name().hash_u32());
        node.get_name().hash_u32() ^ parent.rotate_left(16)
    }

    /// The zone as core sees it, for a mover with this `up`.
    pub(crate) fn describe(&self, up: Vec3) -> Zone {
        let node = self.base();
        let basis = node.get_global_basis().glam();
        let axes = [basis.x_axis, basis.y_axis, basis.z_axis].map(Vec3::normalize_or_zero);
        let turn = glam::Mat3::from_cols(axes[0], axes[1], axes[2]);
        let (bottom, top) = match self.is_climbable || self.is_water {
            true => physics::span_of(&node, up),
            false => (0.0, 0.0),
        };
        Zone {
            id: physics::body_id(node.instance_id()),
            key: self.key(),
            launch_velocity: turn * self.launch.0,
            drift: turn * self.wind.0,
            gravity_scale: self.gravity_factor.as_f32(),
            speed_scale: self.speed_factor.as_f32(),
            climbable: self.is_climbable,
            water: self.is_water,
            forward: -turn.z_axis,
            top,
            bottom,
        }
    }

    pub(crate) fn kills(&self) -> bool {
        self.is_lethal
    }

    /// For a mover on these `layers`. One that is on none, as ArcJumpMover is, cannot be left out.
    pub(crate) fn acts_on(&self, layers: u32) -> bool {
        layers == 0 || layers & self.base().get_collision_mask() != 0
    }

    fn changed(&mut self, _property: &str) {
        if support::in_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    fn check(&self, found: &mut Warnings) {
        let node = self.base();
        found.add_if(
            node.get_collision_layer() == 0,
            "Collision Layer is empty, so no mover can find this zone",
            "Tick any layer",
        );
        let children = node.get_children();
        let has_mesh = (children.iter_shared())
            .filter_map(|child| child.try_cast::<CollisionShape3D>().ok()?.get_shape())
            .any(|shape| shape.is_class("ConcavePolygonShape3D"));
        found.add_if(
            has_mesh,
            "A ConcavePolygonShape3D is hollow, so a mover that is inside it is not in the zone",
            "Use a box or another convex shape",
        );
    }
}

fn act_on_every_layer(mut area: Gd<Area3D>) {
    area.set_collision_mask(u32::MAX);
}

fn unscaled() -> Factor {
    Factor::new(1.0).expect("1 is a factor")
}

#[derive(Default)]
struct Velocity(Vec3);

impl Field<Vector3> for Velocity {
    fn read(&self) -> Vector3 {
        self.0.godot()
    }

    fn write(&mut self, value: Vector3) -> Result<(), String> {
        let limit = f64::from(SPEED_LIMIT);
        support::check_vector(value, &value.to_array(), -limit, limit)?;
        self.0 = value.glam();
        Ok(())
    }
}
