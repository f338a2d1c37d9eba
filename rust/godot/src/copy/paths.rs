//! Giving each thing of a load the index that it has in every other load.

use std::collections::HashMap;

use godot::prelude::*;

use super::catalogue::Catalogue;
use crate::judge::words;

pub(crate) struct Paths {
    pub(super) root: Gd<Node>,
    counts: HashMap<String, usize>,
}

impl Paths {
    pub fn under(root: Gd<Node>) -> Self {
        Self {
            root,
            counts: HashMap::new(),
        }
    }

    /// It holds for a node that Godot has named by a running number too. The `{}` in `name` stands
    /// for the node's path.
    pub fn index(
        &mut self,
        catalogue: &mut Catalogue,
        node: Option<&Gd<impl Inherits<Node>>>,
        name: &str,
    ) -> usize {
        let path = node.map_or_else(
            || "a body with no node".into(),
            |it| words::path(&self.root, &it.clone().upcast()),
        );
        let plain = |name| {
            str::strip_prefix(name, '@').map_or(name, |it| it.split('@').next().unwrap_or(it))
        };
        let name = name.replacen(
            "{}",
            &path.split('/').map(plain).collect::<Vec<_>>().join("/"),
            1,
        );
        let count = self.counts.entry(name.clone()).or_default();
        *count += 1;
        catalogue.index((name, *count))
    }
}
