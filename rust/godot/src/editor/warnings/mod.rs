//! Configuration warnings. Each names a cause, and then its fix.

mod animation;
mod body;
mod guard;
mod mover;

use godot::prelude::*;

use crate::movement::AnyMover;
use crate::stealth::{GuardVision, LightfootTarget};

/// A class's `get_configuration_warnings`.
pub(crate) fn warnings(node: &Gd<Node>) -> PackedStringArray {
    let mut found = Warnings::default();
    if node.is_inside_tree() {
        match_class! { node.clone(),
            guard @ GuardVision => guard::check(&guard, &mut found),
            target @ LightfootTarget => guard::check_target(&target, &mut found),
            other => if let Some(any) = AnyMover::of(other) {
                mover::check(&any, &mut found);
            },
        }
    }
    found.0
}

#[derive(Default)]
struct Warnings(PackedStringArray);

impl Warnings {
    fn add(&mut self, cause: &str, fix: &str) {
        self.0.push(&format!("{cause}.\n{fix}."));
    }

    fn add_if(&mut self, holds: bool, cause: &str, fix: &str) {
        if holds {
            self.add(cause, fix);
        }
    }
}
