//! One mover's links, kept up with its level.

use std::time::{Duration, Instant};

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::navigation::{Bake, Chart, DeadEnd, Kind, Spacing};

use super::offers::Offers;
use crate::ffi::Direct;
use crate::movers::AnyMover;
use crate::navigation::navigator::LightfootNavigator;
use crate::navigation::settings::Settings;
use crate::navigation::traveller::Traveller;
use crate::support::ToGodotType;

/// It outlasts its mover, and then goes on with that as it last was.
pub(super) struct Baking {
    pub bake: Bake,
    traveller: Traveller,
    layers: u32,
}

/// What the editor draws. It is global.
#[derive(Default)]
pub(crate) struct Picture {
    /// The way of the mover's feet on each link.
    pub paths: Vec<(Kind, Vec<Vec3>)>,
    pub dead_ends: Vec<DeadEnd>,
}

impl Baking {
    /// It takes the settings of the mover's navigator, if that has one.
    pub fn read(mover: AnyMover, spacing: Spacing) -> Option<Self> {
        let navigator = LightfootNavigator::of(&mover.as_node_3d());
        let settings = navigator.map_or_else(Settings::default, |it| it.bind().settings().clone());
        let traveller = Traveller::read(mover, &settings)?;
        traveller
            .survey
            .borrow_mut()
            .atlas
            .set_spacing(&traveller.agent, spacing);
        Some(Self {
            bake: Bake::default(),
            layers: settings.layers.0,
            traveller,
        })
    }

    /// Takes over the mover of `newer`, and keeps its own links for as long as they hold.
    pub fn renew(&mut self, newer: Self) {
        (self.traveller, self.layers) = (newer.traveller, newer.layers);
    }

    /// It keeps what still holds of `stored`, and spares the navigators of its level those proofs.
    pub fn start_from(&mut self, stored: &Bake) {
        self.bake = stored.clone();
        stored.lend_to(&mut self.traveller.survey.borrow_mut().atlas);
    }

    /// `node` is any that is in the level.
    pub fn keep_up(&self, node: &Gd<Node3D>) {
        self.traveller
            .survey
            .borrow_mut()
            .keep_up(&Direct::new(node), false);
    }

    pub fn look_again(&self, node: &Gd<Node3D>) {
        self.traveller.survey.borrow_mut().look_again(node);
    }

    pub fn outdates(&self, stored: &Bake) -> bool {
        self.with_chart(|chart| stored.is_outdated(chart))
    }

    /// Finds links until `time` is up, or with none until it has them all. Tells whether it has.
    pub fn work(&mut self, time: Option<Duration>) -> bool {
        let (survey, start) = (self.traveller.survey.borrow(), Instant::now());
        let chart = survey.atlas.chart(&self.traveller.agent, self.layers);
        self.bake.review(&chart);
        while self.bake.advance(&chart) {
            if time.is_some_and(|it| start.elapsed() > it) {
                return false;
            }
        }
        true
    }

    pub fn offer(&self, offers: &mut Offers) {
        self.with_chart(|chart| offers.update(self.bake.links(chart)));
    }

    pub fn describe(&self) -> Array<VarDictionary> {
        let links = self
            .with_chart(|chart| self.bake.links(chart))
            .flat_map(|it| it.1);
        let described = links.map(|link| {
            vdict! {
                "from" => link.from.godot(),
                "to" => link.to.godot(),
                "kind" => &StringName::from(self.traveller.name_of(link.kind)),
                "seconds" => link.seconds,
            }
        });
        described.collect()
    }

    pub fn picture(&self, stored: &Bake) -> Picture {
        self.with_chart(|chart| Picture {
            paths: stored.paths(chart),
            dead_ends: stored.dead_ends(chart),
        })
    }

    fn with_chart<T>(&self, read: impl FnOnce(&Chart) -> T) -> T {
        read(
            &self
                .traveller
                .survey
                .borrow()
                .atlas
                .chart(&self.traveller.agent, self.layers),
        )
    }
}
