//! LightfootNavigator and LightfootLinks, and the live copy of a level that they share.

mod baker;
mod driver;
mod links;
mod navigator;
mod preview;
mod settings;
mod survey;
mod traveller;

use godot::prelude::*;

pub(crate) use links::{LightfootLinks, Picture};
pub(crate) use navigator::LightfootNavigator;
pub(crate) use preview::{reachable_floor, way_between};

/// The configuration warnings of `node`, if it is one of these.
pub(crate) fn warnings(node: &Gd<Node>) -> PackedStringArray {
    match_class! { node.clone(),
        navigator @ LightfootNavigator => navigator.bind().warnings(),
        links @ LightfootLinks => links.bind().warnings(),
        _ => PackedStringArray::new(),
    }
}
