//! Which mover is the player, and what the game has done to it.
//!
//! The kit's scripts say that by members which any game may give its own: the player's `is_caught`
//! and `lowest_height`, and the signal `caught(player)` of a guard's body.

use godot::prelude::*;
use lightfoot_core::movement::Input;
use lightfoot_core::route::Problem;

use super::record::Event;
use crate::movers::AnyMover;
use crate::support::{is_in_tree, lineage};

const PLAYER_GROUP: &str = "player";
pub(super) const CAUGHT_SIGNAL: &str = "caught";

/// The mover of `class` at `path`, or else the only one, or else the only one that is the player.
/// With no `class`, any mover will do.
pub(crate) fn find_mover(
    root: &Gd<Node>,
    path: &str,
    class: Option<&str>,
) -> Result<AnyMover, Problem> {
    let what = class.unwrap_or("mover");
    let as_mover = |node: Gd<Node>| match class {
        Some(class) if !node.is_class(class) => None,
        _ => AnyMover::of(node),
    };
    if !path.is_empty() {
        let mover = root.get_node_or_null(path).and_then(as_mover);
        return mover.ok_or_else(|| {
            format!("there is no {what} at \"{path}\". Give its path from the scene's root")
        });
    }
    let below = root
        .find_children_ex("*")
        .type_("Node3D")
        .owned(false)
        .done();
    let nodes = std::iter::once(root.clone()).chain(below.iter_shared());
    let mut movers: Vec<_> = nodes.filter_map(as_mover).collect();
    let count = movers.len();
    if count > 1 {
        movers.retain(|mover| mover.as_node_3d().is_in_group(PLAYER_GROUP));
    }
    match (movers.pop(), movers.is_empty(), count) {
        (Some(mover), true, _) => Ok(mover),
        (.., 0) => Err(format!(
            "the level has no {what}. Put the player in it, at its start"
        )),
        _ => Err(format!(
            "the level has {count} of {what}, and not exactly one is in the group \
             \"{PLAYER_GROUP}\". Name one with --mover=PATH"
        )),
    }
}

/// How the player has lost, by its own account. Its last step ended at this global `height`.
pub(crate) fn defeat(mover: &Gd<Node3D>, height: f32) -> Option<Event> {
    let is_caught = mover.get("is_caught").try_to().unwrap_or(false);
    let has_fallen = || is_in_tree(mover) && height < lowest_height(mover);
    is_caught
        .then_some(Event::Caught(None))
        .or_else(|| has_fallen().then_some(Event::Fell))
}

/// The global height below which the player has fallen off the level.
pub(crate) fn lowest_height(mover: &Gd<Node3D>) -> f32 {
    let height = mover.get("lowest_height").try_to_relaxed::<f64>();
    height.map_or(f32::NEG_INFINITY, |it| it as f32)
}

/// The nodes above a guard's eyes that tell of a catch.
pub(super) fn catchers(vision: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    lineage(&vision).filter(|node| node.has_signal(CAUGHT_SIGNAL))
}

/// Whether a player would have to hold a control for this.
pub(super) fn needs_controls(input: Input) -> bool {
    input.direction != glam::Vec3::ZERO || input.jump_pressed
}
