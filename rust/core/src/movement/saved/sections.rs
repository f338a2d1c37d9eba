//! Between a saved mover and the sections of version 2.

use glam::Vec3;

use super::mover::SavedMover;
use crate::format::v1;
use crate::format::v2::{self, Section};
use crate::movement::platform::History;
use crate::movement::state::Traces;

impl From<v2::Mover> for SavedMover {
    fn from(stored: v2::Mover) -> Self {
        let (base, sections) = stored.split();
        let mut saved = Self::from(base);
        saved.has_global_anchor = false;
        for section in sections {
            match section {
                Section::GlobalAnchor => saved.has_global_anchor = true,
                Section::Crushed => saved.state.is_crushed = true,
                Section::Ability(ability) => saved.abilities.push(*ability),
                Section::Navigator(navigator) => saved.navigator = Some(navigator),
                Section::Wall(normal) => saved.state.traces.wall_normal = normal.into(),
                Section::Driven => saved.state.traces.driven = true,
                Section::Grip(anchor) => saved.state.traces.grip = Some(anchor.into()),
                Section::Vehicle(anchor) => saved.state.vehicle = Some(anchor.into()),
                Section::Spring(key) => {
                    if let Some(free) = saved
                        .state
                        .traces
                        .springs
                        .iter_mut()
                        .find(|it| it.is_none())
                    {
                        *free = Some(key);
                    }
                }
                Section::Ride(ride) => {
                    if let Some(anchor) = saved.state.anchor_mut() {
                        anchor.history = Some(History {
                            velocities: ride.velocities.map(Into::into),
                            delta: ride.delta,
                        });
                    }
                }
                _ => {}
            }
        }
        saved
    }
}

impl From<SavedMover> for v2::Mover {
    fn from(mut saved: SavedMover) -> Self {
        let history = saved.state.anchor_mut().and_then(|anchor| anchor.history);
        let ride = history.map(|history| {
            Section::Ride(v2::Ride {
                velocities: history.velocities.map(Into::into),
                delta: history.delta,
            })
        });
        let global_anchor = saved.has_global_anchor.then_some(Section::GlobalAnchor);
        let vehicle = saved.state.vehicle.map(|it| Section::Vehicle(it.into()));
        let crushed = saved.state.is_crushed.then_some(Section::Crushed);
        let abilities = std::mem::take(&mut saved.abilities).into_iter();
        let abilities = abilities.map(|ability| Section::Ability(Box::new(ability)));

        let navigator = saved.navigator.take().map(Section::Navigator);
        let traces = sections_of(saved.state.traces);

        let mut stored = Self::from(v1::Mover::from(saved));
        stored.sections.extend(traces);
        let added = [global_anchor, vehicle, ride, crushed]
            .into_iter()
            .flatten();
        stored
            .sections
            .extend(added.chain(abilities).chain(navigator));
        stored
    }
}

fn sections_of(traces: Traces) -> impl Iterator<Item = Section> {
    let wall = (traces.wall_normal != Vec3::ZERO).then(|| Section::Wall(traces.wall_normal.into()));
    let grip = traces.grip.map(|anchor| Section::Grip(anchor.into()));
    let springs = traces.springs.map(|key| key.map(Section::Spring));
    let sections = [wall, traces.driven.then_some(Section::Driven), grip];
    sections.into_iter().chain(springs).flatten()
}
