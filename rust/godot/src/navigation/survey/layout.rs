//! The level's own NavigationRegion3D and NavigationLink3D nodes, which are read by name.

use std::collections::HashSet;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::navigation::{Hint, Region};

use crate::navigation::baker::polygons_of;
use crate::support::{ToGlam, is_in_tree};

const REGION: &[&str] = &[
    "enabled",
    "navigation_layers",
    "travel_cost",
    "navigation_mesh",
];
const LINK: &[&str] = &[
    "enabled",
    "navigation_layers",
    "bidirectional",
    "start_position",
    "end_position",
];
/// This many are looked at in each tick.
const TURNS: usize = 2;

#[derive(Default)]
pub(super) struct Layout {
    /// Since this was last cleared.
    pub has_changed: bool,
    parts: Vec<Part>,
    next_turn: usize,
}

struct Part {
    node: Gd<Node3D>,
    /// All that it was last read from.
    seen: Vec<Variant>,
    region: Option<Rc<Region>>,
    hints: Vec<Hint>,
}

impl Layout {
    pub fn add(&mut self, node: &Gd<Node3D>, up: Vec3) {
        let is_ours = node.is_class("NavigationRegion3D") || node.is_class("NavigationLink3D");
        if is_ours
            && self
                .parts
                .iter()
                .all(|it| it.node.instance_id_unchecked() != node.instance_id())
        {
            let mut part = Part {
                node: node.clone(),
                seen: Vec::new(),
                region: None,
                hints: Vec::new(),
            };
            self.has_changed |= part.read(up);
            self.parts.push(part);
        }
    }

    pub fn remove(&mut self, gone: &HashSet<InstanceId>) {
        let count = self.parts.len();
        self.parts
            .retain(|it| !gone.contains(&it.node.instance_id_unchecked()) && is_in_tree(&it.node));
        self.has_changed |= self.parts.len() < count;
    }

    pub fn tick(&mut self, up: Vec3) {
        for _ in 0..TURNS.min(self.parts.len()) {
            self.next_turn = (self.next_turn + 1) % self.parts.len();
            self.has_changed |= self.parts[self.next_turn].read(up);
        }
    }

    pub fn look_again(&mut self, up: Vec3) {
        for part in &mut self.parts {
            self.has_changed |= part.read(up);
        }
    }

    pub fn regions(&self) -> Vec<Rc<Region>> {
        self.parts
            .iter()
            .filter_map(|it| it.region.clone())
            .collect()
    }

    pub fn hints(&self) -> Vec<Hint> {
        self.parts
            .iter()
            .flat_map(|it| &it.hints)
            .copied()
            .collect()
    }
}

impl Part {
    /// Tells whether it has changed.
    fn read(&mut self, up: Vec3) -> bool {
        let (node, place) = (&self.node, self.node.get_global_transform());
        let is_region = node.is_class("NavigationRegion3D");
        let mut seen: Vec<_> = if is_region { REGION } else { LINK }
            .iter()
            .map(|&it| node.get(it))
            .collect();
        let mesh = seen[3].try_to::<Gd<Object>>().ok();
        // A mesh is baked in place.
        seen.extend(
            mesh.clone()
                .map(|mut it| it.call("get_vertices", &[]).hash_u32().to_variant()),
        );
        seen.extend(mesh.clone().map(|mut it| it.call("get_polygon_count", &[])));
        seen.push(place.to_variant().hash_u32().to_variant());
        if seen == self.seen {
            return false;
        }
        // One that is off still tells where the level's meshes are.
        let layers = if seen[0].booleanize() {
            seen[1].try_to().unwrap_or(0)
        } else {
            0
        };
        let cost = seen[2].try_to_relaxed().unwrap_or(1.0);
        let polygons = mesh.and_then(|it| polygons_of(it, place));
        self.region = polygons.map(|it| Region::new(it.into_iter(), up, layers, cost).into());
        let end = |index: usize| Some((place * seen.get(index)?.try_to::<Vector3>().ok()?).glam());
        let ways = end(3)
            .zip(end(4))
            .into_iter()
            .flat_map(|(from, to)| [(from, to), (to, from)]);
        let count = if seen[2].booleanize() { 2 } else { 1 };
        self.hints = ways
            .take(count)
            .map(|(from, to)| Hint { from, to, layers })
            .collect();
        self.seen = seen;
        true
    }
}
