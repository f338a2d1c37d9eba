//! DoubleJumpCharacter's own animation: its settings as an [`Output`], and its timing from the clips.

use godot::classes::resource::DeepDuplicateMode;
use godot::classes::{AnimationRootNode, AnimationTree};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Fraction, Seconds};
use lightfoot_core::movement::Tuning;
use lightfoot_core::movement::display::{Activity, Cue, Reading};

use super::machine::Machine;
use super::output::{Output, Shown};
use super::parameters::parameter_path;
use super::settings::Settings;
use crate::support::{self, NodeRef};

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
    output: Option<Output>,
    shown: Option<Shown>,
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
            output: None,
            shown: None,
            own_root: None,
            reported: false,
        }
    }
}

impl TreeDriver {
    pub fn machine(&self) -> Option<Machine> {
        self.settings().machine_in(self.tree.get()?)
    }

    /// Comes before each step.
    pub fn prepare(&mut self, tuning: &mut Tuning) {
        self.follow_tree();
        self.read_timing(self.output.as_ref().and_then(Output::machine), tuning);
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
        (self.output, self.shown, self.reported) = (None, None, false);
    }

    /// Shows a step or a restored state. `ability` is an active ability's `animation_state`.
    pub fn show(
        &mut self,
        owner: &Node,
        reading: &Reading,
        ability: Option<StringName>,
        has_jumped: bool,
    ) {
        if !self.tree.get().is_some_and(|tree| tree.is_inside_tree()) {
            return;
        }
        let shown = self.next_shown(reading.activity, ability);
        let is_new = self.shown.replace(shown.clone()).as_ref() != Some(&shown);
        if is_new || has_jumped {
            self.trim_double_jump();
            self.report_problem(owner, &shown);
        }
        self.follow_tree();
        if let Some(output) = &mut self.output {
            if is_new {
                output.take_over();
            }
            output.show(&shown, has_jumped, reading);
        }
    }

    fn next_shown(&self, activity: Activity, ability: Option<StringName>) -> Shown {
        // With no state for a fall, the last one goes on. An ability's has to end.
        let last = self.shown.as_ref().filter(|it| it.ability.is_none());
        let beneath = (last.filter(|_| activity == Activity::Fall))
            .map(|it| it.cue.beneath.unwrap_or(it.cue.activity));
        let cue = match ability {
            Some(_) => Cue::default(),
            None => Cue { activity, beneath },
        };
        Shown { cue, ability }
    }

    fn state_for(&self, activity: Activity) -> Option<&StringName> {
        match activity {
            Activity::Idle => Some(&self.idle),
            Activity::Walk => Some(&self.walk),
            Activity::Jump => Some(&self.jump),
            Activity::AirJump => Some(&self.double_jump),
            Activity::Fall => Some(&self.fall),
            _ => None,
        }
    }

    fn settings(&self) -> Settings {
        let entry = |it: Activity| {
            let state = self.state_for(it).cloned().unwrap_or_default();
            (StringName::from(it.name()), state)
        };
        Settings {
            clips: Activity::ALL.into_iter().map(entry).collect(),
            speed_parameter: self.speed_parameter.clone(),
            ..Settings::default()
        }
    }

    fn follow_tree(&mut self) {
        if let Some(output) = self.output.as_mut().filter(|it| it.is_current()) {
            output.follow_mixer();
        } else {
            let make =
                |tree: &Gd<AnimationTree>| Output::new(tree.clone().upcast(), self.settings());
            self.output = self.tree.get().map(make);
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

    fn report_problem(&mut self, owner: &Node, shown: &Shown) {
        if !self.reported
            && let Some(problem) = self.problem(shown)
        {
            self.reported = true;
            support::error(owner, &format!("driven_animation_tree {problem}."));
        }
    }

    fn problem(&self, shown: &Shown) -> Option<String> {
        let path = parameter_path(&self.speed_parameter);
        if !self.speed_parameter.is_empty() && self.tree.get()?.get(&path).is_nil() {
            return Some(format!(
                "has no parameter \"{path}\". Correct or clear speed_parameter"
            ));
        }
        let Some(machine) = self.machine() else {
            return Some("has no state machine. Make its root an AnimationNodeStateMachine".into());
        };
        let (state, setting) = match (&shown.ability, shown.cue.activity) {
            (Some(state), _) => (state, "the ability's animation_state"),
            (None, Activity::Walk | Activity::Fall) => return None,
            (None, activity) => (self.state_for(activity)?, "the state_ properties"),
        };
        (!machine.states.has_node(state))
            .then(|| format!("has no state \"{state}\". Add it, or name another in {setting}"))
    }
}
