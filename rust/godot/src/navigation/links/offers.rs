//! The links that NavigationServer3D has been given.

use std::collections::HashMap;

use godot::prelude::*;
use lightfoot_core::navigation::BakedLink;

use crate::navigation::baker;
use crate::support::ToGodotType;

/// Dropping it takes them back.
pub(super) struct Offers {
    server: Gd<Object>,
    map: Rid,
    owner: InstanceId,
    layers: u32,
    /// By the number of their tile.
    links: HashMap<u64, Vec<Rid>>,
}

impl Offers {
    /// `None` in an export template without navigation.
    pub fn new(owner: &Gd<Node3D>, layers: u32) -> Option<Self> {
        Some(Self {
            server: baker::server()?,
            map: owner.get_world_3d()?.get_navigation_map(),
            owner: owner.instance_id(),
            layers,
            links: HashMap::new(),
        })
    }

    /// Only the tiles that have changed are given anew.
    pub fn update(&mut self, tiles: impl Iterator<Item = (u64, impl Iterator<Item = BakedLink>)>) {
        let mut old = std::mem::take(&mut self.links);
        for (number, links) in tiles {
            let offered = old
                .remove(&number)
                .unwrap_or_else(|| links.map(|it| self.offer(&it)).collect());
            self.links.insert(number, offered);
        }
        for link in old.into_values().flatten() {
            self.server.call("free_rid", vslice![link]);
        }
    }

    fn offer(&mut self, link: &BakedLink) -> Rid {
        let id = self.server.call("link_create", &[]);
        for (method, value) in [
            ("link_set_bidirectional", false.to_variant()),
            ("link_set_start_position", link.from.godot().to_variant()),
            ("link_set_end_position", link.to.godot().to_variant()),
            ("link_set_navigation_layers", self.layers.to_variant()),
            ("link_set_owner_id", self.owner.to_variant()),
            ("link_set_map", self.map.to_variant()),
        ] {
            self.server.call(method, &[id.clone(), value]);
        }
        id.try_to().unwrap_or(Rid::Invalid)
    }
}

impl Drop for Offers {
    fn drop(&mut self) {
        self.update(std::iter::empty::<(u64, std::iter::Empty<BakedLink>)>());
    }
}
