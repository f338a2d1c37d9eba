//! What a designer sets on an animator, and which mixer and clips that comes to.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Seconds};
use lightfoot_core::movement::Speed;
use lightfoot_core::movement::display::{Role, find_clip};

use crate::support::NodeRef;

pub(super) type Clips = Dictionary<StringName, StringName>;

#[derive(Clone)]
pub(super) struct Settings {
    pub mixer: NodeRef<AnimationMixer>,
    pub clips: Clips,
    pub blend_time: Seconds,
    pub stride_speed: Speed,
    pub speed_parameter: StringName,
    pub rise_parameter: StringName,
    pub grounded_parameter: StringName,
    pub state_parameter: StringName,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mixer: NodeRef::default(),
            clips: Clips::new(),
            blend_time: Seconds::new(0.1).expect("a valid default"),
            stride_speed: Speed::new(0.0).expect("a valid default"),
            speed_parameter: StringName::default(),
            rise_parameter: StringName::default(),
            grounded_parameter: StringName::default(),
            state_parameter: StringName::default(),
        }
    }
}

impl Settings {
    /// The chosen one, or the first under `mover`. A player gives way to a tree that plays it.
    pub fn mixer_of(&self, mover: &Node) -> Option<Gd<AnimationMixer>> {
        if let Some(chosen) = self.mixer.get() {
            return Some(chosen.clone());
        }
        let search = mover.find_children_ex("*").type_("AnimationMixer");
        let mixers = search.owned(false).done();
        let first = mixers.front()?;
        let plays_it = |tree: &Gd<AnimationTree>| {
            tree.get_node_or_null(&tree.get_animation_player()).as_ref() == Some(&first)
        };
        let mut trees = mixers.iter_shared().filter_map(|it| it.try_cast().ok());
        let tree = trees.find(plays_it).map(Gd::upcast);
        tree.or_else(|| first.try_cast().ok())
    }

    /// The one of `names` that is for this very state.
    pub fn clip_for<'a>(&self, role: Role, names: &'a [String]) -> Option<&'a String> {
        let entry = self.clips.get(role.name()).map(|clip| clip.to_string());
        find_clip(entry.as_deref().unwrap_or(role.name()), names)
    }
}
