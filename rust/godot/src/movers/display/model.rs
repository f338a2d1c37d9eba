//! The `LightfootModel` node.

use glam::Vec3;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{CollisionObject3D, Engine};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Seconds};
use lightfoot_core::movement::display::Easing;

use super::parent::Parent;
use crate::support::{self, KeepAlive, ToGlam, ToGodotType, Warnings, node_class};

/// Metadata that is there only while it eases, from which a copy takes the designer's position.
const REST_POSITION: &str = "_lightfoot_rest_position";

node_class! {
    /// Holds a mover's model. Add it as a child of the mover, put the model under it, and set the
    /// mover's `facing_node` to it.
    ///
    /// It eases what the mover does in one tick: a step, a corner correction, or a correction from
    /// the network. It never lags behind steady motion, and a teleport is not eased. To do that it
    /// changes its own position, and never the mover's. A camera can be its child too.
    pub struct LightfootModel: Node3D {
        positive_z: bool,
        #[init(val = Seconds::new(0.08).expect("a valid default"))]
        smoothing: Seconds,
        parent: Option<Parent>,
        easing: Easing,
        /// Seconds of physics ticks.
        clock: f64,
        displaced: Option<Displaced>,
        keep_alive: KeepAlive,
    }

    properties {
        /// The model's front is +Z, as that of a glTF model is. The mover then turns +Z to the
        /// input, and dashes that way. The model starts as it is placed in the scene.
        #[export]
        faces_positive_z: bool => positive_z;
        /// The time in which the model makes up about two thirds of a sudden move. Longer is
        /// smoother, and sinks deeper into stairs. 0 is off.
        #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
        smoothing_time: f64 => smoothing;
    }

    impl {}
}

/// Local positions, while it is away from the one that it was given.
#[derive(Clone, Copy)]
struct Displaced {
    rest: Vector3,
    shown: Vector3,
}

#[godot_api]
impl INode3D for LightfootModel {
    // Internal processing leaves `set_process` and `_process` to a script.
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::INTERNAL_PHYSICS_PROCESS => self.update(true),
            Notification::INTERNAL_PROCESS => self.update(false),
            Notification::ENTER_TREE if !support::in_editor() => self.attach(),
            Notification::EXIT_TREE => self.detach(),
            Notification::PREDELETE => self.keep_alive.on_predelete(self),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootModel {
    fn changed(&mut self, _property: &str) {
        self.tell_front(self.positive_z);
    }

    fn attach(&mut self) {
        self.parent = Parent::of(&self.to_gd().upcast());
        self.tell_front(self.positive_z);
        let has_mover = self.parent.is_some();
        let mut node = self.base_mut();
        node.set_process_internal(has_mover);
        node.set_physics_process_internal(has_mover);
        if node.has_meta(REST_POSITION) {
            let rest = node.get_meta(REST_POSITION).try_to();
            node.remove_meta(REST_POSITION);
            rest.into_iter().for_each(|rest| node.set_position(rest));
        }
    }

    fn detach(&mut self) {
        self.tell_front(false);
        (self.parent, self.easing) = (None, Easing::default());
        self.displace(Vec3::ZERO);
    }

    /// The mover's front is +Z if that of any of its models is.
    fn tell_front(&self, own: bool) {
        let Some(mut mover) = self.parent.as_ref().map(|it| it.mover.clone()) else {
            return;
        };
        let (this, children) = (self.to_gd(), mover.as_node_3d().get_children());
        let models = children
            .iter_shared()
            .filter_map(|it| it.try_cast::<Self>().ok());
        let mut others = models.filter(|model| *model != this);
        let is_positive = own || others.any(|model| model.bind().positive_z);
        mover.with_motor(|motor| motor.tuning.turn.faces_positive_z = is_positive);
    }

    /// It catches up in ticks, as the mover moves. A frame only hides what has happened since.
    fn update(&mut self, is_tick: bool) {
        let Some((mover, direct)) = self.parent.as_mut().and_then(Parent::read) else {
            return;
        };
        let before = *self.easing.jolts();
        let seen = mover.read_motor(|motor| {
            (is_tick || motor.jolts != before).then_some((motor.state, motor.jolts))
        });
        let Some((state, jolts)) = seen else {
            return;
        };
        let tick = direct.get_physics_process_delta_time();
        let time = if is_tick {
            self.clock += tick;
            self.clock
        } else {
            self.clock + tick * Engine::singleton().get_physics_interpolation_fraction()
        };
        (self.easing).follow(time, direct.get_global_position().glam(), &state, jolts);
        (self.easing).catch_up(if is_tick { tick } else { 0.0 }, self.smoothing);

        let restored = jolts
            .has_restored_since(&before)
            .then(|| mover.as_node_3d());
        let hold = self.keep_alive.hold();
        self.displace(self.easing.offset());
        // The restore did so too, but before the steps that followed it and this offset.
        if let Some(mut mover) = restored.filter(|it| !hold.is_freed() && it.is_instance_valid()) {
            let _unborrowed = self.base_mut();
            mover.reset_physics_interpolation();
        }
    }

    /// Puts it a global `offset` from its rest. A position that a script has set is the new rest.
    fn displace(&mut self, offset: Vec3) {
        if offset == Vec3::ZERO && self.displaced.is_none() {
            return;
        }
        let position = self.base().get_position();
        let known = self.displaced.take().filter(|it| it.shown == position);
        let rest = known.map_or(position, |it| it.rest);
        if offset == Vec3::ZERO {
            self.base_mut().remove_meta(REST_POSITION);
            return self.base_mut().set_position(rest);
        }
        let space = self.base().get_parent_node_3d();
        let to_local = space.map(|it| it.get_global_basis().glam().inverse());
        let local = to_local.map_or(offset, |basis| basis * offset);
        // A mover that pops in from scale zero has no inverse.
        let shown = rest + (if local.is_finite() { local } else { Vec3::ZERO }).godot();
        self.displaced = Some(Displaced { rest, shown });
        if known.is_none() {
            self.base_mut().set_meta(REST_POSITION, &rest.to_variant());
        }
        self.base_mut().set_position(shown);
    }

    pub(super) fn warnings(&self) -> PackedStringArray {
        let node = self.to_gd().upcast::<Node>();
        Warnings::of(&node, |found| {
            Parent::expected_of(&node, found);
            let children = node.get_children();
            found.add_if(
                children.is_empty(),
                "It has no child, so there is nothing to ease",
                "Put the model under it",
            );
            let is_solid = |it: Gd<Node>| {
                it.is_class("CollisionShape3D")
                    || it
                        .try_cast::<CollisionObject3D>()
                        .is_ok_and(|it| !it.is_class("Area3D"))
            };
            found.add_if(
                children.iter_shared().any(is_solid),
                "A collision shape or a body under it would be eased along with the model",
                "Make that a child of the mover",
            );
        })
    }
}
