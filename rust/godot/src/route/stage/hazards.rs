//! The areas that kill.

use godot::classes::Area3D;
use godot::prelude::*;
use lightfoot_core::route::Bounds;

use super::load::Load;
use crate::route::scene::{Role, Thing};

/// By their indices among the level's things.
#[derive(Default)]
pub(super) struct Hazards {
    /// Lethal zones, which a mover's step finds by itself.
    pub zones: Vec<usize>,
    /// Those in the groups to avoid, and those that a route broke in.
    pub areas: Vec<usize>,
    /// How many things have been looked at for those.
    known: usize,
}

impl Hazards {
    /// Once a tick.
    pub fn update(&mut self, load: &Load) {
        let (things, shared) = (&load.things.list, &load.shared);
        let is_lethal = |thing: &Thing| thing.zone().is_some_and(|zone| zone.bind().kills());
        self.zones = (0..things.len())
            .filter(|&id| is_lethal(&things[id]))
            .collect();
        let is_avoided = |thing: &Thing| {
            let mut groups = shared.options.avoid_groups.as_slice().iter();
            matches!(thing.role, Role::Trigger | Role::Zone)
                && thing.is_there()
                && (groups.any(|group| thing.node.is_in_group(&StringName::from(group)))
                    || shared
                        .suspects
                        .borrow()
                        .contains(&load.path_of(&thing.node)))
        };
        let new = std::mem::replace(&mut self.known, things.len())..things.len();
        self.areas.extend(new.filter(|&id| is_avoided(&things[id])));
    }

    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.zones.iter().chain(&self.areas).copied()
    }
}

/// Those of `ids` that may reach into `space`.
pub(super) fn areas_near(
    things: &[Thing],
    ids: impl Iterator<Item = usize>,
    space: Bounds,
) -> impl Iterator<Item = Gd<Area3D>> {
    let near = ids
        .map(|id| &things[id])
        .filter(move |it| it.bounds.is_some_and(|it| it.meets(space)));
    near.filter(|it| it.is_there())
        .filter_map(|it| it.node.clone().try_cast().ok())
}
