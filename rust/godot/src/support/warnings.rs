//! Configuration warnings. Each names a cause, and then its fix.

use godot::prelude::*;

#[derive(Default)]
pub(crate) struct Warnings(PackedStringArray);

impl Warnings {
    /// A class's `get_configuration_warnings`. A node outside the tree has none.
    pub fn of(node: &Node, check: impl FnOnce(&mut Self)) -> PackedStringArray {
        let mut found = Self::default();
        if node.is_inside_tree() {
            check(&mut found);
        }
        found.0
    }

    pub fn add(&mut self, cause: &str, fix: &str) {
        self.0.push(&format!("{cause}.\n{fix}."));
    }

    /// Pushes each as an error of `node`, for a running game, unless it is among those `reported`.
    pub fn report(self, node: &Node, reported: &mut Self) {
        for warning in self.0.as_slice() {
            if !reported.0.contains(warning) {
                reported.0.push(warning);
                super::error(node, &warning.to_string().replace('\n', " "));
            }
        }
    }

    pub fn add_if(&mut self, holds: bool, cause: &str, fix: &str) {
        if holds {
            self.add(cause, fix);
        }
    }
}
