//! The three things that can be told by name what to play.

use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::display::{Activity, Role};

use super::machine::Machine;
use super::parameters::{Parameter, parameter_path, parameters};
use super::settings::Settings;

pub(crate) enum Selector {
    Player(Gd<AnimationPlayer>),
    Machine(Machine),
    /// An AnimationNodeTransition, by its request.
    Transition(Gd<AnimationTree>, Parameter),
}

pub(crate) fn is_request(parameter: &Parameter) -> bool {
    parameter.path.ends_with("/transition_request")
}

impl Selector {
    /// `None` for a tree that only blends.
    pub fn of(mixer: &Gd<AnimationMixer>, settings: &Settings) -> Option<Self> {
        let tree = match mixer.clone().try_cast::<AnimationTree>() {
            Ok(tree) => tree,
            Err(mixer) => return mixer.try_cast().ok().map(Self::Player),
        };
        if !settings.state_parameter.is_empty() {
            let path = parameter_path(&settings.state_parameter);
            let mut requests = parameters(&tree).into_iter().filter(is_request);
            let request = requests.find(|it| it.path == path)?;
            return Some(Self::Transition(tree, request));
        }
        let machine = settings.machine_in(&tree)?;
        (settings.count_shown(&machine.state_names()) > 0).then_some(Self::Machine(machine))
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Player(player) => {
                let clips = player.get_animation_list();
                clips.as_slice().iter().map(GString::to_string).collect()
            }
            Self::Machine(machine) => machine.state_names(),
            Self::Transition(_, request) => {
                let inputs = request.hint.split(',').filter(|it| !it.is_empty());
                inputs.map(String::from).collect()
            }
        }
    }

    /// In seconds, if `name` is one clip.
    pub fn length_of(&self, name: &StringName) -> Option<f64> {
        match self {
            Self::Player(player) => Some(player.get_animation(name)?.get_length().into()),
            Self::Machine(machine) => machine.length_of(name),
            Self::Transition(..) => None,
        }
    }

    /// Whether a script has put a clip of its own in the place of `name`.
    pub fn has_left(&self, name: &StringName) -> bool {
        match self {
            Self::Player(player) => player.is_playing() && !is_assigned(player, name),
            Self::Machine(machine) => !machine.is_at(name) && machine.states.has_node(name),
            Self::Transition(..) => false,
        }
    }

    /// A player emits signals here, whose handlers may free it.
    pub fn play(&mut self, name: &StringName, restart: bool, settings: &Settings) {
        match self {
            Self::Player(player) => {
                let rewinds = restart && is_assigned(player, name);
                let play = player.play_ex().name(name);
                play.custom_blend(settings.blend_time.get()).done();
                if rewinds && player.is_instance_valid() {
                    player.seek(0.0);
                }
            }
            Self::Machine(machine) => machine.go_to(name, restart),
            Self::Transition(tree, request) => {
                tree.set(&request.path, &GString::from(name).to_variant());
            }
        }
    }

    /// Goes back to `name` once a script's own clip has ended, or a tree has started again. It
    /// `repeats` a clip that was imported with no loop.
    pub fn resume(&mut self, name: &StringName, repeats: bool, settings: &Settings) {
        match self {
            Self::Player(player) => {
                if !player.is_playing() && (repeats || !is_assigned(player, name)) {
                    self.play(name, false, settings);
                }
            }
            Self::Machine(machine) => machine.return_to(name, |current| {
                let current = [current.to_string()];
                let is = |activity| settings.clip_for(Role::Activity(activity), &current);
                is(Activity::Idle).or(is(Activity::Walk)).is_some()
            }),
            Self::Transition(..) => {}
        }
    }
}

fn is_assigned(player: &AnimationPlayer, name: &StringName) -> bool {
    player.get_assigned_animation().to_string() == name.to_string()
}
