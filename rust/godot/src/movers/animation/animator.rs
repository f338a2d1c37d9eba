//! Drives an AnimationTree's state machine, and reads the jump's timing from it.

use godot::classes::resource::DeepDuplicateMode;
use godot::classes::{
    Animation, AnimationNodeAnimation, AnimationNodeBlendTree, AnimationNodeStateMachine,
    AnimationNodeStateMachinePlayback, AnimationRootNode, AnimationTree,
};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Fraction, Seconds};
use lightfoot_core::movement::Tuning;
use lightfoot_core::movement::bridge::Activity;

use crate::support::{self, NodeRef};

pub(crate) struct Animator {
    pub tree: NodeRef<AnimationTree>,
    pub idle: StringName,
    pub walk: StringName,
    pub jump: StringName,
    pub double_jump: StringName,
    pub fall: StringName,
    pub speed_parameter: StringName,
    pub double_jump_clip_start: Fraction,
    pub wait_for_landing: bool,
    shown: Option<Activity>,
    /// The tree's root, once it is a copy that no other node shares.
    own_root: Option<InstanceId>,
    reported: bool,
}

/// The tree's root, or the first state machine in a root that is a blend tree.
pub(crate) struct Machine {
    pub tree: Gd<AnimationTree>,
    pub states: Gd<AnimationNodeStateMachine>,
    playback_path: String,
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            tree: NodeRef::default(),
            idle: "Idle".into(),
            walk: "Walk".into(),
            jump: "Jump".into(),
            double_jump: "DoubleJump".into(),
            fall: "Fall".into(),
            speed_parameter: StringName::default(),
            double_jump_clip_start: Fraction::new(0.32).expect("a valid default"),
            wait_for_landing: true,
            shown: None,
            own_root: None,
            reported: false,
        }
    }
}

impl Animator {
    pub fn machine(&self) -> Option<Machine> {
        Machine::of(self.tree.get()?.clone())
    }

    /// Lengths are read from the resources and never from the playback, which follows frames.
    pub fn read_timing(&self, tuning: &mut Tuning) {
        let machine = self.machine();
        let seconds = |time: Option<f64>| Seconds::new(time?).ok();
        tuning.air_jump.clip_length = seconds(
            machine
                .as_ref()
                .and_then(|machine| machine.length_of(&self.jump)),
        );
        let fade = machine
            .filter(|_| self.wait_for_landing)
            .and_then(|machine| {
                machine
                    .fade(&self.jump, &self.idle)
                    .or_else(|| machine.fade(&self.jump, &self.walk))
            });
        tuning.jump.landing_wait = seconds(fade).unwrap_or(Seconds::ZERO);
    }

    /// Forgets what was shown and reported, after a setting changed.
    pub fn reset(&mut self) {
        (self.shown, self.reported) = (None, false);
    }

    /// `restart` is for a new jump, which plays its clip again even from the same state.
    pub fn show(&mut self, owner: &Node, activity: Activity, restart: bool, speed: f32) {
        let Some(mut tree) = self
            .tree
            .get()
            .filter(|tree| tree.is_inside_tree())
            .cloned()
        else {
            return;
        };
        if !self.speed_parameter.is_empty() {
            let path = parameter_path(&self.speed_parameter);
            if tree.get(&path).is_nil() {
                self.report(
                    owner,
                    &format!("has no parameter \"{path}\". Correct or clear speed_parameter"),
                );
            } else {
                tree.set(&path, &speed.to_variant());
            }
        }
        if self.shown == Some(activity) && !restart {
            return;
        }
        self.shown = Some(activity);
        self.trim_double_jump();
        let Some(machine) = self.machine() else {
            return self.report(
                owner,
                "has no state machine. Make its root an AnimationNodeStateMachine",
            );
        };
        let has = |state: &StringName| machine.states.has_node(state);
        let state = match activity {
            Activity::Walk if has(&self.walk) => &self.walk,
            Activity::Idle | Activity::Walk => &self.idle,
            Activity::Jump => &self.jump,
            Activity::AirJump => &self.double_jump,
            Activity::Fall if has(&self.fall) => &self.fall,
            Activity::Fall => return,
        };
        if has(state) {
            machine.go_to(state, restart);
        } else {
            let problem = format!(
                "has no state \"{state}\". Add it, or name another in the state_ properties"
            );
            self.report(owner, &problem);
        }
    }

    /// A playback cannot seek, so the clip gets a timeline that starts later. One that the scene
    /// gave it is left alone.
    fn trim_double_jump(&mut self) -> Option<()> {
        let mut tree = self.tree.get()?.clone();
        let root = tree.get_tree_root()?;
        if self.own_root != Some(root.instance_id()) {
            let (node, _) = self.machine()?.clip_of(&self.double_jump)?;
            if self.double_jump_clip_start.get() == 0.0 || node.is_using_custom_timeline() {
                return None;
            }
            let copy: Gd<AnimationRootNode> = root
                .duplicate_resource_ex()
                .deep(DeepDuplicateMode::ALL)
                .done();
            self.own_root = Some(copy.instance_id());
            tree.set_tree_root(&copy);
        }
        let (mut node, clip) = self.machine()?.clip_of(&self.double_jump)?;
        let length = f64::from(clip.get_length());
        let start = length * self.double_jump_clip_start.get();
        if !node.is_using_custom_timeline() || node.get_start_offset() != start {
            node.set_use_custom_timeline(true);
            node.set_stretch_time_scale(false);
            node.set_start_offset(start);
            node.set_timeline_length(length - start);
            node.set_loop_mode(clip.get_loop_mode());
        }
        Some(())
    }

    fn report(&mut self, owner: &Node, problem: &str) {
        if !std::mem::replace(&mut self.reported, true) {
            support::error(owner, &format!("driven_animation_tree {problem}."));
        }
    }
}

/// The inspector copies a parameter's path with its prefix, and people type it without.
pub(crate) fn parameter_path(name: &StringName) -> String {
    format!(
        "parameters/{}",
        name.to_string().trim_start_matches("parameters/")
    )
}

impl Machine {
    fn of(tree: Gd<AnimationTree>) -> Option<Self> {
        let (states, playback_path) = match tree.get_tree_root()?.try_cast() {
            Ok(states) => (states, "parameters/playback".to_owned()),
            Err(root) => {
                let blend = root.try_cast::<AnimationNodeBlendTree>().ok()?;
                blend.get_node_list().iter_shared().find_map(|name| {
                    let states = blend.get_node(&name)?.try_cast().ok()?;
                    Some((states, format!("parameters/{name}/playback")))
                })?
            }
        };
        Some(Self {
            tree,
            states,
            playback_path,
        })
    }

    fn clip_of(&self, state: &StringName) -> Option<(Gd<AnimationNodeAnimation>, Gd<Animation>)> {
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

    fn length_of(&self, state: &StringName) -> Option<f64> {
        let (node, clip) = self.clip_of(state)?;
        Some(if node.is_using_custom_timeline() {
            node.get_timeline_length()
        } else {
            clip.get_length().into()
        })
    }

    fn fade(&self, from: &StringName, to: &StringName) -> Option<f64> {
        let states = &self.states;
        let index = (0..states.get_transition_count()).find(|&index| {
            states.get_transition_from(index) == *from && states.get_transition_to(index) == *to
        })?;
        Some(states.get_transition(index)?.get_xfade_time().into())
    }

    fn go_to(&self, state: &StringName, restart: bool) {
        let playback = self
            .tree
            .get(&self.playback_path)
            .try_to::<Gd<AnimationNodeStateMachinePlayback>>();
        let Ok(mut playback) = playback else { return };
        let current = playback.get_current_node();
        // `travel` does not restart the current state, waits for a fade to end, and with no direct
        // transition plays the states on the way. A jump can afford none of those.
        let is_fading = !playback.get_fading_from_node().is_empty();
        let is_direct =
            current != *state && !is_fading && self.states.has_transition(&current, state);
        if !playback.is_playing() || restart && !is_direct {
            playback.start(state);
        }
        // This also replaces a request that the tree has not seen yet.
        playback.travel(state);
    }
}
