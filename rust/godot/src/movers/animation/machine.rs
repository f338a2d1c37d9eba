//! The state machine in an AnimationTree that a character drives.

use std::cmp::Reverse;

use godot::classes::animation_node_state_machine::StateMachineType;
use godot::classes::{
    Animation, AnimationNode, AnimationNodeAnimation, AnimationNodeBlendTree,
    AnimationNodeStateMachine, AnimationNodeStateMachinePlayback, AnimationTree,
};
use godot::prelude::*;

/// How far down blend trees and machines are searched. Resources can hold each other in a circle.
const DEEPEST: usize = 6;

pub(crate) struct Machine {
    pub states: Gd<AnimationNodeStateMachine>,
    /// Of its parameters.
    pub path: String,
    tree: Gd<AnimationTree>,
    playback: Option<Gd<AnimationNodeStateMachinePlayback>>,
}

/// Every machine in `node` that can be told to travel, with the path of its parameters.
fn machines_in(
    node: Gd<AnimationNode>,
    path: String,
    depth: usize,
) -> Vec<(Gd<AnimationNodeStateMachine>, String)> {
    let mut found = Vec::new();
    let mut children = Vec::new();
    if let Ok(states) = node.clone().try_cast::<AnimationNodeStateMachine>() {
        children.extend(
            states
                .get_node_list()
                .iter_shared()
                .map(|name| (states.get_node(&name), name)),
        );
        if states.get_state_machine_type() != StateMachineType::GROUPED {
            found.push((states, path.clone()));
        }
    } else if let Ok(blend) = node.try_cast::<AnimationNodeBlendTree>() {
        children.extend(
            blend
                .get_node_list()
                .iter_shared()
                .map(|name| (blend.get_node(&name), name)),
        );
    }
    for (child, name) in children {
        if let Some(child) = child.filter(|_| depth < DEEPEST) {
            found.extend(machines_in(child, format!("{path}/{name}"), depth + 1));
        }
    }
    found
}

fn names_in(states: &AnimationNodeStateMachine) -> Vec<String> {
    let names = states.get_node_list();
    let names = names.iter_shared().map(|state| state.to_string());
    names.filter(|it| it != "Start" && it != "End").collect()
}

impl Machine {
    /// The machine whose states' names `count` highest, and of those the first.
    pub fn find(tree: &Gd<AnimationTree>, count: impl Fn(&[String]) -> usize) -> Option<Self> {
        let root = tree.get_tree_root()?;
        let (states, path) = machines_in(root.upcast(), "parameters".into(), 0)
            .into_iter()
            .min_by_key(|(states, _)| Reverse(count(&names_in(states))))?;
        Some(Self {
            states,
            tree: tree.clone(),
            playback: tree.get(&format!("{path}/playback")).try_to().ok(),
            path,
        })
    }

    pub fn is_at(&self, state: &StringName) -> bool {
        (self.playback.as_ref()).is_some_and(|it| it.get_current_node() == *state)
    }

    pub fn state_names(&self) -> Vec<String> {
        names_in(&self.states)
    }

    /// Heads for `state` if the tree has stopped or started again, or has come back from a script's
    /// own state to one that `is_first`. Elsewhere, or on its way somewhere, it is left alone.
    pub fn return_to(&self, state: &StringName, is_first: impl Fn(&StringName) -> bool) {
        let Some(playback) = &self.playback else {
            return;
        };
        let current = playback.get_current_node();
        if current == *state || !self.states.has_node(state) {
            return;
        }
        if current.is_empty() {
            // With a `travel` as well it takes two frames, and asking again would put it off for ever.
            playback.clone().start(state);
        } else if (current == "Start" || is_first(&current))
            && playback.get_travel_path().is_empty()
        {
            self.go_to(state, false);
        }
    }

    pub(super) fn clip_of(
        &self,
        state: &StringName,
    ) -> Option<(Gd<AnimationNodeAnimation>, Gd<Animation>)> {
        let node = self
            .states
            .has_node(state)
            .then(|| self.states.get_node(state))??;
        let node = node.try_cast::<AnimationNodeAnimation>().ok()?;
        let name = node.get_animation();
        let clip = self
            .tree
            .has_animation(&name)
            .then(|| self.tree.get_animation(&name))??;
        Some((node, clip))
    }

    pub fn length_of(&self, state: &StringName) -> Option<f64> {
        let (node, clip) = self.clip_of(state)?;
        Some(if node.is_using_custom_timeline() {
            node.get_timeline_length()
        } else {
            clip.get_length().into()
        })
    }

    pub(super) fn fade(&self, from: &StringName, to: &StringName) -> Option<f64> {
        let states = &self.states;
        let index = (0..states.get_transition_count()).find(|&index| {
            states.get_transition_from(index) == *from && states.get_transition_to(index) == *to
        })?;
        Some(states.get_transition(index)?.get_xfade_time().into())
    }

    pub fn go_to(&self, state: &StringName, restart: bool) {
        let Some(mut playback) = self.playback.clone() else {
            return;
        };
        let current = playback.get_current_node();
        // `travel` does not restart the current state, waits for a fade to end, and with no direct
        // transition plays the states on the way. A jump can afford none of those.
        let is_fading = !playback.get_fading_from_node().is_empty();
        let is_direct =
            current != *state && !is_fading && self.states.has_transition(&current, state);
        if !playback.is_playing() || !self.states.has_node(&current) || restart && !is_direct {
            playback.start(state);
        }
        // This also replaces a request that the tree has not seen yet.
        playback.travel(state);
    }
}
