//! A mover remembers the springs that it is in by keys that come from their names and their parents'.
//! A quick save has to do without the root's name and made-up ones, so it has keys of its own.

use godot::prelude::*;
use lightfoot_core::movement::bridge::State;

use super::zone::LightfootZone;
use crate::support::address::{self, Scope};

pub(crate) fn store_keys(state: &mut State, scope: &Scope) {
    state.rename_springs(|key| keys(scope).find(|it| it.0 == key).map(|it| it.1));
}

pub(crate) fn restore_keys(state: &mut State, scope: &Scope) {
    state.rename_springs(|key| keys(scope).find(|it| it.1 == key).map(|it| it.0));
}

/// For each zone under the root: its key in play, and its key in a save.
fn keys(scope: &Scope) -> impl Iterator<Item = (u32, u32)> {
    scope.root().into_iter().flat_map(|root| {
        let zones = root.find_children_ex("*").type_("LightfootZone");
        let keys = |zone: Gd<Node>| {
            let stored = GString::from(&address::between(&root, &zone)?).hash_u32();
            Some((zone.try_cast::<LightfootZone>().ok()?.bind().key(), stored))
        };
        let zones = zones.owned(false).done();
        zones.iter_shared().filter_map(keys).collect::<Vec<_>>()
    })
}
