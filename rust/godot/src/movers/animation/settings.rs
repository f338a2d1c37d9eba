//! What an output is set to play, and which mixer and clips that comes to.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Seconds};
use lightfoot_core::movement::Speed;
use lightfoot_core::movement::display::{Activity, Role, find_clip};

use super::machine::Machine;
use crate::support::NodeRef;

pub(crate) type Clips = Dictionary<StringName, StringName>;

#[derive(Clone)]
pub(crate) struct Settings {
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
    /// The chosen one, or the first under `mover`. One in a hidden model gives way to one that is
    /// shown and has a clip for some state, and a player gives way to a tree that plays it.
    pub fn mixer_of(&self, mover: &Node) -> Option<Gd<AnimationMixer>> {
        if let Some(chosen) = self.mixer.get() {
            return Some(chosen.clone());
        }
        let search = mover.find_children_ex("*").type_("AnimationMixer");
        let found = search.owned(false).done();
        let mixers = || (found.iter_shared()).filter_map(|it| it.try_cast::<AnimationMixer>().ok());
        let or_its_tree = |mixer: Gd<AnimationMixer>| {
            let plays_it = |tree: &Gd<AnimationTree>| {
                tree.get_node_or_null(&tree.get_animation_player()) == Some(mixer.clone().upcast())
            };
            let mut trees = mixers().filter_map(|it| it.try_cast().ok());
            trees.find(plays_it).map(Gd::upcast).unwrap_or(mixer)
        };
        let first = mixers().next()?;
        let stands_in = |it: &Gd<AnimationMixer>| !is_hidden(it, mover) && self.has_a_clip_in(it);
        let other = is_hidden(&first, mover).then(|| mixers().find(stands_in));
        Some(or_its_tree(other.flatten().unwrap_or(first)))
    }

    /// The one that shows the most states.
    pub fn machine_in(&self, tree: &Gd<AnimationTree>) -> Option<Machine> {
        Machine::find(tree, |names| self.count_shown(names))
    }

    /// How many of a mover's states have a clip of their own among `names`.
    pub fn count_shown(&self, names: &[String]) -> usize {
        let has = |it: &&Activity| self.clip_for(Role::Activity(**it), names).is_some();
        Activity::ALL.iter().filter(has).count()
    }

    /// The one of `names` that is for this very state.
    pub fn clip_for<'a>(&self, role: Role, names: &'a [String]) -> Option<&'a String> {
        match self.clips.get(role.name()) {
            Some(entry) => find_clip(&entry.to_string(), names),
            None => role.clip_in(names),
        }
    }

    fn has_a_clip_in(&self, mixer: &AnimationMixer) -> bool {
        let clips = mixer.get_animation_list();
        let names: Vec<_> = clips.as_slice().iter().map(GString::to_string).collect();
        self.count_shown(&names) > 0
    }
}

/// Whether a node between `mixer` and `mover` is hidden.
pub(crate) fn is_hidden(mixer: &AnimationMixer, mover: &Node) -> bool {
    std::iter::successors(mixer.get_parent(), |it| it.get_parent())
        .take_while(|it| mover.is_ancestor_of(it))
        .any(|it| it.try_cast::<Node3D>().is_ok_and(|it| !it.is_visible()))
}
