//! What a mover adds to its inspector.

use godot::prelude::*;

use crate::movers::animation;
use crate::movers::mover::Mover;

/// The choices for the property `name`, if `node` is an `M`.
pub(in crate::movers) fn suggestions<M: Mover>(node: &Gd<Node>, name: &str) -> Option<Vec<String>> {
    let mover = node.clone().try_cast::<M>().ok()?;
    animation::suggestions(mover.bind().tree_driver()?, name)
}
