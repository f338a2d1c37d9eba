//! The nodes that show a mover. They read it, and take no part in its step.

mod animator;
mod model;
mod parent;

use godot::prelude::*;

use self::animator::LightfootAnimator;
use self::model::LightfootModel;

/// The configuration warnings of `node`, if it is one of these.
pub(crate) fn warnings(node: &Gd<Node>) -> PackedStringArray {
    let animator = node.clone().try_cast::<LightfootAnimator>();
    let model = node.clone().try_cast::<LightfootModel>();
    (animator.map(|it| it.bind().warnings()))
        .or_else(|_| model.map(|it| it.bind().warnings()))
        .unwrap_or_default()
}

/// The choices that the inspector offers for the property `name`, if `node` is an animator.
pub(crate) fn suggestions(node: &Gd<Node>, name: &str) -> Option<Vec<String>> {
    let animator = node.clone().try_cast::<LightfootAnimator>().ok()?;
    animator.bind().suggestions(name)
}
