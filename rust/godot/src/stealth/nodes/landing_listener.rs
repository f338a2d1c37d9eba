//! Hearing a character's `landed` signal.

use godot::prelude::*;

use crate::stealth::scene::find_node;
use crate::stealth::sweep::footsteps;
use crate::support::on_main_thread;

/// It is connected for as long as it lives. An object, because a closure cannot check its thread.
#[derive(GodotClass)]
#[class(no_init, internal, base = RefCounted)]
pub(super) struct LightfootLandingListener {
    target: InstanceId,
}

#[godot_api]
impl LightfootLandingListener {
    /// None unless `character` has a signal `landed` whose first argument is a float.
    pub fn connect_to(mut character: Gd<Node3D>, target: InstanceId) -> Option<Gd<Self>> {
        let is_landed = |signal: &VarDictionary| signal.get_or_nil("name").to_string() == "landed";
        let landed = character.get_signal_list().iter_shared().find(is_landed)?;
        let arguments: AnyArray = landed.get("args")?.try_to().ok()?;
        let first: VarDictionary = arguments.get(0)?.try_to().ok()?;
        (first.get("type")?.try_to::<i32>().ok()? == VariantType::FLOAT.ord()).then_some(())?;

        let listener = Gd::from_object(Self { target });
        let handler = match arguments.len() {
            1 => listener.callable("hear"),
            count => listener.callable("hear").unbind(count - 1),
        };
        character.connect("landed", &handler);
        Some(listener)
    }

    #[func]
    fn hear(&self, fall_speed: Variant) {
        if let Some(target) = find_node(Some(self.target))
            && on_main_thread(&target, "hearing its parent's landed signal")
            && let Ok(fall_speed) = fall_speed.try_to()
        {
            footsteps::sound_landing(self.target, fall_speed);
        }
    }
}
