//! Hearing that a mixer's clips, or a tree's states, have changed.

use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;

/// It is connected for as long as it lives.
#[derive(GodotClass)]
#[class(no_init, internal, base = RefCounted)]
pub(super) struct LightfootMixerListener {
    mixer: InstanceId,
    has_heard: AtomicBool,
}

#[godot_api]
impl LightfootMixerListener {
    pub fn connect_to(mut mixer: Gd<AnimationMixer>) -> Gd<Self> {
        let listener = Gd::from_object(Self {
            mixer: mixer.instance_id(),
            has_heard: AtomicBool::new(false),
        });
        // A tree has parameters for each of its nodes, so its properties change with those.
        for signal in ["animation_list_changed", "property_list_changed"] {
            mixer.connect(signal, &listener.callable("hear"));
        }
        listener
    }

    /// Whether anything has changed since the last call.
    pub fn take_change(&self) -> bool {
        self.has_heard.swap(false, Ordering::Relaxed)
    }

    /// A player goes on with a clip that it has lost, and logs an error on each frame.
    #[func(gd_self)]
    fn hear(this: Gd<Self>) {
        this.bind().has_heard.store(true, Ordering::Relaxed);
        let mixer = this.bind().mixer;
        if let Ok(mut player) = Gd::<AnimationPlayer>::try_from_instance_id(mixer)
            && player.is_playing()
            && !player.has_animation(&player.get_assigned_animation().to_string())
        {
            player.stop_ex().keep_state(true).done();
        }
    }
}
