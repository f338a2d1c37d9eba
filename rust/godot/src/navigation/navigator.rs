//! The `LightfootNavigator` node.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification as Notification;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::navigation::{Asker, Navigator, Status};

use super::driver::Driver;
use super::settings::Settings;
use crate::movers::{AnyMover, Pilot};
use crate::support::{
    self, KeepAlive, ToGodotType, Warnings, check_location, may_call, node_class,
};

node_class! {
    /// Takes a mover to a place, by whatever that mover can do: walking, stairs, jumps, air jumps,
    /// drops and its built-in abilities. Add it as a child of the mover, and call `go_to`.
    ///
    /// It needs no set-up. If the level has navigation meshes it keeps to them, and otherwise it bakes
    /// its own. It gives the mover its input only while it is on its way, and never moves the node.
    /// The mover's snapshot holds the trip.
    pub struct LightfootNavigator: Node {
        settings: Settings,
        trip: Rc<RefCell<Navigator>>,
        driver: Option<Rc<Driver>>,
        keep_alive: KeepAlive,
        reported: Warnings,
    }

    properties {
        /// Moves to do without: an ability by its node's name, or `jump`, `air_jump` or `sprint`.
        #[export]
        without: PackedStringArray => settings.without;
        /// It comes down no farther than this below its last footing.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m"))]
        max_drop: f64 => settings.preferences.max_drop;
        /// Multiplies the time of all but walking when it chooses a way. Raise it, and the mover takes
        /// the stairs where it could jump.
        #[export(range = (0.0, 20.0, 0.01, or_greater))]
        leap_cost: f64 => settings.preferences.leap_cost;
        /// The mover's `speed_scale` in a leap, whatever it is on a walk. A guard who strolls can so
        /// get back over a gap that he crossed at a run. 0 leaves the mover's own.
        #[export(range = (0.0, 5.0, 0.05, or_greater))]
        leap_speed_scale: f64 => settings.leap_speed_scale;
        /// The layers of the level's navigation meshes and links that it may use.
        #[export(flags_3d_navigation)]
        navigation_layers: i64 => settings.layers;
    }

    read_only {
        /// One of the `STATUS_` constants.
        status: i64;
        /// It is in the middle of a leap or a climb, which it finishes even after `stop`.
        is_crossing: bool;
    }

    impl {
        /// It has nowhere to go.
        #[constant]
        const STATUS_IDLE: i64 = Status::Idle as i64;
        /// It is on its way.
        #[constant]
        const STATUS_MOVING: i64 = Status::Moving as i64;
        /// It has come near enough.
        #[constant]
        const STATUS_ARRIVED: i64 = Status::Arrived as i64;
        /// It is as near as it can get. It sets out again by itself if a way opens.
        #[constant]
        const STATUS_UNREACHABLE: i64 = Status::Unreachable as i64;

        /// The mover has come near enough to the place.
        #[signal]
        fn arrived();

        /// The mover is as near as it can get, and that is not near enough.
        #[signal]
        fn gave_up();

        /// The mover has set out on a `jump`, a `drop`, or a move of the ability of this name.
        #[signal]
        fn move_started(kind: StringName);

        /// Sends the mover to a global position, until its feet are within `near_enough` of it. Height
        /// counts too. It may be called on every tick, with a place that moves.
        #[func]
        fn go_to(&mut self, location: Vector3, #[opt(default = 0.3)] near_enough: f64) {
            self.set_out(location, near_enough);
        }

        /// Ends the trip, and gives the input back. A mover in mid-air or on a ladder finishes that move.
        #[func]
        fn stop(&mut self) {
            if may_call(&self.base(), "stop()") {
                self.trip.borrow_mut().stop();
            }
        }

        /// About how many seconds the trip to a global position would take, or `INF` if there is no
        /// way. It does not change the present trip. Each call is a search.
        #[func]
        fn get_travel_time(&mut self, location: Vector3, #[opt(default = 0.3)] near_enough: f64) -> f64 {
            self.travel_time(location, near_enough).unwrap_or(f64::INFINITY)
        }

        /// What is left of the way, from the mover's feet to where it will end up. It is empty unless
        /// the mover is on its way.
        #[func]
        fn get_route(&self) -> PackedVector3Array {
            self.route().into_iter().map(ToGodotType::godot).collect()
        }

        #[func]
        fn get_status(&self) -> i64 {
            self.trip.borrow().status() as i64
        }

        #[func]
        fn get_is_crossing(&self) -> bool {
            self.trip.borrow().is_crossing()
        }
    }
}

#[godot_api]
impl INode for LightfootNavigator {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::PARENTED => self.attach(),
            Notification::UNPARENTED => self.detach(),
            Notification::EXIT_TREE => self.driver.iter().for_each(|it| it.forget_level()),
            Notification::ENTER_TREE | Notification::ENABLED | Notification::DISABLED => {
                self.note_mode()
            }
            Notification::PREDELETE => self.keep_alive.on_predelete(self),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootNavigator {
    pub(crate) fn of(mover: &Node) -> Option<Gd<Self>> {
        mover
            .get_children()
            .iter_shared()
            .find_map(|it| it.try_cast().ok())
    }

    /// Global. It is empty unless the mover is on its way.
    pub(crate) fn route(&self) -> Vec<Vec3> {
        let (trip, driver) = (self.trip.borrow(), self.placed_driver("get_route()"));
        let Some(traveller) = driver
            .filter(|_| trip.is_under_way())
            .and_then(|it| it.traveller())
        else {
            return Vec::new();
        };
        let mut points = [vec![traveller.feet()], trip.route(&traveller.agent)].concat();
        if trip.lacks_plan(&traveller.agent) {
            let (from, (goal, near_enough)) = (points[points.len() - 1], trip.goal());
            points.extend(
                traveller
                    .ask(&self.settings, |it| it.way(from, goal, near_enough))
                    .points,
            );
        }
        points
    }

    /// The question is given the mover's feet. It works in the editor too.
    pub(super) fn ask<T>(
        &self,
        method: &str,
        question: impl FnOnce(&Asker, Vec3) -> T,
    ) -> Option<T> {
        let driver = self.placed_driver(method)?;
        driver.read_again();
        let traveller = driver.traveller()?;
        Some(traveller.ask(&self.settings, |asker| question(asker, traveller.feet())))
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| self.check(found))
    }

    fn changed(&mut self, property: &str) {
        if let Some(driver) = &self.driver
            && driver.settings.replace(self.settings.clone()).without != self.settings.without
        {
            driver.read_again();
        }
        if property == "without" && support::in_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    fn attach(&mut self) {
        let (node, mover) = (
            self.to_gd().upcast::<Node>(),
            self.base().get_parent().and_then(AnyMover::of),
        );
        let driver = |mover| {
            Driver::new(
                node,
                self.keep_alive.clone(),
                mover,
                self.trip.clone(),
                self.settings.clone(),
            )
        };
        self.driver = mover.map(driver).map(Rc::new);
        self.take_the_helm();
    }

    fn detach(&mut self) {
        self.driver = None;
        self.trip.borrow_mut().interrupt();
    }

    fn take_the_helm(&self) {
        if let Some(driver) = &self.driver {
            driver
                .mover
                .clone()
                .set_pilot(&(driver.clone() as Rc<dyn Pilot>));
        }
    }

    fn note_mode(&self) {
        let is_disabled = self.base().get_process_mode() == ProcessMode::DISABLED;
        self.driver
            .iter()
            .for_each(|it| it.is_disabled.set(is_disabled));
    }

    fn placed_driver(&self, method: &str) -> Option<&Rc<Driver>> {
        self.driver
            .as_ref()
            .filter(|_| self.base().is_inside_tree() && may_call(&self.base(), method))
    }

    fn set_out(&mut self, location: Vector3, near_enough: f64) {
        let Some((goal, near_enough)) = self.accept("go_to", location, near_enough) else {
            return;
        };
        if let Some(driver) = &self.driver {
            if self.trip.borrow().status() == Status::Idle {
                self.take_the_helm();
            }
            return driver.go_to(goal, near_enough);
        }
        self.trip.borrow_mut().go_to(goal, near_enough, || f32::MAX);
        if self.base().get_parent().is_some() && self.trip.borrow().status() == Status::Moving {
            self.report();
            self.trip.borrow_mut().abandon();
            self.trip.borrow_mut().news.clear();
            self.base_mut()
                .call_deferred("emit_signal", vslice!["gave_up"]);
        }
    }

    fn travel_time(&mut self, location: Vector3, near_enough: f64) -> Option<f64> {
        let (goal, near_enough) = self.accept("get_travel_time", location, near_enough)?;
        if !self.base().is_inside_tree() {
            support::error(
                &self.base(),
                "get_travel_time() needs the node to be in the scene tree. Add it to the tree first.",
            );
        }
        let answer = self.ask("get_travel_time()", |asker, feet| {
            asker.way(feet, goal, near_enough)
        });
        if answer.is_none() && self.base().is_inside_tree() {
            self.report();
        }
        answer?.seconds.map(f64::from)
    }

    /// Checks the arguments of `method`.
    fn accept(&self, method: &str, location: Vector3, near_enough: f64) -> Option<(Vec3, f32)> {
        (godot::init::is_main_thread() || may_call(&self.base(), method)).then_some(())?;
        let refuse = |argument, why: &str| {
            support::refuse(&self.base(), &format!("{method}({argument})"), why)
        };
        let location = check_location(location)
            .inspect_err(|why| refuse("location", why))
            .ok()?;
        let near_enough =
            Metres::new(near_enough).inspect_err(|why| refuse("near_enough", &why.to_string()));
        Some((location, near_enough.ok()?.as_f32()))
    }

    fn report(&mut self) {
        let (mut found, node) = (Warnings::default(), self.to_gd().upcast::<Node>());
        self.check(&mut found);
        found.report(&node, &mut self.reported);
    }

    fn check(&self, found: &mut Warnings) {
        let Some(driver) = &self.driver else {
            return found.add(
                "This node does nothing, since its parent is not a mover",
                "Make it a direct child of a DoubleJumpCharacter, a VariableJumpBody or an ArcJumpMover",
            );
        };
        driver.check(found);
        let siblings = driver.mover.as_node_3d().get_children();
        found.add_if(
            siblings
                .iter_shared()
                .filter(|it| it.is_class("LightfootNavigator"))
                .count()
                > 1,
            "The mover has two navigators, and only one can steer it",
            "Remove one",
        );
    }
}
