//! Between a saved mover and the sections of version 2.

use super::mover::SavedMover;
use crate::format::v1;
use crate::format::v2::{self, Section};
use crate::movement::platform::{Anchor, History};
use crate::movement::state::Footing;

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
                Section::Ride(ride) => {
                    if let Some(anchor) = saved.anchor() {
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
        let history = saved.anchor().and_then(|anchor| anchor.history);
        let ride = history.map(|history| {
            Section::Ride(v2::Ride {
                velocities: history.velocities.map(Into::into),
                delta: history.delta,
            })
        });
        let global_anchor = saved.has_global_anchor.then_some(Section::GlobalAnchor);
        let crushed = saved.state.is_crushed.then_some(Section::Crushed);
        let abilities = std::mem::take(&mut saved.abilities).into_iter();
        let abilities = abilities.map(|ability| Section::Ability(Box::new(ability)));

        let mut stored = Self::from(v1::Mover::from(saved));
        let added = [global_anchor, ride, crushed].into_iter().flatten();
        stored.sections.extend(added.chain(abilities));
        stored
    }
}

impl SavedMover {
    fn anchor(&mut self) -> Option<&mut Anchor> {
        match &mut self.state.footing {
            Footing::Grounded(ground) => ground.anchor.as_mut(),
            _ => None,
        }
    }
}
