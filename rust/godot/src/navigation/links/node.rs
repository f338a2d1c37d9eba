//! The `LightfootLinks` node.

use std::cell::{Cell, RefCell, RefMut};
use std::time::{Duration, Instant};

use godot::classes::notify::Node3DNotification as Notification;
use godot::prelude::*;
use lightfoot_core::navigation::{Bake, Spacing};
use lightfoot_core::timeline::SETTLING_TICKS;

use super::baking::{Baking, Picture};
use super::offers::Offers;
use crate::movers::AnyMover;
use crate::route;
use crate::support::{self, KeepAlive, Mask, NodeRef, Warnings, is_in_tree, may_call, node_class};

/// The time that it takes in each frame of a bake, and in each tick while it keeps up with a game.
const BAKING_SLICE: Duration = Duration::from_millis(30);
const UPKEEP_SLICE: Duration = Duration::from_millis(1);
/// Its mover is read again once in this many ticks.
const READING_TICKS: u32 = 60;
/// The editor compares the level with the bake for at most one part in this many of its time.
const EDITOR_SHARE: u32 = 30;

const OUTDATED: &str = "The level or the mover has changed since the links were baked, so they are found anew when the game runs";
const BAKE_AGAIN: &str = "Select this node, and press Bake Links";

node_class! {
    /// Bakes the jumps, drops and climbs of one mover, shows them in the editor, and offers them to
    /// Godot's own NavigationAgent3D. Add it anywhere in the level, set `mover`, and press Bake Links.
    ///
    /// A LightfootNavigator does not need it, but is spared the work of finding what has been baked.
    /// A bake that the level or the tuning has outdated is never trusted: those links are found anew.
    pub struct LightfootLinks: Node3D {
        chosen: NodeRef<Node3D>,
        #[init(val = Mask(1 << 15))]
        layers: Mask,
        gaps: Spacing,
        bytes: PackedByteArray,
        stored: Option<Bake>,
        baking: RefCell<Option<Baking>>,
        offers: Option<Offers>,
        is_baking: bool,
        /// Since it entered the tree.
        ticks: u32,
        /// In the editor: whether the bake was outdated, and when to look again.
        verdict: Cell<Option<(bool, Instant)>>,
        keep_alive: KeepAlive,
    }

    properties {
        /// Whose moves are baked. If it has a LightfootNavigator, the `without`, `leap_speed_scale` and
        /// `navigation_layers` of that count too.
        #[export]
        mover: Option<Gd<Node3D>> => chosen;
        /// The layers on which NavigationServer3D gets the links. Tick one of them on a NavigationAgent3D
        /// to let it use them.
        #[export(flags_3d_navigation)]
        navigation_layers: i64 => layers;
        /// The distance between two links along one edge. Less gives straighter ways, and takes longer.
        #[export(range = (0.25, 12.0, 0.05, suffix = "m"))]
        spacing: f64 => gaps;
        /// The bake, as the scene stores it.
        data: PackedByteArray [usage_flags = [STORAGE]];
    }

    impl {
        /// A bake has ended.
        #[signal]
        fn baked();

        /// Finds every link over the next frames, stores them in `data`, and emits `baked`.
        #[func]
        fn bake(&mut self) {
            self.start_bake();
        }

        /// The links of the level as it is now. Each has the global positions `from` and `to`, `seconds`,
        /// and a `kind`: `jump`, `drop` or an ability's name. Any that have yet to be found are found first.
        #[func]
        fn get_links(&self) -> Array<VarDictionary> {
            self.list().unwrap_or_default()
        }

        #[func]
        fn get_data(&self) -> PackedByteArray {
            self.bytes.clone()
        }

        #[func]
        fn set_data(&mut self, value: PackedByteArray) {
            self.store(value);
        }
    }
}

#[godot_api]
impl INode3D for LightfootLinks {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE if !support::in_editor() => {
                self.base_mut().set_physics_process_internal(true)
            }
            Notification::EXIT_TREE => self.forget(),
            Notification::INTERNAL_PHYSICS_PROCESS if godot::init::is_main_thread() => {
                self.keep_up();
            }
            Notification::INTERNAL_PROCESS if godot::init::is_main_thread() => self.go_on_baking(),
            Notification::PREDELETE => self.keep_alive.on_predelete(self),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootLinks {
    pub(crate) fn warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| match self.problem() {
            Some((cause, fix)) => found.add(cause, fix),
            None => found.add_if(self.is_outdated(), OUTDATED, BAKE_AGAIN),
        })
    }

    pub(crate) fn start_bake(&mut self) {
        let is_baking = self.afresh("bake()").is_some();
        self.is_baking = is_baking;
        self.base_mut().set_process_internal(is_baking);
    }

    /// It keeps the bake that it had.
    pub(crate) fn cancel_bake(&mut self) {
        self.is_baking = false;
    }

    /// From 0 to 1, while it bakes.
    pub(crate) fn progress(&self) -> Option<f32> {
        self.baking
            .borrow()
            .as_ref()
            .filter(|_| self.is_baking)
            .map(|it| it.bake.progress())
    }

    /// It changes whenever the picture does. `None` while there is no bake that holds.
    pub(crate) fn revision(&self) -> Option<u64> {
        let holds = self.stored.is_some() && self.problem().is_none() && !self.is_outdated();
        let checksum = self.bytes.as_slice().last_chunk().filter(|_| holds)?;
        Some(u32::from_le_bytes(*checksum).into())
    }

    pub(crate) fn picture(&self) -> Picture {
        let baking = self.baking.borrow();
        baking
            .as_ref()
            .zip(self.stored.as_ref())
            .map(|(it, stored)| it.picture(stored))
            .unwrap_or_default()
    }

    fn changed(&mut self, property: &str) {
        self.offers = None;
        if property != "navigation_layers" {
            self.baking.take();
            self.verdict.take();
        }
    }

    fn forget(&mut self) {
        self.changed("mover");
        (self.ticks, self.is_baking) = (0, false);
    }

    fn store(&mut self, bytes: PackedByteArray) {
        match (!bytes.is_empty())
            .then(|| Bake::decode(bytes.as_slice()))
            .transpose()
        {
            Ok(stored) => (self.stored, self.bytes) = (stored, bytes),
            Err(why) => support::refuse(&self.base(), "data", &format!("{why}, or bake again")),
        }
        self.verdict.take();
    }

    fn problem(&self) -> Option<(&'static str, &'static str)> {
        let mover = self
            .chosen
            .get()
            .filter(|it| is_in_tree(it))
            .map(|it| AnyMover::of(it.clone().upcast()));
        match mover {
            None => Some((
                "It has no mover, so it has no links",
                "Set Mover to one that is in the level",
            )),
            Some(None) => Some((
                "Its Mover is no mover, so it has no links",
                "Choose a DoubleJumpCharacter, a VariableJumpBody or an ArcJumpMover",
            )),
            Some(Some(mut mover)) => (mover.measure().0.radius <= 0.0).then_some((
                "Its mover has no collision shape, so it has no links",
                "Give the mover a CollisionShape3D",
            )),
        }
    }

    /// With its mover as that is now, or else as it last was.
    fn read_mover(&self) -> Option<RefMut<'_, Baking>> {
        let mover = self
            .chosen
            .get()
            .filter(|it| is_in_tree(it))
            .and_then(|it| AnyMover::of(it.clone().upcast()));
        let mut kept = self.baking.borrow_mut();
        match (
            kept.as_mut(),
            mover.and_then(|it| Baking::read(it, self.gaps)),
        ) {
            (Some(kept), Some(newer)) => kept.renew(newer),
            (None, Some(mut first)) => {
                self.stored.iter().for_each(|it| first.start_from(it));
                *kept = Some(first);
            }
            (_, None) => {}
        }
        RefMut::filter_map(kept, Option::as_mut).ok()
    }

    /// The same, with the level as it is now. `None` after an error that says why `method` cannot work.
    fn afresh(&self, method: &str) -> Option<RefMut<'_, Baking>> {
        may_call(&self.base(), method).then_some(())?;
        let baking = self
            .base()
            .is_inside_tree()
            .then(|| self.read_mover())
            .flatten();
        match &baking {
            Some(baking) => baking.look_again(&self.to_gd().upcast()),
            None => {
                let outside = ("It is not in the scene tree", "Add it to the level first");
                let (cause, fix) = self
                    .problem()
                    .filter(|_| self.base().is_inside_tree())
                    .unwrap_or(outside);
                support::error(&self.base(), &format!("{method}: {cause}. {fix}."));
            }
        }
        baking
    }

    fn list(&self) -> Option<Array<VarDictionary>> {
        let mut baking = self.afresh("get_links()")?;
        baking.work(None);
        Some(baking.describe())
    }

    fn is_outdated(&self) -> bool {
        let Some(stored) = &self.stored else {
            return false;
        };
        let start = Instant::now();
        if let Some((is_outdated, _)) = self.verdict.get().filter(|it| start < it.1) {
            return is_outdated;
        }
        let is_outdated = self
            .afresh("a look at the level")
            .is_some_and(|it| it.outdates(stored));
        self.verdict.set(Some((
            is_outdated,
            Instant::now() + start.elapsed() * EDITOR_SHARE,
        )));
        is_outdated
    }

    fn keep_up(&mut self) -> Option<()> {
        let (node, tick) = (self.to_gd().upcast::<Node3D>(), self.ticks);
        self.ticks = tick.saturating_add(1);
        if tick % READING_TICKS == 0 || self.baking.get_mut().is_none() {
            self.read_mover()?;
        }
        let baking = self.baking.get_mut().as_mut()?;
        baking.keep_up(&node);
        (tick >= SETTLING_TICKS && !route::is_out_of_sight()).then_some(())?;
        if tick == SETTLING_TICKS && self.stored.as_ref().is_some_and(|it| baking.outdates(it)) {
            support::warn(&node, &format!("{OUTDATED}. {BAKE_AGAIN}."));
        }
        baking.work(Some(UPKEEP_SLICE));
        if self.offers.is_none() {
            self.offers = Offers::new(&node, self.layers.0);
        }
        baking.offer(self.offers.as_mut()?);
        Some(())
    }

    fn go_on_baking(&mut self) {
        let baking = self.is_baking.then(|| self.afresh("bake()")).flatten();
        let bytes = match baking.map(|mut it| it.work(Some(BAKING_SLICE)).then(|| it.bake.encode()))
        {
            Some(None) => return,
            done => done.flatten(),
        };
        self.is_baking = false;
        self.base_mut().set_process_internal(false);
        if let Some(bytes) = bytes {
            self.store(bytes.into());
            let (_hold, node) = (self.keep_alive.hold(), self.to_gd());
            let _unborrowed = self.base_mut();
            support::emit(&node, "baked", &[]);
        }
    }
}
