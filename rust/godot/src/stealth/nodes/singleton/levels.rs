//! What the `Lightfoot` singleton tells of whole levels.

use godot::prelude::*;

use super::class::{Lightfoot, if_on_main_thread, placed};
use crate::stealth::nodes::guard::GuardVision;
use crate::stealth::scene::id_of;
use crate::stealth::sweep::registry;

#[godot_api(secondary)]
impl Lightfoot {
    /// Every enabled guard in the world of `world_of`.
    #[func(gd_self)]
    fn get_guards(this: Gd<Self>, world_of: Option<Gd<Node3D>>) -> Array<Gd<GuardVision>> {
        if_on_main_thread(&this, "get_guards", || {
            let world = placed("get_guards(world_of)", world_of).and_then(|it| it.get_world_3d());
            guards(world.map(|it| registry::guards_in(&it)))
        })
    }

    /// The guards that have some awareness of `target`, the highest first. For a HUD.
    #[func(gd_self)]
    fn get_watchers(this: Gd<Self>, target: Option<Gd<Node3D>>) -> Array<Gd<GuardVision>> {
        if_on_main_thread(&this, "get_watchers", || {
            guards(id_of(target).map(registry::watchers))
        })
    }
}

fn guards(ids: Option<Vec<InstanceId>>) -> Array<Gd<GuardVision>> {
    let ids = ids.into_iter().flatten();
    ids.filter_map(|id| Gd::try_from_instance_id(id).ok())
        .collect()
}
