//! What the real guards make of the real player, for judging a run.

use godot::prelude::*;
use lightfoot_core::stealth::AlertLevel;

use super::guard::GuardVision;
use crate::stealth::sweep::registry;

pub(crate) struct GuardReading {
    pub node: Gd<Node>,
    pub looks_for_player: bool,
    /// His meter for the player, from 0 to 1.
    pub awareness: f64,
    pub has_spotted: bool,
    pub is_calm: bool,
}

/// The node that guards look for may be the mover, a part of it, or the scene that holds it.
pub(crate) fn is_player(node: &Gd<Node3D>, mover: &Gd<Node3D>) -> bool {
    node == mover || node.is_ancestor_of(mover) || mover.is_ancestor_of(node)
}

/// The nodes by which a guard who looks for `group` knows the player.
pub(super) fn player_nodes(mover: &Gd<Node3D>, group: &StringName) -> Vec<Gd<Node3D>> {
    let members = mover.get_tree().get_nodes_in_group(group);
    let members = members.iter_shared().filter_map(|it| it.try_cast().ok());
    members.filter(|node| is_player(node, mover)).collect()
}

/// Every enabled guard in the world of `mover`, which is in the tree, but any that it carries.
pub(crate) fn read_guards(mover: &Gd<Node3D>) -> Vec<GuardReading> {
    let world = mover.get_world_3d();
    let guards =
        (world.iter().flat_map(registry::guards_in)).map(Gd::<GuardVision>::from_instance_id);
    let read = |guard: Gd<GuardVision>| {
        let vision = guard.bind();
        let targets = player_nodes(mover, &vision.observer().settings.target_group);
        let ids = || targets.iter().map(|it| Some(it.instance_id()));
        let (awareness, has_spotted, is_alert) = vision.read_mind("judging a run", |mind| {
            (
                ids().map(|id| mind.awareness_of(&id)).fold(0.0, f64::max),
                ids().any(|id| mind.is_spotted(&id)),
                mind.alert_level() != AlertLevel::Calm,
            )
        });
        GuardReading {
            node: guard.clone().upcast(),
            looks_for_player: !targets.is_empty() && guard.can_process(),
            awareness,
            has_spotted,
            is_calm: !is_alert,
        }
    };
    (guards.filter(|guard| !mover.is_ancestor_of(guard)))
        .map(read)
        .collect()
}
