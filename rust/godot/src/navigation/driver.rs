//! A navigator's part in its mover's step. The node shares it with the mover, which so binds no node.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::bounded::Delta;
use lightfoot_core::format::v2;
use lightfoot_core::navigation::{Navigator, News, Status, Steering};

use super::settings::Settings;
use super::traveller::{Traveller, check_names};
use crate::movers::{AnyMover, Helm, Pilot};
use crate::support::{self, KeepAlive, Warnings};

/// Its mover's shape, layers and abilities are read again once in this many steps, and as a trip begins.
const READING_STEPS: u32 = 120;

/// It lasts while the node is the mover's child.
pub(super) struct Driver {
    pub mover: AnyMover,
    pub settings: RefCell<Settings>,
    pub is_disabled: Cell<bool>,
    node: Gd<Node>,
    keep_alive: KeepAlive,
    navigator: Rc<RefCell<Navigator>>,
    traveller: RefCell<Option<Traveller>>,
    steps_until_reading: Cell<u32>,
    /// The crowd's round in which it last stepped.
    round: Cell<u64>,
    reported: RefCell<Warnings>,
}

impl Driver {
    pub fn new(
        node: Gd<Node>,
        keep_alive: KeepAlive,
        mover: AnyMover,
        navigator: Rc<RefCell<Navigator>>,
        settings: Settings,
    ) -> Self {
        Self {
            mover,
            settings: settings.into(),
            is_disabled: false.into(),
            node,
            keep_alive,
            navigator,
            traveller: None.into(),
            steps_until_reading: 0.into(),
            round: 0.into(),
            reported: RefCell::default(),
        }
    }

    pub fn go_to(&self, goal: Vec3, near_enough: f32) {
        let (mut navigator, traveller) = (self.navigator.borrow_mut(), self.traveller.borrow());
        let before = navigator.status();
        let distance = || {
            traveller
                .as_ref()
                .map_or(f32::MAX, |it| it.agent.distance_from(it.position(), goal))
        };
        navigator.go_to(goal, near_enough, distance);
        if before != Status::Moving && navigator.status() == Status::Moving {
            self.read_again();
        }
    }

    /// At its next step or question.
    pub fn read_again(&self) {
        self.steps_until_reading.set(0);
    }

    /// For a mover that has left its level.
    pub fn forget_level(&self) {
        self.traveller.take();
    }

    /// The mover is in the tree. `None` if it has no shape, or is nowhere.
    pub fn traveller(&self) -> Option<RefMut<'_, Traveller>> {
        let (mut kept, settings) = (self.traveller.borrow_mut(), self.settings.borrow());
        if self.steps_until_reading.get() == 0
            || kept.as_ref().is_none_or(|it| it.is_retuned(&settings))
        {
            let is_routine = self.steps_until_reading.get() == 0;
            // The old one keeps the survey alive meanwhile.
            *kept = Traveller::read(self.mover.clone(), &settings);
            let traveller = kept.as_ref()?;
            let mut survey = traveller.survey.borrow_mut();
            let place = survey.enlist(&traveller.node, &self.navigator);
            if is_routine {
                survey.prepare_round(traveller.feet(), &traveller.agent, settings.layers.0);
            }
            // A crowd that sets out together is not all read in one tick again.
            self.steps_until_reading
                .set(READING_STEPS + place as u32 % READING_STEPS);
        }
        RefMut::filter_map(kept, Option::as_mut).ok()
    }

    /// What is wrong with its set-up.
    pub fn check(&self, found: &mut Warnings) {
        let mut mover = self.mover.clone();
        check_names(&mut mover, &self.settings.borrow(), found);
        found.add_if(
            mover.measure().0.radius <= 0.0,
            "Its mover has no collision shape, so no way can be planned for it",
            "Give the mover a CollisionShape3D",
        );
    }

    fn report(&self) {
        let mut found = Warnings::default();
        self.check(&mut found);
        found.report(&self.node, &mut self.reported.borrow_mut());
    }
}

impl Pilot for Driver {
    fn steer(&self, delta: Delta) -> Option<Helm> {
        (!self.is_disabled.get()).then_some(())?;
        let (is_busy, is_due) = (
            self.navigator.borrow().is_busy(),
            self.steps_until_reading.get() == 0,
        );
        if is_busy && is_due {
            self.report();
        }
        let Some(mut traveller) = self.traveller() else {
            self.navigator.borrow_mut().abandon();
            return None;
        };
        self.steps_until_reading.update(|it| it - 1);
        let sets_out = is_due && self.navigator.borrow().lacks_plan(&traveller.agent);
        (traveller.survey.borrow_mut()).keep_up(&traveller.node, sets_out);
        let now = is_busy
            .then(|| traveller.moment())
            .filter(|it| it.position.is_finite())?;
        let Traveller {
            mover,
            agent,
            survey,
            ..
        } = &mut *traveller;
        let mut survey = survey.borrow_mut();

        let (atlas, crowd) = survey.for_step(&self.round);
        let (settings, mut navigator) = (self.settings.borrow(), self.navigator.borrow_mut());
        let (layers, preferences) = (settings.layers.0, settings.preferences);
        let order = navigator.step(&mut Steering {
            atlas,
            agent,
            layers,
            preferences,
            now,
            delta,
            crowd,
            host: mover,
        })?;
        Some(Helm {
            order,
            speed_scale: settings.leap_scale().filter(|_| navigator.is_crossing()),
        })
    }

    fn announce(&self) {
        let news = std::mem::take(&mut self.navigator.borrow_mut().news);
        // Rollback blocks the mover's signals, and these have been heard once already too.
        if news.is_empty() || self.mover.as_node_3d().is_blocking_signals() {
            return;
        }
        let hold = self.keep_alive.hold();
        for news in news.into_iter().take_while(|_| !hold.is_freed()) {
            let name_of = |kind| {
                self.traveller
                    .borrow()
                    .as_ref()
                    .map(|it| StringName::from(it.name_of(kind)).to_variant())
            };
            let (signal, argument) = match news {
                News::Arrived => ("arrived", None),
                News::GaveUp => ("gave_up", None),
                News::MoveStarted(kind) => (
                    "move_started",
                    name_of(kind).or(Some(StringName::default().to_variant())),
                ),
            };
            support::emit(&self.node, signal, argument.as_slice());
        }
    }

    fn interrupt(&self) {
        self.navigator.borrow_mut().interrupt();
    }

    fn save(&self) -> Option<v2::Navigator> {
        self.navigator.borrow().save()
    }

    fn load(&self, stored: Option<&v2::Navigator>) {
        self.navigator
            .replace(stored.map(Navigator::load).unwrap_or_default());
        if let Some(traveller) = &*self.traveller.borrow() {
            traveller.survey.borrow_mut().note_restore();
        }
    }
}
