//! The `LightfootMotion` class.

use std::rc::Rc;

use godot::prelude::*;
use lightfoot_core::movement::abilities::Motion;

use super::declare::motion_class;
use super::lease::{Lease, Surroundings};
use crate::movers::zones::LightfootZone;
use crate::physics;
use crate::support::{self, ToGodotType};

motion_class! {
    /// A mover, as an ability's `_step` sees it just before it moves. It works only during that
    /// call. Vectors are global, and speeds are in metres a second.
    pub struct LightfootMotion with it, value;

    read_only {
        /// The length of this step, in seconds.
        delta: f64 = it.motion.delta();
        /// The mover's node. Change how it moves through this object, and not through the node.
        mover: Option<Gd<Node3D>> = Some(it.surroundings.mover());
        /// The point under the mover's origin that is level with the bottom of its shape.
        feet: Vector3 = it.ask(|motion, world| motion.feet(world)).unwrap_or_default().godot();
        /// The height of the mover's shape, as it is now.
        height: f64 = it.ask(|motion, world| motion.hull(world).height).unwrap_or_default().into();
        /// Half of the narrowest width of the mover's shape.
        radius: f64 = it.ask(|motion, world| motion.hull(world).radius).unwrap_or_default().into();
        /// The mover's way up.
        up: Vector3 = it.motion.up().godot();
        /// The level direction in which the mover faces, or its `facing_node` if it has one.
        facing: Vector3 = it.motion.facing().godot();
        /// Where the player steers, with a length from 0 to 1.
        move_direction: Vector3 = it.motion.move_direction().godot();
        /// Whether the jump button is held.
        jump_held: bool = it.motion.jump_held();
        /// Whether the jump button was pressed since the last step.
        jump_pressed: bool = it.motion.jump_pressed();
        /// Whether an earlier press still waits for its jump.
        jump_buffered: bool = it.motion.jump_buffered();
        /// Whether the crouch button is held.
        crouch_held: bool = it.motion.crouch_held();
        /// Whether the mover stands on ground.
        grounded: bool = it.motion.grounded();
        /// The ground's normal, or zero in the air.
        floor_normal: Vector3 = it.motion.floor_normal().godot();
        /// The node that the mover stands on, if any.
        floor_collider: Option<Gd<Node3D>> = it.motion.floor_body().and_then(physics::node_of);
        /// The normal of the wall that the last step ran into, or zero.
        wall_normal: Vector3 = it.motion.wall_normal().godot();
        /// The upward speed with which the mover jumps.
        jump_speed: f64 = it.motion.jump_speed().into();
        /// The mover's own gravity, in m/s².
        gravity: f64 = it.motion.gravity().into();
        /// Whether an ability called `drive` in the last step, or has called it in this one.
        driven: bool = it.motion.is_driven();
        /// Whether an ability called `hold` in the last step.
        holding: bool = it.motion.is_holding();
        /// The node that it held then, if any.
        held_node: Option<Gd<Node3D>> = it.motion.held().and_then(physics::node_of);
        /// The node that the last `find_wall` or `find_ledge` of this `_step` met, if any.
        found_collider: Option<Gd<Node3D>> = it.found.and_then(|found| physics::node_of(found.body));
        /// Where it met that node.
        found_point: Vector3 = it.found(|found| found.point);
        /// The wall's normal there.
        found_normal: Vector3 = it.found(|found| found.normal);
        /// The wall's own velocity there.
        found_velocity: Vector3 = it.found(|found| found.velocity);
    }

    writable {
        /// Multiplies gravity, for this step only.
        gravity_scale: f64 = it.motion.plan.gravity_scale.into()
            => it.motion.plan.gravity_scale = it.number("gravity_scale", value)?;
        /// Multiplies the walking speed, for this step only.
        speed_scale: f64 = it.motion.plan.speed_scale.into()
            => it.motion.plan.speed_scale = it.number("speed_scale", value)?;
        /// The fastest that the mover falls, for this step only.
        max_fall_speed: f64 = it.motion.plan.max_fall_speed.into()
            => it.motion.plan.max_fall_speed = it.number("max_fall_speed", value)?;
        /// The speed at a full stick, before `speed_scale`, for this step only.
        walk_speed: f64 = it.motion.walk_speed().into()
            => it.motion.set_walk_speed(it.number("walk_speed", value)?);
        /// How fast steering gains speed, in m/s², for this step only. INF is at once. It starts as
        /// the mover's, with its air control applied.
        acceleration: f64 = it.motion.acceleration().into()
            => it.motion.set_acceleration(it.rate("acceleration", value)?);
        /// How fast the mover slows with no stick, in m/s², for this step only. INF is at once.
        braking: f64 = it.motion.braking().into()
            => it.motion.set_braking(it.rate("braking", value)?);
        /// A speed that carries the mover in this step, as wind does, and never becomes its velocity.
        drift: Vector3 = it.motion.plan.drift.godot()
            => it.motion.plan.drift = it.vector("drift", value)?;
        /// The mover's velocity. A change lasts. After `drive`, it is the velocity that the step
        /// leaves the mover with.
        velocity: Vector3 = it.motion.velocity().godot()
            => it.motion.set_velocity(it.vector("velocity", value)?);
        /// The air jumps that are left in this flight. A change lasts, and the mover's own
        /// `air_jumps` is the most.
        air_jumps_left: i64 = it.motion.air_jumps_left().into()
            => it.motion.set_air_jumps_left(it.up_to(u8::MAX.into(), "air_jumps_left", value as f64)? as u8);
    }

    impl {
        /// Moves at `velocity` in this step, in place of walking, gravity and jumping. Walls,
        /// stairs, slopes and platforms still apply. The first call in a step wins and later ones
        /// return false, so tree order is priority.
        #[func]
        fn drive(&mut self, velocity: Vector3) -> bool {
            self.with("drive()", |it| Some(it.motion.drive(it.vector("drive(velocity)", velocity)?))) == Some(true)
        }

        /// Throws the mover as its own `launch` does, but leaves `air_jumps_left` alone. Steering
        /// and braking pause for `control_lock` seconds.
        #[func]
        fn launch(&mut self, velocity: Vector3, #[opt(default = 0.0)] control_lock: f64) {
            self.with("launch()", |it| it.launch(velocity, control_lock));
        }

        /// If the mover is in the air in this step, steers it as LightfootAirControl does: the stick
        /// pushes at `acceleration`, and with no stick it slows at `drag`, both in m/s². A write to
        /// this motion's `acceleration` or `braking` comes first.
        #[func]
        fn keep_momentum(&mut self, acceleration: f64, drag: f64) {
            self.with("keep_momentum()", |it| {
                let acceleration = it.number("keep_momentum(acceleration)", acceleration)?;
                it.number("keep_momentum(drag)", drag).map(|drag| it.motion.keep_momentum(acceleration, drag))
            });
        }

        /// Takes a press of the jump button, new or buffered, so that the mover does not jump.
        /// Returns whether there was one.
        #[func]
        fn consume_jump(&mut self) -> bool {
            self.with("consume_jump()", |it| Some(it.motion.consume_jump())) == Some(true)
        }

        /// Turns the mover, or its `facing_node`, towards `direction` in this step.
        #[func]
        fn face(&mut self, direction: Vector3) {
            self.with("face()", |it| it.vector("face(direction)", direction).map(|way| it.motion.face(way)));
        }

        /// Has a mover that is off the ground move with `body` in this step, as with a platform.
        #[func]
        fn hold(&mut self, body: Option<Gd<Node3D>>) {
            self.with("hold()", |it| body.map(|body| it.hold(&body)));
        }

        /// The zones that the mover is in.
        #[func]
        fn get_zones(&mut self) -> Array<Gd<LightfootZone>> {
            self.with("get_zones()", |it| Some(it.zones())).unwrap_or_default()
        }

        /// The share of `travel`, from 0 to 1, that the mover's shape can cover if it starts
        /// `offset` from where it is.
        #[func]
        fn cast(&mut self, travel: Vector3, #[opt(default = Vector3::ZERO)] offset: Vector3) -> f64 {
            self.with("cast()", |it| it.cast(travel, offset)).unwrap_or_default()
        }

        /// The normal of a wall within `reach` of the mover's shape along `direction`, or zero.
        #[func]
        fn find_wall(&mut self, direction: Vector3, reach: f64) -> Vector3 {
            self.with("find_wall()", |it| it.find_wall(direction, reach)).unwrap_or_default()
        }

        /// Where the feet could stand on top of the wall within `reach` along `direction`, at most
        /// `height` above them, or `Vector3.INF`. It looks from `offset` away, and leaves it to
        /// `cast` to find out whether there is headroom.
        #[func]
        fn find_ledge(
            &mut self,
            direction: Vector3,
            reach: f64,
            height: f64,
            #[opt(default = Vector3::ZERO)] offset: Vector3,
        ) -> Vector3 {
            self.with("find_ledge()", |it| it.find_ledge(direction, reach, height, offset)).unwrap_or(Vector3::INF)
        }
    }
}

impl LightfootMotion {
    /// Calls the method `step` of `ability`, and lets it edit `motion` through `this`.
    pub(in crate::movers::abilities) fn lend(
        this: &Gd<Self>,
        motion: &mut Motion,
        surroundings: &Rc<dyn Surroundings>,
        ability: &Gd<Node>,
        step: &StringName,
    ) {
        let mut this = this.clone();
        this.bind_mut().lease = Some(Lease {
            motion: motion.clone(),
            surroundings: surroundings.clone(),
            ability: ability.clone(),
            found: None,
        });
        if ability.clone().try_call(step, vslice![this]).is_err() {
            let message = "_step could not be called. Give it one parameter, a LightfootMotion.";
            support::error(ability, message);
        }
        if let Some(lease) = this.bind_mut().lease.take() {
            *motion = lease.motion;
        }
    }

    fn with<T>(&mut self, member: &str, action: impl FnOnce(&mut Lease) -> Option<T>) -> Option<T> {
        action(leased(self.lease.as_mut(), member)?)
    }
}

fn leased<T>(lease: Option<T>, member: &str) -> Option<T> {
    let lease = lease.filter(|_| godot::init::is_main_thread());
    if lease.is_none() {
        godot_error!(
            "LightfootMotion: {member} was used outside an ability's _step. Do not keep the motion \
             or await in _step: keep the values that you need in variables."
        );
    }
    lease
}
