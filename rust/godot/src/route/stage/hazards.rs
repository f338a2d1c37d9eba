//! The level's things that the search keeps out of.

use godot::classes::Area3D;
use godot::prelude::*;
use lightfoot_core::route::Bounds;

use super::load::Load;
use crate::judge::{self, Hazards};
use crate::route::scene::Thing;

/// By their indices among the level's things.
#[derive(Default)]
pub(super) struct Dangers {
    /// Lethal zones, which a mover's step finds by itself.
    pub zones: Vec<usize>,
    /// Those in the groups to avoid, and those that a route broke in.
    pub areas: Vec<usize>,
    /// Global.
    pub lowest_height: f32,
}

impl Dangers {
    /// Once a tick.
    pub fn of(load: &Load) -> Self {
        let (things, shared) = (&load.things, &load.shared);
        let is_lethal = |&id: &usize| {
            things.list[id]
                .zone()
                .is_some_and(|zone| zone.bind().kills())
        };
        let avoided = Hazards::new(&shared.options).avoided(&load.node);
        let suspects = shared.suspects.borrow();
        let suspects = (suspects.iter()).filter_map(|path| load.root().get_node_or_null(path));
        let areas = avoided.into_iter().map(Gd::upcast).chain(suspects);
        Self {
            zones: (0..things.list.len()).filter(is_lethal).collect(),
            areas: (areas.filter_map(|it| things.index_of(it.instance_id()))).collect(),
            lowest_height: judge::lowest_height(&load.node),
        }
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
