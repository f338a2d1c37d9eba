//! Drives an AnimationTree's state machine, and reads the jump's timing from it.

use godot::classes::resource::DeepDuplicateMode;
use godot::classes::{AnimationRootNode, AnimationTree};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Fraction, Seconds};
use lightfoot_core::movement::Tuning;
use lightfoot_core::movement::display::Activity;

use super::machine::Machine;
use super::parameters::parameter_path;
use crate::support::{self, NodeRef};

/// What the tree is to show.
#[derive(Clone, PartialEq)]
pub(crate) enum Cue {
    Activity(Activity),
    /// The `animation_state` of an active ability.
    Ability(StringName),
}

pub(crate) struct TreeDriver {
    pub tree: NodeRef<AnimationTree>,
    pub idle: StringName,
    pub walk: StringName,
    pub jump: StringName,
    pub double_jump: StringName,
    pub fall: StringName,
    pub speed_parameter: StringName,
    pub double_jump_clip_start: Fraction,
    pub wait_for_landing: bool,
    /// Looked for again whenever the activity, a setting or the tree's root changes.
    driven: Option<Machine>,
    shown: Option<Cue>,
    /// The state that was asked for, to show that activity.
    state: Option<StringName>,
    /// The tree's root, once it is a copy that no other node shares.
    own_root: Option<InstanceId>,
    reported: bool,
}

impl Default for TreeDriver {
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
            driven: None,
            shown: None,
            state: None,
            own_root: None,
            reported: false,
        }
    }
}

impl TreeDriver {
    pub fn machine(&self) -> Option<Machine> {
        let states = [
            &self.idle,
            &self.walk,
            &self.jump,
            &self.double_jump,
            &self.fall,
        ];
        let states = states.map(StringName::to_string);
        let count = |names: &[String]| states.iter().filter(|it| names.contains(it)).count();
        Machine::find(self.tree.get()?, count)
    }

    /// Comes before each step.
    pub fn prepare(&mut self, tuning: &mut Tuning) {
        let driven = self.tree.get().zip(self.driven.as_ref());
        if !driven.is_some_and(|(tree, machine)| machine.is_in(tree)) {
            (self.driven, self.shown) = (self.machine(), None);
        }
        self.read_timing(self.driven.as_ref(), tuning);
    }

    /// Lengths are read from the resources and never from the playback, which follows frames.
    pub fn read_timing(&self, machine: Option<&Machine>, tuning: &mut Tuning) {
        let seconds = |time: Option<f64>| Seconds::new(time?).ok();
        tuning.air_jump.clip_length =
            seconds(machine.and_then(|machine| machine.length_of(&self.jump)));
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
        (self.driven, self.shown, self.reported) = (None, None, false);
    }

    /// `restart` is for a new jump, which plays its clip again even from the same state.
    pub fn show(&mut self, owner: &Node, cue: Cue, restart: bool, speed: f32) {
        // It has no states for a crouch or a sprint, so those must not end a script's own state.
        let cue = match cue {
            Cue::Activity(it) if it.is_walking() => Cue::Activity(Activity::Walk),
            Cue::Activity(Activity::Crouch) => Cue::Activity(Activity::Idle),
            cue => cue,
        };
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
        if !tree.is_active() {
            self.shown = None;
        } else if self.shown.as_ref() != Some(&cue) || restart {
            self.enter(owner, cue, restart);
        } else if let Some((machine, state)) = self.driven.as_ref().zip(self.state.as_ref()) {
            machine.return_to(state, |current| [&self.idle, &self.walk].contains(&current));
        }
    }

    fn enter(&mut self, owner: &Node, cue: Cue, restart: bool) {
        let follows_ability = matches!(self.shown.replace(cue.clone()), Some(Cue::Ability(_)));
        self.trim_double_jump();
        (self.driven, self.state) = (self.machine(), None);
        let Some(machine) = &self.driven else {
            return self.report(
                owner,
                "has no state machine. Make its root an AnimationNodeStateMachine",
            );
        };
        let has = |state: &StringName| machine.states.has_node(state);
        let state = match &cue {
            Cue::Ability(state) => state,
            Cue::Activity(Activity::Jump) => &self.jump,
            Cue::Activity(Activity::AirJump) => &self.double_jump,
            Cue::Activity(Activity::Fall) if has(&self.fall) => &self.fall,
            // The ability's state must end, and this is the nearest that the tree has.
            Cue::Activity(Activity::Fall) if follows_ability => &self.jump,
            Cue::Activity(Activity::Fall) => return,
            Cue::Activity(Activity::Walk) if has(&self.walk) => &self.walk,
            Cue::Activity(_) => &self.idle,
        };
        if has(state) {
            machine.go_to(state, restart);
            self.state = Some(state.clone());
        } else {
            let setting = match cue {
                Cue::Ability(_) => "the ability's animation_state",
                Cue::Activity(_) => "the state_ properties",
            };
            let problem = format!("has no state \"{state}\". Add it, or name another in {setting}");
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
