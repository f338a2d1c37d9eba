//! Walking the scene tree.

use godot::classes::World3D;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

use crate::ffi::Direct;
use crate::support::lineage;

/// `node`, then its ancestors, for a walk that is made on every tick.
pub(crate) fn direct_lineage(node: &Direct<Node>) -> impl Iterator<Item = Direct<Node>> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent())
}

/// The children of `node`, without the array that `get_children` would make.
pub(crate) fn children(node: &Node) -> impl Iterator<Item = Gd<Node>> {
    (0..node.get_child_count()).filter_map(|index| node.get_child(index))
}

pub(crate) fn is_in_world(node: &Direct<Node3D>, world: &Gd<World3D>) -> bool {
    let id = world.instance_id_unchecked();
    node.is_inside_tree() && node.get_world_3d().is_some_and(|own| own.id() == id)
}

/// Whether a target is there to be seen. One that is both hidden and disabled waits in a pool.
pub(crate) fn is_present(target: &Gd<Node3D>, world: &Gd<World3D>) -> bool {
    is_there(&Direct::in_passing(target), world)
}

/// [`is_present`], for a target that is asked about on every tick.
pub(crate) fn is_there(target: &Direct<Node3D>, world: &Gd<World3D>) -> bool {
    is_in_world(target, world) && (target.is_visible_in_tree() || !is_disabled(target.id()))
}

/// Unlike `can_process`, it takes no notice of a pause.
fn is_disabled(node: InstanceId) -> bool {
    let mut modes = lineage(&Gd::from_instance_id(node)).map(|node| node.get_process_mode());
    modes.find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
}

/// The parent of `node`, if that is a Node3D in the tree.
pub(crate) fn placed_parent(node: &Node) -> Option<Gd<Node3D>> {
    let parent = node.get_parent()?.try_cast::<Node3D>().ok();
    parent.filter(|parent| parent.is_inside_tree())
}
