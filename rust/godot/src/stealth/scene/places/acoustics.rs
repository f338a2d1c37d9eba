//! Which worlds have a `LightfootAcoustics`.

use std::cell::RefCell;

use godot::classes::World3D;
use godot::prelude::*;
use lightfoot_core::stealth::bridge::Acoustics;

use crate::support::Mask;

thread_local! {
    /// In the order in which they entered the tree.
    static PLACED: RefCell<Vec<(InstanceId, AcousticsSettings)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy)]
pub(crate) struct AcousticsSettings {
    pub rules: Acoustics,
    pub navigation_layers: Mask,
}

impl Default for AcousticsSettings {
    fn default() -> Self {
        Self {
            rules: Acoustics::default(),
            navigation_layers: Mask(1),
        }
    }
}

pub(crate) fn publish(node: InstanceId, settings: AcousticsSettings) {
    PLACED.with_borrow_mut(|placed| match placed.iter_mut().find(|it| it.0 == node) {
        Some(known) => known.1 = settings,
        None => placed.push((node, settings)),
    });
}

pub(crate) fn withdraw(node: InstanceId) {
    PLACED.with_borrow_mut(|placed| placed.retain(|it| it.0 != node));
}

/// The node that counts in `world`, which is the first, and its settings.
pub(crate) fn of(world: &Gd<World3D>) -> Option<(InstanceId, AcousticsSettings)> {
    let is_here = |id| {
        let node = Gd::<Node>::try_from_instance_id(id).ok();
        node.and_then(|node| world_of(&node)).as_ref() == Some(world)
    };
    PLACED.with_borrow(|placed| placed.iter().copied().find(|&(id, _)| is_here(id)))
}

pub(crate) fn world_of(node: &Node) -> Option<Gd<World3D>> {
    node.get_viewport()?.find_world_3d()
}
